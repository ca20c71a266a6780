import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLSchema, isObjectType } from 'graphql';
import { RambleError } from '../../core/errors.js';
import type { Context } from '../context.js';
import type { User } from '../models.js';

/**
 * The fields that a user token may read. Every other field, a new one included, is the admin's alone.
 * Before opening one, see that it can return no other user and no hidden or unavailable item.
 */
const OPEN_TO_TOKENS: Readonly<Record<string, string>> = {
  Query: 'recommendations explain user item viewer settings',
  Mutation: 'recordEvents',
  RecordEventsPayload: 'recorded duplicates items',
  RecommendationConnection: 'edges pageInfo diagnostics',
  RecommendationEdge: 'node cursor score source pinned reasons',
  PageInfo: 'hasNextPage hasPreviousPage startCursor endCursor',
  Diagnostics: 'exact errorBound note',
  Explanation: 'text rank score source removedBy reasons',
  Reason: 'text contribution item kind path',
  Undisclosed: 'label',
  User: 'id recommendations',
  Item: 'id title tags tagWeights properties hidden availableFrom availableUntil viewerKinds similarItems',
  Tag: 'name',
  TagWeight: 'name weight',
  Settings: 'kinds ratingScale',
  Kind: 'name rule weight',
};

/** Puts a check before every closed field. Open fields stay as they are, and so cost nothing. */
export function guardFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    const open = OPEN_TO_TOKENS[type.name]?.split(' ') ?? [];
    for (const field of Object.values(type.getFields())) {
      const isOpen = open.includes(field.name);
      if (isOpen && type.name !== 'User') continue;
      const resolve: GraphQLFieldResolver<unknown, Context> = field.resolve ?? defaultFieldResolver;
      field.resolve = (parent: User, args, context: Context, info) => {
        // However a user was reached, only their own token reads them.
        const { admin, user } = context.caller;
        if (admin || (isOpen && parent.id === user)) return resolve(parent, args, context, info);
        throw new RambleError('FORBIDDEN', `${info.parentType.name}.${info.fieldName} needs the admin key.`);
      };
    }
  }
}
