import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { RambleError } from '../core/errors.js';

/** Apollo's codes for a request that never ran. Their messages describe the request alone. */
const REQUEST_CODES = new Set<unknown>([
  'BAD_REQUEST',
  'BAD_USER_INPUT',
  'GRAPHQL_PARSE_FAILED',
  'GRAPHQL_VALIDATION_FAILED',
  'OPERATION_RESOLUTION_FAILURE',
  'PERSISTED_QUERY_NOT_FOUND',
]);
const MESSAGE_LENGTH = 1000;

/** The error that a resolver or a check threw, without GraphQL's wrappings. */
export function causeOf(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError ? causeOf(error.originalError) : error;
}

/** The one place that decides what a client learns of an error. */
export function wireError(error: unknown): GraphQLFormattedError & { extensions: { code: string } } {
  const cause = causeOf(error);
  const { locations, path } = error instanceof GraphQLError ? error : { locations: undefined, path: undefined };
  const form = (code: string, message: string) => {
    return { message: message.slice(0, MESSAGE_LENGTH).toWellFormed(), locations, path, extensions: { code } };
  };
  if (cause instanceof RambleError) return form(cause.code, cause.message);
  if (error instanceof GraphQLError && REQUEST_CODES.has(error.extensions.code)) {
    return form(String(error.extensions.code), error.message);
  }
  return form('INTERNAL_SERVER_ERROR', 'Internal server error. The log has the cause, under the x-request-id.');
}
