import { formatEvents, parseEvents } from '../core/events/event-text.js';
import type { Ledger, Pair, StoredState } from '../core/events/ledger.js';
import type { WantedPairs } from '../service/transaction.js';
import { parseActivity } from './activity-text.js';
import type { Run } from './connection.js';
import { storedItemSums, storedUserSums } from './stored-sums.js';

export async function readPairs(run: Run, pairs: WantedPairs): Promise<StoredState> {
  const users = [...pairs.keys()];
  const positions = new Map<string, number>();
  const positionOf = (item: string) => positions.get(item) ?? positions.set(item, positions.size).size - 1;
  const wanted = Array.from(pairs.values(), (items) => Array.from(items, positionOf));
  const items = [...positions.keys()];
  const state: StoredState = { users: [], items: [], pairs: [] };
  for (const record of await run('write/read-pairs', { read: { users, items, wanted } })) {
    const [user, item, stored] = [record.get(0), record.get(1), record.get(2)];
    if (user !== null && item !== null) {
      const [weight, lastAt, kinds, events] = stored;
      const pair = { weight: weight ?? 0, lastAt, kinds, events: parseEvents(events ?? '') };
      state.pairs.push({ user: users[user], item: items[item], pair });
      continue;
    }
    const [degree, weightSum, weightSquares, activity, dislikers] = stored;
    const sums = {
      degree: degree ?? 0,
      weightSum: weightSum ?? 0,
      weightSquares: weightSquares ?? 0,
      activity: parseActivity(activity),
      dislikers: dislikers ?? 0,
    };
    if (user === null) state.items.push({ id: items[item], sums });
    else state.users.push({ id: users[user], sums });
  }
  return state;
}

type EdgeList = 'removed' | 'changed' | 'passed' | 'added';

export async function writePairs(run: Run, { changedUsers, changedItems, changedPairs }: Ledger): Promise<void> {
  const edges: Record<EdgeList, unknown[]> = { removed: [], changed: [], passed: [], added: [] };
  for (const { user, item, before, now } of changedPairs) {
    const [was, is] = [typeOf(before), typeOf(now)];
    if (was && was !== is) edges.removed.push([user.position, item.position]);
    if (!is) continue;
    const row = [user.position, item.position, now.weight, now.lastAt, now.kinds, formatEvents(now.events)];
    edges[was === is ? 'changed' : is].push(row);
  }
  const write = {
    users: changedUsers.map(({ id, sums }) => [id, ...storedUserSums(sums)]),
    items: changedItems.map(({ id, sums }) => [id, ...storedItemSums(sums)]),
    ...edges,
  };
  await run('write/pairs', { write });
}

/** Which list of new edges the pair would go in, if it is an edge at all. */
function typeOf({ weight, events }: Pair): EdgeList | undefined {
  if (weight > 0) return 'added';
  return events.length > 0 ? 'passed' : undefined;
}
