import { withEvents } from '../../core/events/event.js';
import type { Follow } from '../../core/events/follow.js';
import { Draft } from '../draft.js';
import { usersAlone } from '../transaction.js';
import { type RemoveUser, withoutUser } from './agenda.js';
import { editSome, type Step } from './step.js';

/** Deletes a user, or merges one into another. Counts 1 if the user was there. */
export function removeUser(work: RemoveUser): Step {
  const { user, into } = work;
  return async (transaction, size) => {
    const [items, follows] = await Promise.all([
      transaction.jobs.itemsOfUser(user, '', size),
      transaction.jobs.followsOfUser(user, size),
    ]);
    const moved = into === undefined ? [] : movedFollows(follows, user, into);
    const pairs = usersAlone(moved.flatMap(Object.values));
    pairs.set(user, items).set(into ?? user, items);
    const draft = await Draft.open(transaction, { pairs, follows: [...follows, ...moved] });
    const { ledger, archive } = draft;
    if (into !== undefined) ledger.addUser(into);
    if (!ledger.hasUser(user)) return { draft, count: 0 };

    const done = await editSome(draft, items, async (item) => {
      if (into !== undefined) {
        const [held, added] = [await archive.eventsOf({ user: into, item }), await archive.eventsOf({ user, item })];
        ledger.edit(into, item, () => withEvents(held, added));
      }
      ledger.edit(user, item, () => []);
    });
    const unfollowed = follows.filter((follow) => draft.setFollow({ ...follow, following: false }));
    for (const follow of moved) draft.setFollow({ ...follow, following: true });
    // Edges made by hand that the draft cannot change go with the node.
    const moreItems = done < items.length || (items.length === size && ledger.changedPairs.length > 0);
    if (moreItems || (follows.length === size && unfollowed.length > 0)) return { draft, count: 0, rest: work };
    draft.deletedUsers.push(user);
    draft.agenda = withoutUser(draft.agenda, user);
    return { draft, count: 1 };
  };
}

function movedFollows(follows: readonly Follow[], from: string, into: string): Follow[] {
  const move = (id: string) => (id === from ? into : id);
  return follows
    .map(({ user, followee }) => ({ user: move(user), followee: move(followee) }))
    .filter(({ user, followee }) => user !== followee);
}
