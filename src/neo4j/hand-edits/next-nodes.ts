import { isDeepStrictEqual } from 'node:util';
import type { ItemSums } from '../../core/events/node-sums.js';
import { formatActivity } from '../activity-text.js';
import type { Run } from '../connection.js';

interface StoredNode {
  readonly id: string;
  readonly edges: number;
  readonly sums: unknown[];
}

/** The nodes after `after` that have about `size` edges between them. A node is never split, as its sums must be exact. */
export async function nextNodes(run: Run, space: 'users' | 'items', after: string, size: number) {
  const found = await run(`refresh/next-${space}`, { after, limit: size });
  const nodes: StoredNode[] = [];
  let edges = 0;
  for (const record of found) {
    edges += record.get('edges');
    if (edges > size && nodes.length > 0) break;
    nodes.push(record.toObject() as StoredNode);
  }
  const atEnd = nodes.length === found.length && found.length < size;
  return { nodes, ids: nodes.map(({ id }) => id), last: atEnd ? undefined : nodes.at(-1)?.id };
}

export function holdsSums(
  { sums: stored }: StoredNode,
  { degree, weightSum, weightSquares, activity }: ItemSums,
): boolean {
  return isDeepStrictEqual(
    [...stored.slice(0, 3), stored[3] ?? null],
    [degree, weightSum, weightSquares, formatActivity(activity)],
  );
}
