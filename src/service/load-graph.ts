import { setImmediate } from 'node:timers/promises';
import type { Item } from '../core/catalog/item.js';
import type { ItemColumns, NodeColumns } from '../core/graph/change.js';
import { Graph, type ReadLimits } from '../core/graph/graph.js';
import type { Nodes } from '../core/graph/nodes.js';
import { pushTo } from '../core/graph/push-to.js';
import type { Store } from './store.js';

/** Reads every node and the catalogue, but no rows. Writes made meanwhile may or may not show; the log brings them. */
export async function loadGraph(store: Store, limits: ReadLimits): Promise<Graph> {
  const graph = new Graph(limits);
  const users: NodeColumns[] = [];
  const items: { sums: ItemColumns; described: Item[] }[] = [];
  await Promise.all([collect(store.userSums(), users), collect(store.itemSums(), items)]);
  numberByDegree(graph.users, users);
  numberByDegree(
    graph.items,
    items.map(({ sums }) => sums),
  );
  const changes = [
    ...users.map((page) => ({ users: page })),
    ...items.map(({ sums, described }) => ({ items: sums, catalog: described })),
  ];
  for (const change of changes) {
    graph.apply(change);
    await setImmediate();
  }
  graph.settings = await store.settings();
  return graph;
}

async function collect<Page>(pages: AsyncIterable<Page>, into: Page[]): Promise<void> {
  for await (const page of pages) into.push(page);
}

/** Scorers touch the busiest nodes most, so numbering those together keeps them in the processor's cache. */
function numberByDegree(nodes: Nodes, pages: readonly NodeColumns[]): void {
  const idsByDegree = new Map<number, string[]>();
  let count = 0;
  for (const { ids, degree } of pages) {
    count += ids.length;
    for (const [index, id] of ids.entries()) pushTo(idsByDegree, degree[index], id);
  }
  nodes.reserve(count + (count >> 4) + 64);
  for (const [, ids] of [...idsByDegree].sort(([a], [b]) => b - a)) for (const id of ids) nodes.intern(id);
}
