import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fileOf, newPath } from '../files/sample-files.js';
import { runRamble } from '../support/cli.js';
import { driftingTastes } from '../support/drifting-tastes.js';
import { freshReplicas } from '../support/stored-graph.js';

const open = freshReplicas();
const events = driftingTastes();
const NO_DATABASE = { env: { NEO4J_URI: 'not-an-address' } };
const accuracy = ({ stdout }) => JSON.parse(stdout).map(({ milliseconds: _, ...figures }) => figures);

const csv = (lines) => fileOf(lines.join('\n'));
const eventFile = (list) =>
  csv(['user,item,time', ...list.map(({ user, item, at }) => `${user},${item},${new Date(at).toISOString()}`)]);

it('gives the same figures for stored data as for the same data in files, which need no database', async () => {
  const { writer } = await open();
  await writer.recordEvents(events);
  await writer.upsertItems(['i1', 'i2', 'i3'].map((id) => ({ id, tags: ['early'] })));
  await writer.setFollows([{ user: 'u1', followee: 'u2', following: true }]);
  const report = newPath('report.html');
  const stored = await runRamble(['evaluate', '--json', '--report', report]);
  expect(stored.stderr).toContain('events from 2024-01-01T19:00:00.000Z on are held out');
  expect(readFileSync(report, 'utf8')).toContain('<td>PERSONAL_RANK</td>');

  const cut = Date.UTC(2024, 0, 1, 19);
  const files = [
    ...['--train', eventFile(events.filter(({ at }) => at < cut))],
    ...['--test', eventFile(events.filter(({ at }) => at >= cut))],
    ...['--items', csv(['item,tags,price', 'i1,early,"1,200"', 'i2,early,5', 'i3,early,7'])],
    ...['--follows', csv(['user,followee', 'u1,u2'])],
  ];
  const figures = accuracy(await runRamble(['evaluate', '--json', ...files], NO_DATABASE));
  const close = (row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [name, name === 'algorithm' ? value : expect.closeTo(value, 10)]),
    );
  expect(accuracy(stored)).toEqual(figures.map(close));
  expect(Object.keys(figures[0])).toEqual(['algorithm', 'precision', 'recall', 'ndcg', 'coverage', 'popularity']);
  const ndcg = (name) => figures.find(({ algorithm }) => algorithm === name).ndcg;
  expect(ndcg('AUTO')).toBeGreaterThan(2 * ndcg('POPULAR'));
});

it('tune --apply stores the settings that it measured, and --reset forgets them', async () => {
  const { writer, store } = await open();
  await writer.recordEvents(events);
  const split = ['--split', 'last', '--count', '2', '--first', '5', '--json'];
  const tuned = JSON.parse((await runRamble(['tune', '--apply', ...split])).stdout);
  expect(tuned).toMatchObject({ applied: true, test: { verdict: 'better' } });
  expect((await store.settings()).auto).toEqual(tuned.settings);
  const [auto] = accuracy(await runRamble(['evaluate', '--algorithm', 'auto', ...split]));
  expect(auto.ndcg).toBeCloseTo(tuned.test.after.ndcg, 10);
  await runRamble(['tune', '--reset']);
  expect((await store.settings()).auto).toEqual({});
});

it.each([
  [['--test', 'test.csv'], '--test needs --train'],
  [['--train', 'train.csv', '--report', 'train.csv'], 'a name ending in .html'],
  [['--train', 'train.csv', '--test', 'test.csv', '--split', 'last'], 'have nothing to do'],
])('refuses %j', async (flags, message) => {
  expect(await runRamble(['evaluate', ...flags], NO_DATABASE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});
