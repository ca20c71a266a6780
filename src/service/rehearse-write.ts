import { randomUUID } from 'node:crypto';
import { bareItem } from '../core/catalog/item.js';
import { groupByPair } from '../core/events/event.js';
import { Draft } from './draft.js';
import type { Store } from './store.js';

/**
 * Makes the usual writes and rolls them back. A Neo4j that has just started takes seconds to plan its first,
 * which is more than a caller may be kept waiting.
 */
export async function rehearseWrite(store: Store): Promise<void> {
  const [user, followee, item] = [randomUUID(), randomUUID(), randomUUID()];
  const rollBack = new Error('Only a rehearsal.');
  try {
    await store.write(async (transaction) => {
      const reads = { pairs: new Map([[user, [item]]]), items: [item], follows: [{ user, followee }] };
      const draft = await Draft.open(transaction, reads);
      draft.record(groupByPair([{ user, item, kind: 'view', at: Date.now() }]));
      draft.setItem({ ...bareItem(item), tags: [{ name: item, weight: 1 }] });
      draft.setFollow({ user, followee, following: true });
      await draft.save();
      throw rollBack;
    });
  } catch (error) {
    if (error !== rollBack) throw error;
  }
}
