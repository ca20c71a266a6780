import assert from 'node:assert';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import run from 'nano-spawn';
import { DEFAULT_READ_LIMITS } from '../../../../dist/core/graph/graph.js';
import { Neo4jStore } from '../../../../dist/neo4j/neo4j-store.js';
import { Ramble } from '../../../../dist/service/ramble.js';
import { weightAt } from '../data-sets.js';
import { measure, summarize } from '../measure.js';
import { figure, latency, row } from '../report.js';

const USERS = 40;

async function python() {
  const folder = join(envPaths('ramble', { suffix: '' }).cache, 'speed-peers');
  if (!existsSync(folder)) await run('python3', ['-m', 'venv', folder]);
  await run(join(folder, 'bin/pip'), ['install', '--quiet', 'scipy', 'igraph']);
  return join(folder, 'bin/python');
}

function memoryInUse() {
  for (let round = 0; round < 3; round++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** PersonalRank in this process, on the rows as a server holds them, and the memory that they take. */
export async function kernels(bench) {
  const store = new Neo4jStore(bench.connection);
  await store.prepare();
  const before = memoryInUse();
  const limits = { ...DEFAULT_READ_LIMITS };
  const ramble = new Ramble(store, { limits });
  await ramble.warm();
  const allowed = 24 * bench.edges + 300 * (bench.users.length + bench.items.length);
  const used = memoryInUse() - before;
  row(
    'cache memory',
    `${figure(used / 1e6)} MB`,
    `24 bytes an edge and 300 a node: ${figure(allowed / 1e6)} MB`,
    used / allowed,
    { atMost: 1 },
  );

  const reader = await ramble.read();
  const walk = (call, rest = {}) => reader.recommend({ user: bench.user(call), algorithm: 'PERSONAL_RANK', ...rest });
  if (bench.edges <= limits.edgeBudget) await besidePython(bench, walk);
  else await pushBesideExact(bench, walk, reader.cache.graph);
  await ramble.close();
  await store.close();
}

async function besidePython(bench, walk) {
  const { data } = bench;
  const triples = new Float64Array(3 * bench.edges);
  for (const edge of data.user.keys()) triples.set([data.user[edge], data.item[edge], weightAt(data, edge)], 3 * edge);
  await writeFile(bench.path('edges.bin'), triples);
  const script = fileURLToPath(new URL('../peers/walk.py', import.meta.url));
  // Some machines pin OpenBLAS to an older, slower kernel.
  const env = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const users = JSON.stringify(bench.users.slice(0, USERS));
  const peers = JSON.parse((await run(await python(), [script, bench.path('edges.bin'), users], { env })).stdout);
  const [best] = (await walk(0, { filter: { seen: 'INCLUDE' }, pinned: [peers.best.id] })).entries;
  assert(Math.abs(best.score - peers.best.score) < 1e-6, 'scipy and Ramble disagree');

  await measure((call) => walk(USERS + call), { seconds: 0.5 });
  const own = await measure(walk, { calls: USERS, warmUp: 0, seconds: 60 });
  const [scipy, igraph] = [summarize(peers.scipy).median, summarize(peers.igraph).median];
  const peerText = `scipy ${figure(scipy)} ms; igraph ${figure(igraph)} ms`;
  row('exact PersonalRank, kernel', latency(own), peerText, scipy / own.median, { atLeast: data.rating ? 2 : 3 });
}

async function pushBesideExact(bench, walk, graph) {
  const tops = { push: [], exact: [] };
  const timed = (solver) =>
    measure(async (call) => tops[solver].push((await walk(call)).entries.map(({ item }) => item.id)), {
      calls: USERS,
      warmUp: 0,
      seconds: 120,
    });
  await measure((call) => walk(USERS + call), { seconds: 1 });
  const push = await timed('push');
  graph.limits.edgeBudget = bench.edges;
  const exact = await timed('exact');
  const shared = tops.exact.flatMap((top, call) => top.filter((id) => tops.push[call].includes(id))).length;
  row('PersonalRank by push', latency(push), `the exact solver ${latency(exact)}`, exact.median / push.median, {
    atLeast: 10,
  });
  row("push's share of the exact top ten", '', '', shared / tops.exact.flat().length, { atLeast: 0.95 });
}
