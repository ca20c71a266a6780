import neo4j from 'neo4j-driver';
import { afterAll, inject } from 'vitest';
import type {} from './start-neo4j.js';

/** The Neo4j that all storage tests share. */
export function testConnection(): { uri: string; username: string; password: string } {
  const connection = inject('neo4j');
  if (!connection) throw new Error('Only a file named *.storage.test.ts has a Neo4j.');
  return connection;
}

let driver: ReturnType<typeof neo4j.driver> | undefined;
afterAll(() => driver?.close());

/** Runs one auto-commit statement. Each record comes back as a plain object, with integers as numbers. */
export async function cypher(text: string, params: Record<string, unknown> = {}) {
  const { uri, username, password } = testConnection();
  driver ??= neo4j.driver(uri, neo4j.auth.basic(username, password), { disableLosslessIntegers: true });
  const session = driver.session({ database: 'neo4j' });
  try {
    return (await session.run(text, params)).records.map((record) => record.toObject());
  } finally {
    await session.close();
  }
}

/** Removes every node and relationship, and keeps indexes and constraints. */
export async function wipeDatabase() {
  await cypher('MATCH ()-[edge]->() CALL (edge) { DELETE edge } IN TRANSACTIONS OF 20000 ROWS');
  await cypher('MATCH (node) CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 20000 ROWS');
}
