import {
  type DocumentNode,
  type FieldNode,
  type GraphQLArgument,
  type GraphQLSchema,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  TypeInfo,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { LIMITS } from '../../core/input/limits.js';
import { fragmentsOf, selectionWithin } from './document-size.js';

export type Cost = (variables: Record<string, unknown>) => number;

/** Scores a list, or passes over every node. */
const SCORING = 2500;
/** Reads one node's edges. */
const READING = 250;

/** What a field costs each time that it is resolved. Any other costs 1. */
const FIELD_COSTS: Record<string, number> = {
  'Query.recommendations': SCORING,
  'Query.explain': SCORING,
  'Query.personalRank': SCORING,
  'Query.users': SCORING,
  'Query.items': SCORING,
  'Query.tags': SCORING,
  'Query.neighborhood': SCORING,
  'Query.userDegrees': SCORING,
  'Query.itemDegrees': SCORING,
  'Query.warnings': SCORING,
  'Query.activity': 10 * SCORING,
  'Query.stats': READING,
  'Query._service': READING,
  'User.recommendations': SCORING,
  'User.similarUsers': SCORING,
  'User.events': READING,
  'User.following': READING,
  'Item.similarItems': SCORING,
  'Item.likelyUsers': SCORING,
  'Item.users': READING,
  // These can be long.
  'Item.properties': 10,
  'RecommendationEdge.cursor': 5,
};

/** The argument that says how many entries a field returns, where that is not `first`. */
const SIZED_BY: Record<string, string> = {
  'Query._entities': 'representations',
  'Mutation.recordEvents': 'events',
  'Mutation.upsertItems': 'items',
};

/** For lists that no argument sizes. */
const USUAL_LENGTHS: Record<string, number> = {
  'Reason.path': 4,
  'Neighborhood.nodes': 100,
  'Neighborhood.edges': 1000,
  '__Schema.types': 100,
};

/**
 * An operation's cost: each field's own, plus that of its selection times the entries that it may return.
 * The document must be valid and of a checked size. `plainName` turns a subgraph's `Type.field` into schema.graphql's.
 */
export function queryCost(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  plainName: (coordinate: string) => string,
): Cost {
  const fragments = fragmentsOf(document);
  const fields = new Map<SelectionNode, { own: number; entries: Cost }>();
  const types = new TypeInfo(schema);
  const price = (field: FieldNode) => {
    const name = plainName(`${types.getParentType()}.${field.name.value}`);
    const argument = types.getFieldDef()?.args.find((each) => each.name === (SIZED_BY[name] ?? 'first'));
    const length = USUAL_LENGTHS[name] ?? 1;
    const entries = argument ? entriesAskedFor(operation, field, argument) : () => length;
    fields.set(field, { own: FIELD_COSTS[name] ?? 1, entries });
  };
  visit(document, visitWithTypeInfo(types, { Field: price }));

  function costOf({ selections }: SelectionSetNode): Cost {
    let fixed = 0;
    const parts: Cost[] = [];
    for (const selection of selections) {
      const { own = 0, entries = () => 1 } = fields.get(selection) ?? {};
      fixed += own;
      const inner = selectionWithin(selection, fragments);
      const each = inner && costOf(inner);
      if (each) parts.push((variables) => entries(variables) * each(variables));
    }
    return (variables) => parts.reduce((sum, part) => sum + part(variables), fixed);
  }

  return costOf(operation.selectionSet);
}

function entriesAskedFor(operation: OperationDefinitionNode, field: FieldNode, argument: GraphQLArgument): Cost {
  const given = field.arguments?.find(({ name }) => name.value === argument.name)?.value;
  if (given?.kind !== Kind.VARIABLE) {
    const entries = entriesFor((given && valueFromASTUntyped(given)) ?? argument.defaultValue);
    return () => entries;
  }
  const name = given.name.value;
  const { defaultValue } = operation.variableDefinitions?.find(({ variable }) => variable.name.value === name) ?? {};
  const unset = defaultValue && valueFromASTUntyped(defaultValue);
  return (variables) => entriesFor((Object.hasOwn(variables, name) ? variables[name] : unset) ?? argument.defaultValue);
}

/** The value is not checked yet. A page size out of range is refused later, by name. */
function entriesFor(value: unknown): number {
  if (Array.isArray(value)) return Math.max(1, value.length);
  return typeof value === 'number' ? Math.min(Math.max(1, value), LIMITS.pageSize) : 1;
}
