import { setImmediate } from 'node:timers/promises';
import type { UserEvent } from '../core/events/event.js';
import type { StoredState } from '../core/events/ledger.js';
import { BatchSizer } from './batch-sizer.js';
import { Draft } from './draft.js';
import { ReadAhead } from './read-ahead.js';
import { type RecordedCounts, type Recording, recording } from './recording.js';
import type { Store } from './store.js';
import type { Transaction } from './transaction.js';

export type EventChunks = AsyncIterable<readonly UserEvent[]> | Iterable<readonly UserEvent[]>;

const FIRST_BATCH = 10_000;
const LARGEST_FOR_LONG_PAIRS = 10_000;

/** A batch that has been folded, and whose statements are on their way or, in a plan, ready. */
interface Folded {
  readonly draft: Draft;
  readonly counts: RecordedCounts;
  readonly saved: Promise<boolean>;
}

/** The next batch, made ready early. It holds if nobody else writes first, so that its transaction gets this clock. */
interface Planned {
  readonly clock: number;
  readonly plan: Transaction;
  readonly folded: Promise<Folded>;
  readonly readAhead: ReadAhead;
}

/**
 * Writes batch after batch, and keeps Neo4j from waiting: while it runs one, another connection reads for the next and
 * this process gathers the third, and while it commits, this process folds the next.
 */
export async function importEvents(
  store: Store,
  chunks: EventChunks,
  onProgress?: (soFar: RecordedCounts) => void,
): Promise<RecordedCounts> {
  const sizer = new BatchSizer(FIRST_BATCH);
  const batches = sizer.batches(chunks)[Symbol.asyncIterator]();
  const take = () => batches.next().then(({ done, value }) => (done ? undefined : recording(value)));
  let counts = { recorded: 0, duplicates: 0 };
  let planned: Planned | undefined;
  let next = await take();
  let afterNext = await take();
  while (next) {
    const [batch, following] = [next, afterNext];
    let taking: ReturnType<typeof take> | undefined;
    const meanwhile = () => {
      // A batch under way is finished, or failed, before a fault of the source is passed on.
      taking ??= awaitedLater(take());
    };
    const written = await sizer.time(batch.size, () =>
      store.write((transaction) => {
        // A plan is sent once, so a second attempt starts afresh.
        const unused = planned;
        planned = undefined;
        return writeBatch(store, transaction, { batch, following, planned: unused, meanwhile });
      }),
    );
    sizer.alone = written.alone;
    // Smaller batches would read a long pair's pages just the same, only more often.
    sizer.size = Math.max(sizer.size, Math.min(written.archived >> 3, LARGEST_FOR_LONG_PAIRS));
    const { recorded, duplicates } = written.counts;
    counts = { recorded: counts.recorded + recorded, duplicates: counts.duplicates + duplicates };
    onProgress?.(counts);
    [planned, next, afterNext] = [written.planned, following, await taking];
  }
  return counts;
}

interface Turn {
  readonly batch: Recording;
  readonly following?: Recording;
  readonly planned?: Planned;
  /** Called once the batch's statements are on their way. */
  meanwhile(): void;
}

async function writeBatch(store: Store, transaction: Transaction, { batch, following, planned, meanwhile }: Turn) {
  const { clock, settings } = await transaction.locked;
  const alone = planned?.clock === clock;
  if (alone) transaction.adopt(planned.plan);
  const { draft, counts, saved } = await (alone ? planned.folded : fold(transaction, batch));
  await setImmediate();
  const readAhead = alone ? planned.readAhead : new ReadAhead(store);
  const reading = following && readAhead.after(draft.ledger, following.reads.pairs).catch(() => undefined);
  const [changed, state] = await Promise.all([saved, reading, setImmediate().then(meanwhile)]);
  const written = { counts, alone, archived: draft.archive.eventsRead };
  if (!following || !state) return { ...written, planned: undefined };

  const expected = { clock: clock + Number(changed), settings, agenda: draft.agenda };
  const plan = transaction.plan(expected);
  // Once the commit is on its way.
  const folded = awaitedLater(setImmediate().then(() => fold(plan, following, state)));
  return { ...written, planned: { clock: expected.clock, plan, folded, readAhead } };
}

async function fold(transaction: Transaction, batch: Recording, known?: StoredState): Promise<Folded> {
  const draft = await Draft.open(transaction, batch.reads, known);
  const counts = batch.apply(draft);
  return { draft, counts, saved: awaitedLater(draft.save()) };
}

/** A failure is not reported as unhandled before then. */
function awaitedLater<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}
