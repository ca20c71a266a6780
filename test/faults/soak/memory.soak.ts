import { setTimeout as sleep } from 'node:timers/promises';
import { randomInt, randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { ALGORITHMS } from '../../../src/core/scorers/scorers.js';
import { freshReplicas } from '../../support/stored-graph.js';
import { startServer } from '../servers.js';

const MINUTES = Number(process.env.RAMBLE_TEST_MINUTES ?? 20);
const [USERS, ITEMS, EVENTS] = [10_000, 5000, 300_000];
const CACHE_MB = 4;
const SAMPLES = 60;
const RECOMMEND = `query ($user: ID!, $algorithm: Algorithm!) {
  recommendations(user: $user, algorithm: $algorithm) { edges { node { id } reasons { text } } }
}`;

const open = freshReplicas();
const random = randomLcg(1);
const below = (count) => randomInt.source(random)(count)();
const anyItem = () => `i${Math.floor(ITEMS * random() ** 2)}`;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test(`memory is flat over ${MINUTES} minutes of mixed work on a graph larger than the cache`, async () => {
  const user = (index) => `u${Math.floor((index * USERS) / EVENTS)}`;
  const events = Array.from({ length: EVENTS }, (_, index) => ({ user: user(index), item: anyItem(), kind: 'view' }));
  await (await open()).writer.importEvents([events]);
  const server = await startServer({ env: { RAMBLE_CACHE_MB: String(CACHE_MB) } });

  let visitors = 0;
  const recommend = () =>
    server.ask(RECOMMEND, { user: `u${below(USERS)}`, algorithm: ALGORITHMS[below(ALGORITHMS.length)] });
  const record = () => server.record({ user: `u${below(USERS)}`, item: anyItem() });
  const visit = async () => {
    const id = `visitor${visitors++}`;
    await server.record({ user: id, item: anyItem() });
    const leave =
      visitors % 2
        ? `deleteUser(id: "${id}") { deleted }`
        : `mergeUsers(from: "${id}", into: "u${below(USERS)}") { user { id } }`;
    return server.ask(`mutation { ${leave} }`);
  };

  let going = true;
  let requests = 0;
  const errors = [];
  const clients = [recommend, recommend, record, visit].map(async (work) => {
    for (; going; requests++) {
      const { code } = await work();
      if (code) errors.push(code);
    }
  });
  const megabytes = [];
  while (megabytes.length < SAMPLES) {
    await sleep((MINUTES * 60_000) / SAMPLES);
    megabytes.push((await server.metric('resident_memory_bytes')) / 2 ** 20);
  }
  going = false;
  await Promise.all(clients);

  // The first third is for the heap to reach its working size.
  const [middle, end] = [1, 2].map((third) =>
    median(megabytes.slice((third * SAMPLES) / 3, ((third + 1) * SAMPLES) / 3)),
  );
  console.log({ requests, visitors, megabytes: { middle, end } });
  expect(errors).toEqual([]);
  expect(await server.metric('cache_evictions_total')).toBeGreaterThan(0);
  expect(end).toBeLessThan(middle * 1.15);
});
