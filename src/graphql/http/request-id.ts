import type { IncomingMessage } from 'node:http';
import { nanoid } from 'nanoid';

/** The id that a proxy or the client gave the request, if it is fit for a log, or else a new one. */
export function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,64}$/.test(given) ? given : nanoid(16);
}
