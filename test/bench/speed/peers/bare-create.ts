import { weightAt } from '../data-sets.js';

const BATCH = 10_000;

/** The same nodes and edges by plain CREATE, from rows already in memory: no checks, no node sums, no log. */
export async function bareCreate(bench, edges = bench.edges) {
  const { user, item, rating, time } = bench.data;
  for (const [name, label] of [
    ['user', 'User'],
    ['item', 'Item'],
  ]) {
    await bench.cypher(
      `CREATE CONSTRAINT ramble_${name}_id IF NOT EXISTS FOR (node:${label}) REQUIRE node.id IS UNIQUE`,
    );
  }
  const known = { User: new Set(), Item: new Set() };
  for (let start = 0; start < edges; start += BATCH) {
    const end = Math.min(edges, start + BATCH);
    for (const [label, column] of [
      ['User', user],
      ['Item', item],
    ]) {
      const ids = [...new Set(column.subarray(start, end))].filter((id) => !known[label].has(id));
      for (const id of ids) known[label].add(id);
      if (ids.length > 0) await bench.cypher(`UNWIND $ids AS id CREATE (:${label} {id: id})`, { ids: ids.map(String) });
    }
    const rows = [];
    for (let edge = start; edge < end; edge++) {
      const at = time ? time[edge] * 1000 : null;
      const events = (rating ? `rating=${rating[edge]}` : 'view') + (time ? ` ${new Date(at).toISOString()}` : '');
      rows.push([`${user[edge]}`, `${item[edge]}`, weightAt(bench.data, edge), at, events]);
    }
    await bench.cypher(
      `UNWIND $rows AS row MATCH (user:User {id: row[0]}) MATCH (item:Item {id: row[1]})
       CREATE (user)-[:INTERACTED {weight: row[2], lastAt: toInteger(row[3]), kinds: 1, events: row[4]}]->(item)`,
      { rows },
    );
  }
}
