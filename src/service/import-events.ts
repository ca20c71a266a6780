import { setImmediate } from 'node:timers/promises';
import type { UserEvent } from '../core/events/event.js';
import type { StoredState } from '../core/events/ledger.js';
import { BatchSizer } from './batch-sizer.js';
import { Draft } from './draft.js';
import { type RecordedCounts, type Recording, recording } from './recording.js';
import type { Store, Transaction } from './store.js';

export type EventChunks = AsyncIterable<readonly UserEvent[]> | Iterable<readonly UserEvent[]>;

const LARGEST_FOR_LONG_PAIRS = 10_000;

/** What the next batch starts from, if nobody else writes first and its transaction therefore gets this clock. */
interface ReadAhead {
  readonly clock: number;
  readonly states: readonly StoredState[];
}

/** Writes batch after batch. While Neo4j writes one, another connection reads for the next and this process gathers the third. */
export async function importEvents(
  store: Store,
  chunks: EventChunks,
  onProgress?: (soFar: RecordedCounts) => void,
): Promise<RecordedCounts> {
  const sizer = new BatchSizer();
  const batches = sizer.batches(chunks)[Symbol.asyncIterator]();
  const take = () => batches.next().then(({ done, value }) => (done ? undefined : recording(value)));
  let counts = { recorded: 0, duplicates: 0 };
  let ahead: ReadAhead | undefined;
  let next = await take();
  let afterNext = await take();
  while (next) {
    const [batch, following] = [next, afterNext];
    let taking: ReturnType<typeof take> | undefined;
    const meanwhile = () => {
      taking ??= take();
      // A batch under way is finished, or failed, before a fault of the source is passed on.
      taking.catch(() => undefined);
      return following && store.readPairs(following.reads.pairs).catch(() => undefined);
    };
    const written = await sizer.time(batch.size, () =>
      store.write((transaction) => {
        // A ledger changes the sums that it is given, so a second attempt must read its own.
        const unused = ahead;
        ahead = undefined;
        return writeBatch(transaction, batch, unused, meanwhile);
      }),
    );
    sizer.alone = written.alone;
    // Smaller batches would read a long pair's pages just the same, only more often.
    sizer.size = Math.max(sizer.size, Math.min(written.archived >> 3, LARGEST_FOR_LONG_PAIRS));
    const { recorded, duplicates } = written.counts;
    counts = { recorded: counts.recorded + recorded, duplicates: counts.duplicates + duplicates };
    onProgress?.(counts);
    [ahead, next, afterNext] = [written.ahead, following, await taking];
  }
  return counts;
}

async function writeBatch(
  transaction: Transaction,
  batch: Recording,
  ahead: ReadAhead | undefined,
  meanwhile: () => Promise<StoredState | undefined> | undefined,
): Promise<{ counts: RecordedCounts; archived: number; alone: boolean; ahead?: ReadAhead }> {
  const { clock } = await transaction.locked;
  const alone = ahead?.clock === clock;
  const draft = await Draft.open(transaction, batch.reads, alone ? ahead.states : undefined);
  const counts = batch.apply(draft);
  // Once the writes are on their way. This transaction holds the clock and commits after the read, so the graph stands still.
  const [saved, before] = await Promise.all([draft.save(), setImmediate().then(meanwhile)]);
  const next = before && { clock: clock + Number(saved), states: [draft.ledger.changedState(), before] };
  return { counts, archived: draft.archive.eventsRead, alone, ahead: next };
}
