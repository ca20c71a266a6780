import { isDeepStrictEqual } from 'node:util';
import { countEvents } from '../../core/events/event.js';
import { formatEvents } from '../../core/events/event-text.js';
import type { Weighting } from '../../core/events/kinds.js';
import { countEdge, emptySums } from '../../core/events/node-sums.js';
import { pushTo } from '../../core/graph/push-to.js';
import type { Mended } from '../../service/transaction.js';
import type { Run } from '../connection.js';
import { nextNodes } from '../next-nodes.js';
import { storedUserSums } from '../stored-sums.js';
import { readingAt } from './loose-values.js';
import { type LooseEdge, mendPair } from './mend-pair.js';

export async function mendUsers(
  run: Run,
  after: string,
  size: number,
  weighting: Weighting,
): Promise<Mended & { events: number }> {
  const { nodes, ids, last } = await nextNodes(run, 'refresh/next-users', after, size);
  const [[tidied], records] = await Promise.all([
    run('refresh/tidy-users', { ids }),
    run('refresh/edges-of-users', { ids }),
  ]);
  const edgesByUser = new Map(ids.map((id) => [id, new Map<string, LooseEdge[]>()]));
  for (const record of records) {
    const edge = record.toObject() as LooseEdge;
    const byItem = edgesByUser.get(edge.user);
    if (byItem) pushTo(byItem, edge.item, edge);
  }

  const pairs = [];
  const users = [];
  let events = 0;
  for (const node of nodes) {
    const sums = emptySums();
    for (const [item, edges] of edgesByUser.get(node.id) ?? []) {
      const place = () => `The edge from user ${JSON.stringify(node.id)} to item ${JSON.stringify(item)}`;
      const pair = readingAt(place, () => mendPair(edges, weighting));
      countEdge(sums, emptySums(), pair, 1);
      events += countEvents(pair.events);
      const row = { ...pair, user: node.id, item, events: formatEvents(pair.events) };
      const stored = { ...row, passed: pair.weight === 0, weight: pair.weight || null };
      const intact = edges.length === 1 && STORED.every((name) => edges[0][name] === stored[name]);
      if (!intact) pairs.push(row);
    }
    if (!isDeepStrictEqual(node.sums, storedUserSums(sums))) users.push({ id: node.id, ...sums });
  }
  await run('refresh/write-users', { pairs, users });
  return { last, events, mended: tidied.get('deleted') + pairs.length + users.length };
}

const STORED = ['passed', 'weight', 'lastAt', 'kinds', 'events'] as const;
