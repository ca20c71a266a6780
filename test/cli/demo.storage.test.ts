import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { filmSample, TASTES } from '../../src/demo/film-sample.js';
import { isRunning } from '../../src/neo4j/managed/process-identity.js';
import { ServerFolder, type ServerRecord } from '../../src/neo4j/managed/server-folder.js';
import { runRamble, startRamble } from '../support/cli.js';
import { hasJavaAndMaven } from '../support/has-java-and-maven.js';
import { cypher, wipeDatabase } from '../support/neo4j.js';
import { startServing } from '../support/start-serving.js';

const home = mkdtempSync(join(tmpdir(), 'ramble-demo-'));
const env = { RAMBLE_HOME: home };
const startDemo = (...args: string[]) => startServing((port) => startRamble(['demo', ...port, ...args], { env }));
afterAll(() => rmSync(home, { recursive: true }));

test('an unknown example gets the list of examples', async () => {
  const { code, stderr } = await runRamble(['demo', '--example', 'toString'], { env });
  expect(code).toBe(1);
  expect(stderr).toContain('walk, neighbors, books');
});

describe.runIf(hasJavaAndMaven())('ramble demo', () => {
  let demo: Awaited<ReturnType<typeof startDemo>>;
  beforeAll(async () => {
    await wipeDatabase();
    demo = await startDemo();
  });
  afterAll(() => demo?.stop());

  test('it loads the whole sample, and leaves the database of NEO4J_URI alone', async () => {
    const { items, events } = filmSample(0);
    expect(await demo.query('{ stats { items events } }')).toEqual({
      stats: { items: items.length, events: events.length },
    });
    expect(await cypher('MATCH (node) RETURN count(node) AS nodes')).toEqual([{ nodes: 0 }]);
  });

  test('the query that it prints answers with titles and reasons', async () => {
    const { recommendations } = await demo.query((await demo.waitFor(/^\{$.+^\}$/ms))[0]);
    expect(recommendations.edges).toHaveLength(5);
    for (const edge of recommendations.edges) {
      expect(edge).toMatchObject({ node: { title: expect.any(String) }, reasons: [{ text: expect.any(String) }] });
    }
  });

  test('it says where Neo4j Browser and its password are, without printing the password', async () => {
    const [, browser, file] = await demo.waitFor(/Neo4j Browser +(\S+)\n.*password in (.+)/);
    expect(await (await fetch(browser)).text()).toContain('Neo4j Browser');
    expect(JSON.stringify(demo.output)).not.toContain(readFileSync(file, 'utf8').trim());
  });

  test.each(TASTES)('a fan of %s mostly gets that', async (taste) => {
    const { recommendations } = await demo.query(
      `{ recommendations(user: "${taste}-fan-1", first: 5) { edges { node { tags } } } }`,
    );
    expect(recommendations.edges.filter(({ node }) => node.tags.includes(taste)).length).toBeGreaterThanOrEqual(3);
  });

  test('a second demo keeps what was changed in the first', async () => {
    await demo.query('mutation { upsertItems(items: [{ id: "alien", title: "Renamed" }]) { items { id } } }');
    const second = await startDemo();
    expect(await second.query('{ item(id: "alien") { title } }')).toEqual({ item: { title: 'Renamed' } });
    await second.stop();
  });

  test('--example serves that graph alone', async () => {
    const example = await startDemo('--example', 'walk');
    expect(await example.query('{ stats { users items } }')).toEqual({ stats: { users: 3, items: 4 } });
    expect(await example.stop()).toMatchObject({ code: 0 });
  });

  test('with its folder deleted under it, Ctrl-C still ends it and its Neo4j', async () => {
    const folder = join(home, 'demos', 'films');
    const { jvm } = new ServerFolder(folder).readRecord() as ServerRecord;
    rmSync(folder, { recursive: true, maxRetries: 3 });
    expect(await demo.stop()).toMatchObject({ code: 0 });
    await expect.poll(() => isRunning(jvm), { timeout: 30_000 }).toBe(false);
  });
});
