import { isDeepStrictEqual } from 'node:util';
import { bareItem, type Item } from '../core/catalog/item.js';
import type { Follow, FollowChange } from '../core/events/follow.js';
import { Ledger } from '../core/events/ledger.js';
import type { Change } from '../core/graph/change.js';
import type { Settings } from '../core/settings.js';
import type { Transaction, WantedPairs } from './store.js';

/** What a write must read before it can decide. */
export interface Reads {
  /** A user with no items is read alone. */
  readonly pairs?: WantedPairs;
  readonly items?: readonly string[];
  readonly follows?: readonly Follow[];
}

/** The part of the graph that one transaction has read, with its edits. `save` writes what differs, and logs it. */
export class Draft {
  readonly ledger: Ledger;
  /** Settings to store. The ledger goes on weighing by those that the transaction began with. */
  newSettings: Settings | undefined;
  readonly #items = new Map<string, Item>();
  readonly #changedItems = new Map<string, Item>();
  readonly #follows = new Set<string>();
  readonly #changedFollows = new Map<string, FollowChange>();

  private constructor(
    private readonly transaction: Transaction,
    readonly settings: Settings,
  ) {
    this.ledger = new Ledger(settings);
  }

  /** The reads follow the lock without waiting for it, so all of this takes one round trip. */
  static async open(transaction: Transaction, { pairs, items, follows }: Reads): Promise<Draft> {
    const opened = transaction.locked.then(({ settings }) => new Draft(transaction, settings));
    const [draft, , storedItems, storedFollows] = await Promise.all([
      opened,
      pairs?.size
        ? transaction.readPairs(
            pairs,
            opened.then(({ ledger }) => ledger),
          )
        : undefined,
      items?.length ? transaction.readItems(items) : [],
      follows?.length ? transaction.readFollows(follows) : [],
    ]);
    for (const item of storedItems) draft.#items.set(item.id, item);
    for (const follow of storedFollows) draft.#follows.add(keyOf(follow));
    return draft;
  }

  item(id: string): Item {
    return this.#items.get(id) ?? bareItem(id);
  }

  /** Returns whether that changes anything. */
  setItem(item: Item): boolean {
    if (isDeepStrictEqual(this.#items.get(item.id), item)) return false;
    this.#items.set(item.id, item);
    this.#changedItems.set(item.id, item);
    return true;
  }

  /** Both users must be among the pairs read. Returns whether that changes anything. */
  setFollow({ user, followee, following }: FollowChange): boolean {
    const key = keyOf({ user, followee });
    if (this.#follows.has(key) === following) return false;
    if (following) {
      this.#follows.add(key);
      this.ledger.addUser(user);
      this.ledger.addUser(followee);
    } else {
      this.#follows.delete(key);
    }
    this.#changedFollows.set(key, { user, followee, following });
    return true;
  }

  /** `extra` is for what the caller has written itself. With nothing changed, nothing is committed. */
  async save(extra: Change = {}): Promise<void> {
    const { transaction, ledger } = this;
    const catalog = [...this.#changedItems.values()];
    const follows = [...this.#changedFollows.values()];
    const change: Change = {
      ...ledger.toChange(),
      ...(catalog.length > 0 && { catalog }),
      ...(follows.length > 0 && { follows }),
      ...(this.newSettings && { settings: this.newSettings }),
      ...extra,
    };
    if (Object.keys(change).length === 0) return;
    await Promise.all([
      change.users && transaction.writePairs(ledger),
      change.catalog && transaction.writeItems(catalog),
      change.follows && transaction.writeFollows(follows),
      transaction.append(change, ledger.eventCount),
    ]);
  }
}

function keyOf({ user, followee }: Follow): string {
  return `${user.length} ${user}${followee}`;
}
