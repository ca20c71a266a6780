import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Neo4jContainer } from '@testcontainers/neo4j';
import { getContainerRuntimeClient } from 'testcontainers';
import type { TestProject } from 'vitest/node';
import { openManagedNeo4j } from '../../src/neo4j/managed/managed-neo4j.js';
import { DEFAULT_VERSION } from '../../src/neo4j/managed/release.js';

declare module 'vitest' {
  interface ProvidedContext {
    neo4j: { uri: string; username: string; password: string };
  }
}

/** One throwaway Neo4j for all storage tests. RAMBLE_TEST_SCHEME=neo4j connects to it with routing, as to a cluster. */
export default async function startNeo4j(project: TestProject) {
  const scheme = process.env.RAMBLE_TEST_SCHEME ?? 'bolt';
  const { uri, username, password, stop } = await ((await dockerAnswers()) ? startContainer() : startManaged());
  project.provide('neo4j', { uri: uri.replace(/^bolt/, scheme), username, password });
  return stop;
}

function dockerAnswers() {
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

async function startContainer() {
  const container = await new Neo4jContainer(`neo4j:${process.env.RAMBLE_NEO4J_VERSION || DEFAULT_VERSION}`)
    .withPassword(randomUUID())
    .withEnvironment({ NEO4J_db_transaction_monitor_check_interval: '200ms' })
    .start();
  return {
    uri: container.getBoltUri(),
    username: container.getUsername(),
    password: container.getPassword(),
    stop: async () => void (await container.stop()),
  };
}

async function startManaged() {
  const home = await mkdtemp(join(tmpdir(), 'ramble-test-'));
  const server = await openManagedNeo4j({ home, report: console.error });
  return { ...server, stop: () => server.stop().then(() => rm(home, { recursive: true })) };
}
