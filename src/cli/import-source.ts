import { RambleError } from '../core/errors.js';
import type { Source } from '../files/tables/table.js';
import { queryRecords } from '../neo4j/query-records.js';

const NEO4J_ADDRESS = /^(bolt|neo4j)(\+s|\+ssc)?:\/\//;

/** A file, or with a query another Neo4j. That has a sign-in of its own: Ramble's password is never sent to it. */
export function importSource(place: string, query: string | undefined): Source {
  const refuse = (message: string) => new RambleError('BAD_USER_INPUT', message);
  if (!NEO4J_ADDRESS.test(place)) {
    if (query !== undefined) throw refuse('--query needs an address such as neo4j://HOST in place of the file.');
    if (place === '-' && process.stdin.isTTY) throw refuse('Nothing is piped to standard input. Name a file.');
    return place;
  }
  // The address is not shown, as it may hold a password.
  if (place.includes('@'))
    throw refuse('Leave the sign-in out of the address: set RAMBLE_SOURCE_USERNAME and RAMBLE_SOURCE_PASSWORD.');
  if (query === undefined) throw refuse('To import from a Neo4j, give a Cypher query with --query.');
  const { RAMBLE_SOURCE_USERNAME, RAMBLE_SOURCE_PASSWORD, RAMBLE_SOURCE_DATABASE } = process.env;
  const settings = {
    uri: place,
    username: RAMBLE_SOURCE_USERNAME || 'neo4j',
    password: RAMBLE_SOURCE_PASSWORD ?? '',
    database: RAMBLE_SOURCE_DATABASE || undefined,
  };
  return { name: place, records: queryRecords(settings, query) };
}
