import { rm } from 'node:fs/promises';
import { secondsOf } from '../measure.js';
import { figure, rate, row } from '../report.js';

/** Whole commands, from start to exit. */
export async function commands(bench) {
  const timed = async (work, ...args) => row(work, `${figure(await secondsOf(() => bench.ramble(...args)))} s`);
  const exported = await secondsOf(() => bench.ramble('export', bench.path('export')));
  row('export', `${figure(exported)} s`, `${rate(bench.edges / exported)}`);
  await timed('ramble recommend', 'recommend', bench.user(0));
  if (bench.edges <= 2e6) {
    await timed('recommend-all', 'recommend-all', bench.path('lists.csv'));
    await timed('evaluate AUTO', 'evaluate', '--algorithm', 'AUTO');
    await bench.wipe();
    await timed('restore', 'restore', bench.path('export'));
  }
  await rm(bench.path('export'), { recursive: true });
}
