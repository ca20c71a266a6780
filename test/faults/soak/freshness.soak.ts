import { test } from 'vitest';
import { freshReplicas } from '../../support/stored-graph.js';
import { checkFreshness } from '../freshness.js';

const TRIES = Number(process.env.RAMBLE_TEST_TRIES ?? 10_000);
const open = freshReplicas();

test(`no stale answer in ${TRIES} tries, under writes and an import`, async () => {
  await checkFreshness(await open(), TRIES);
});
