import { bareItem } from '../../core/catalog/item.js';
import { Draft } from '../draft.js';
import type { DeleteItem } from './agenda.js';
import type { Step } from './step.js';

/** Counts 1 if the item was there. */
export function deleteItem(work: DeleteItem): Step {
  const { item } = work;
  return async (transaction, size) => {
    const users = await transaction.jobs.usersOfItem(item, size);
    const draft = await Draft.open(transaction, { pairs: new Map(users.map((user) => [user, [item]])), items: [item] });
    if (!draft.hasItem(item)) return { draft, count: 0 };
    for (const user of users) draft.ledger.edit(user, item, () => []);
    // Bare edges made by hand are nothing to the ledger, and go with the node.
    if (users.length === size && draft.ledger.changedPairs.length > 0) {
      draft.setItem({ ...bareItem(item), hidden: true });
      return { draft, count: 0, rest: work };
    }
    draft.deletedItems.push(item);
    return { draft, count: 1 };
  };
}
