import { hashId } from '../graph/hash-id.js';
import type { Nodes } from '../graph/nodes.js';
import type { Work } from '../graph/work.js';
import { inSlices } from './in-slices.js';

const HASH_RANGE = 2 ** 48;

/**
 * About `share` of the users, and never none. They are chosen by a hash of their ids, so that every replica
 * chooses the same ones and a chart does not flicker on reload.
 */
export function* sampleUsers(users: Nodes, share: number): Work<string[]> {
  const chosen: string[] = [];
  let lowest = { id: '', hash: Number.POSITIVE_INFINITY };
  yield* inSlices(users.all, (slice) => {
    for (const user of slice) {
      const id = users.ids[user];
      if (id === '') continue;
      const hash = hashId(id);
      if (hash < share * HASH_RANGE) chosen.push(id);
      if (hash < lowest.hash) lowest = { id, hash };
    }
  });
  return chosen.length === 0 && lowest.id !== '' ? [lowest.id] : chosen;
}
