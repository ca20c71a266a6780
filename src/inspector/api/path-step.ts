import type { StepFragment } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { itemSubject, type Subject, tagSubject, userSubject } from '../subject.js';

graphql(`
  fragment Step on PathNode {
    __typename
    ... on User { id }
    ... on Item { id title }
    ... on Tag { name }
    ... on Undisclosed { label }
  }
`);

/** An undisclosed node has the id ''. */
export function stepSubject(step: StepFragment): Subject {
  switch (step.__typename) {
    case 'User':
      return userSubject(step);
    case 'Item':
      return itemSubject(step);
    case 'Tag':
      return tagSubject(step.name);
    case 'Undisclosed':
      return step.label === 'User'
        ? { type: 'User', id: '', label: 'another user' }
        : { type: 'Item', id: '', label: 'a hidden item' };
  }
}
