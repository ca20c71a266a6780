import { condenseEvents, isStandIn } from '../core/events/condense-events.js';
import { type EventsByPair, identity, oldestFirst, type PairEvent, timeOf } from '../core/events/event.js';
import type { Ledger, LedgerPair } from '../core/events/ledger.js';
import { hashId } from '../core/graph/hash-id.js';
import type { ArchiveChange, PairKey, Transaction } from './store.js';

/** Past this many events a pair is long. */
const EVENTS_ON_AN_EDGE = 1000;
/** Part of the stored format, as `hashId` is. */
const PAGES = 256;

interface Opened {
  /** Of the archived events that have been read. */
  readonly identities: Set<string>;
  /** Every archived event, oldest first, if all have been read. */
  whole?: readonly PairEvent[];
}

/**
 * One transaction's view of long pairs. The edge of a long pair holds a few stand-ins, which is all that folding needs.
 * The events themselves are spread over pages by their identity, so one page says whether an event is a duplicate.
 */
export class Archive {
  /** How many archived events have been read. */
  eventsRead = 0;
  readonly #opened = new Map<string, Opened>();

  constructor(
    private readonly transaction: Transaction,
    private readonly ledger: Ledger,
  ) {}

  /** Reads what recording the events will need, which for most pairs is nothing. */
  async prepare(incoming: readonly EventsByPair[]): Promise<void> {
    const long = new Map<string, PairKey & { added: PairEvent[] }>();
    for (const [user, items] of incoming.flatMap((events) => [...events])) {
      for (const [item, added] of items) {
        if (!this.ledger.eventsOf(user, item).some(isStandIn)) continue;
        const key = keyOf({ user, item });
        long.set(key, { user, item, added: added.concat(long.get(key)?.added ?? []) });
      }
    }
    await Promise.all(
      Array.from(long.values(), async ({ added, ...pair }) => {
        const standIns = this.ledger.eventsOf(pair.user, pair.item);
        const splits = (event: PairEvent) =>
          event.retract && standIns.some((held) => held.kind === event.kind && timeOf(held) > timeOf(event));
        if (added.some(splits)) {
          const whole = await this.eventsOf(pair);
          this.ledger.edit(pair.user, pair.item, () => whole);
        } else {
          const archived = await this.#read(pair, [...new Set(added.map(pageOf))]);
          this.#opened.set(keyOf(pair), { identities: new Set(archived.map(identity)) });
        }
      }),
    );
  }

  /** The prepared events, less those that are archived already. */
  unseen(events: EventsByPair): EventsByPair {
    if (this.#opened.size === 0) return events;
    const unseen: EventsByPair = new Map();
    for (const [user, items] of events) {
      const filtered = Array.from(items, ([item, added]) => {
        const seen = this.#opened.get(keyOf({ user, item }))?.identities;
        return [item, added.filter((event) => !seen?.has(identity(event)))] as [string, PairEvent[]];
      });
      unseen.set(user, new Map(filtered));
    }
    return unseen;
  }

  /** All the events of a pair that has been read and not yet edited, oldest first. */
  async eventsOf(pair: PairKey): Promise<readonly PairEvent[]> {
    const held = this.ledger.eventsOf(pair.user, pair.item);
    if (!held.some(isStandIn)) return held;
    const whole = (await this.#read(pair)).sort(oldestFirst);
    this.#opened.set(keyOf(pair), { identities: new Set(), whole });
    return whole;
  }

  /** Leaves only stand-ins in the ledger's long pairs, and returns what their pages need. */
  settle(): ArchiveChange[] {
    const changes: ArchiveChange[] = [];
    for (const pair of this.ledger.changedPairs) {
      const { events } = pair.now;
      const wasLong = pair.before.events.some(isStandIn);
      if (!wasLong && events.length <= EVENTS_ON_AN_EDGE) continue;
      const key = { user: pair.user.id, item: pair.item.id };
      const added = wasLong ? this.#addedTo(pair, key) : undefined;
      const isLong = added !== undefined || events.length > EVENTS_ON_AN_EDGE;
      changes.push({ ...key, clear: !added, pages: byPage(added ?? (isLong ? events : [])) });
      if (isLong) pair.now = { ...pair.now, events: condenseEvents(events, this.ledger.weighting) };
    }
    return changes;
  }

  /** The events that the archive lacks, unless it also holds some that have gone. */
  #addedTo({ now: { events } }: LedgerPair, key: PairKey): PairEvent[] | undefined {
    if (events.some(isStandIn)) return events.filter((event) => !isStandIn(event));
    const archived = new Set(this.#opened.get(keyOf(key))?.whole);
    const added = events.filter((event) => !archived.has(event));
    return archived.size > 0 && events.length - added.length === archived.size ? added : undefined;
  }

  async #read(pair: PairKey, pages?: readonly number[]): Promise<PairEvent[]> {
    const events = await this.transaction.readArchive(pair, pages);
    this.eventsRead += events.length;
    return events;
  }
}

function keyOf({ user, item }: PairKey): string {
  return JSON.stringify([user, item]);
}

function pageOf(event: PairEvent): number {
  return hashId(identity(event)) % PAGES;
}

function byPage(events: readonly PairEvent[]): Map<number, PairEvent[]> {
  const pages = new Map<number, PairEvent[]>();
  for (const event of events) {
    const page = pageOf(event);
    if (!pages.get(page)?.push(event)) pages.set(page, [event]);
  }
  return pages;
}
