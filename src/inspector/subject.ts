import { href } from './route.js';

export type SubjectType = 'User' | 'Item' | 'Tag';

/** A user, item or tag, as far as it takes to name it and link to it. */
export interface Subject {
  readonly type: SubjectType;
  readonly id: string;
  readonly label: string;
}

export function userSubject({ id }: { id: string }): Subject {
  return { type: 'User', id, label: named('User', id) };
}

export function itemSubject({ id, title }: { id: string; title?: string | null }): Subject {
  return { type: 'Item', id, label: title || named('Item', id) };
}

/** A bare number would not read as a name. */
function named(type: SubjectType, id: string): string {
  return /^\d+$/.test(id) ? `${type} ${id}` : id;
}

export function tagSubject(name: string): Subject {
  return { type: 'Tag', id: name, label: name };
}

export function subjectHref({ type, id }: Subject): string {
  return href(type.toLowerCase(), { id });
}

/** What a node's degree counts. */
export const DEGREE_NOUNS: Readonly<Record<SubjectType, string>> = { User: 'item', Item: 'user', Tag: 'item' };
