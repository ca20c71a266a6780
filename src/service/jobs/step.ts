import type { Change } from '../../core/graph/change.js';
import type { Draft } from '../draft.js';
import type { Transaction } from '../transaction.js';
import type { Work } from './agenda.js';

/** One transaction's share of a job: it edits up to `size` pairs, and leaves the draft to be saved. */
export type Step = (transaction: Transaction, size: number) => Promise<Stepped>;

export interface Stepped {
  readonly draft: Draft;
  readonly count: number;
  /** Absent when the job is done. */
  readonly rest?: Work;
  /** To log beside the draft's own edits. */
  readonly extra?: Change;
}

/** Long pairs are read whole, so a step also ends once it has read this many of their events. */
const ARCHIVED_EVENTS_PER_STEP = 50_000;

/** Edits as many of the entries as one step should, and returns how many that was. */
export async function editSome<Entry>(
  draft: Draft,
  entries: readonly Entry[],
  edit: (entry: Entry) => Promise<void>,
): Promise<number> {
  let done = 0;
  while (done < entries.length && draft.archive.eventsRead < ARCHIVED_EVENTS_PER_STEP) await edit(entries[done++]);
  return done;
}
