import { type GraphQLScalarType, valueFromASTUntyped } from 'graphql';
import { DateTime } from 'luxon';
import type { Resolvers } from '../generated.js';

/** ISO 8601 also allows a bare year or a bare time, which here would be a slip. */
const WHOLE_DATE = /^\d{4}-\d\d-\d\d(T|$)/;

function parseDateTime(value: unknown): number {
  const text = typeof value === 'string' ? value.replace(' ', 'T') : '';
  const time = WHOLE_DATE.test(text) ? DateTime.fromISO(text, { zone: 'utc' }).toMillis() : Number.NaN;
  if (Number.isNaN(time)) throw new TypeError('Expected a real date and time in ISO 8601.');
  return time;
}

/** JSON needs nothing: by default a scalar passes values through. */
export const scalarResolvers: Resolvers = {
  // Inside Ramble, milliseconds since 1970. A whole GraphQLScalarType would replace the schema's description.
  DateTime: {
    serialize: (time) => new Date(time as number).toISOString(),
    parseValue: parseDateTime,
    parseLiteral: (node) => parseDateTime(valueFromASTUntyped(node)),
  } as GraphQLScalarType,
};
