import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import { Mean } from '../../../src/core/evaluation/mean.js';
import { ndcgOf } from '../../../src/core/evaluation/metrics.js';
import type { Trial } from '../../../src/core/evaluation/trial.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

const grid = (axes) =>
  Object.entries(axes).reduce(
    (configs, [name, values]) => configs.flatMap((config) => values.map((value) => ({ ...config, [name]: value }))),
    [{}],
  );

const GRIDS = {
  EASE: grid({ graded: [false, true], lambda: [25, 50, 100, 150, 200, 300, 500, 1000] }),
  ALS: grid({ graded: [false, true], factors: [32, 64, 128, 256], regularization: [10, 30, 100], alpha: [2, 5, 15] }),
};

/** The peer's best configuration on the validation trials, and its NDCG for each case of the test trial. */
export function tunedPeer(peer: keyof typeof GRIDS, validation: Trial[], test: Trial, first: number) {
  const configs = GRIDS[peer];
  const folds = validation.map((trial) => ndcgsOf(peer, configs, trial, first));
  const means = configs.map((_, index) => Mean.of(folds.flatMap((fold) => fold[index])).value);
  const config = configs[means.indexOf(Math.max(...means))];
  return { config, ndcgs: ndcgsOf(peer, [config], test, first)[0] };
}

/** By configuration, then by case. The peer gets the same edges as Ramble, and leaves out the same seen items. */
function ndcgsOf(peer, configs, { graph: { graph }, cases }: Trial, first): number[][] {
  const { users, items, itemsOfUser, passedByUser } = graph;
  const edges = [...users.all].flatMap((user) => [...itemsOfUser.targetsOf(user)].map((item) => [user, item]));
  // A user who is not in the training part gets an empty row.
  const asked = cases.map(({ user }) => (users.find(user) < 0 ? users.size : users.find(user)));
  const job = {
    peer,
    configs,
    first,
    asked,
    userCount: users.size + 1,
    itemCount: items.size,
    users: edges.map(([user]) => user),
    items: edges.map(([, item]) => item),
    weights: edges.map(([user, item]) => itemsOfUser.weightOf(user, item)),
    seen: asked.map((user) =>
      user < users.size ? [...itemsOfUser.targetsOf(user), ...passedByUser.targetsOf(user)] : [],
    ),
  };
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  const printed = execFileSync(python(), [here('peers.py')], { input: JSON.stringify(job), env, maxBuffer: 2 ** 28 });
  const idsOf = (list) => list.map((item) => items.ids[item]);
  return JSON.parse(String(printed)).map((lists) =>
    lists.map((list, at) => ndcgOf(idsOf(list), cases[at].wanted, first)),
  );
}

/** RAMBLE_TEST_PYTHON, or else a virtual environment in the user's cache, made at first use. */
function python(): string {
  if (process.env.RAMBLE_TEST_PYTHON) return process.env.RAMBLE_TEST_PYTHON;
  const folder = join(envPaths('ramble', { suffix: '' }).cache, 'accuracy-peers');
  const [program, ready] = [join(folder, 'bin', 'python'), join(folder, 'ready')];
  if (!existsSync(ready)) {
    execFileSync('python3', ['-m', 'venv', folder]);
    execFileSync(program, ['-m', 'pip', 'install', '-r', here('requirements.txt')]);
    writeFileSync(ready, '');
  }
  return program;
}
