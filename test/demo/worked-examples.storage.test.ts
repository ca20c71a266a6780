import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadDemoGraph } from '../../src/demo/load-demo-graph.js';
import { WORKED_EXAMPLES } from '../../src/demo/worked-examples.js';
import { startApi } from '../support/api.js';
import { codeBlocks } from '../support/manual.js';
import { wipeDatabase } from '../support/neo4j.js';

let api: Awaited<ReturnType<typeof startApi>>;

/** Stores the example, then serves it from a new server, so that every answer comes out of Neo4j. */
function serveExample(name: keyof typeof WORKED_EXAMPLES) {
  beforeAll(async () => {
    await wipeDatabase();
    const writer = await startApi();
    await loadDemoGraph(writer.ramble, WORKED_EXAMPLES[name]);
    await writer.close();
    api = await startApi();
  });
  afterAll(() => api.close());

  test('the queries that the docs and the demo give for it run', async () => {
    const queries = codeBlocks('docs/worked-examples.md', 'graphql', `--example ${name}\n`);
    expect(queries).not.toEqual([]);
    for (const query of [...queries, WORKED_EXAMPLES[name].query]) {
      expect(JSON.stringify(await api.query(query))).toContain('"score"');
    }
  });
}

type Scored = { node: { id: string }; score: number };
const table = (rows: Scored[], digits = 6) => rows.map(({ node, score }) => `${node.id} ${score.toFixed(digits)}`);

async function recommendations(settings: string) {
  const { recommendations } = await api.query(`{
    recommendations(user: "A", ${settings}) {
      edges { node { id } score reasons { contribution path { ... on User { id } ... on Item { id } } } }
    }
  }`);
  return recommendations.edges;
}

async function walk(settings = '') {
  const query = `{ personalRank(user: "A" ${settings}) { node { ... on User { id } ... on Item { id } } score } }`;
  return (await api.query(query)).personalRank;
}

const paths = ({ reasons }) => reasons.map(({ path }) => path.map(({ id }) => id).join('-'));

describe('walk', () => {
  serveExample('walk');

  test('PersonalRank gives every node its visiting probability', async () => {
    expect(table(await walk())).toEqual([
      'A 0.269302',
      'c 0.190417',
      'B 0.185003',
      'a 0.153766',
      'C 0.086236',
      'd 0.075963',
      'b 0.039313',
    ]);
  });

  test('so A gets d, then b', async () => {
    expect(table(await recommendations('algorithm: PERSONAL_RANK'))).toEqual(['d 0.075963', 'b 0.039313']);
  });

  test('nine steps have not converged', async () => {
    expect(table(await walk('steps: 9'), 4)).toEqual(expect.arrayContaining(['A 0.2427', 'd 0.1024']));
  });
});

describe('neighbors', () => {
  serveExample('neighbors');

  test('B and C are 1/√6 like A, and D 1/3', async () => {
    const { user } = await api.query('{ user(id: "A") { similarUsers { edges { node { id } score } } } }');
    expect(table(user.similarUsers.edges)).toEqual(['B 0.408248', 'C 0.408248', 'D 0.333333']);
  });

  test.each([
    ['algorithm: USER_CF, tuning: {k: 3}', '0.741582'],
    ['algorithm: ITEM_CF', '1.000000'],
    ['algorithm: PERSONAL_RANK', '0.059069'],
  ])('c and e tie under %s', async (settings, score) => {
    expect(table(await recommendations(settings))).toEqual([`c ${score}`, `e ${score}`]);
  });

  test('the path A-b-C-e outweighs A-d-D-e by the ratio of the degrees of D and C', async () => {
    const [, e] = await recommendations('algorithm: PERSONAL_RANK');
    expect(paths(e).slice(0, 2)).toEqual(['A-b-C-e', 'A-d-D-e']);
    expect(e.reasons[0].contribution / e.reasons[1].contribution).toBeCloseTo(3 / 2, 4);
  });
});

describe('books', () => {
  serveExample('books');

  test('ItemCF adds 1.3 × 0.4 and 0.9 × 0.5, and gives the terms as reasons', async () => {
    const edges = await recommendations('algorithm: ITEM_CF');
    expect(table(edges, 3)).toEqual(['c 0.970']);
    expect(edges[0].reasons.map(({ contribution }) => contribution.toFixed(3))).toEqual(['0.520', '0.450']);
  });
});
