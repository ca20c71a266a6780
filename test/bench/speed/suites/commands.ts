import { rm } from 'node:fs/promises';
import { secondsOf } from '../measure.js';
import { figure, rate, row } from '../report.js';

/** Whole commands, from start to exit. */
export async function commands(bench) {
  const exported = await secondsOf(() => bench.ramble('export', bench.path('export')));
  row('export', `${figure(exported)} s`, `${rate(bench.edges / exported)}`);
  await rm(bench.path('export'), { recursive: true });
  row('ramble recommend', `${figure(await secondsOf(() => bench.ramble('recommend', bench.user(0))))} s`);
  if (bench.edges > 2e6) return;
  row('evaluate AUTO', `${figure(await secondsOf(() => bench.ramble('evaluate', '--algorithm', 'AUTO')))} s`);
}
