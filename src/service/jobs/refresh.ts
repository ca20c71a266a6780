import { Draft } from '../draft.js';
import type { Store } from '../store.js';
import type { Refresh } from './agenda.js';
import { recounting } from './recount.js';
import type { Step } from './step.js';

/** Mends every user and then every item, and counts what needed it. The log cannot say what was edited, so it ends in a reset. */
export async function refresh({ stage, after }: Refresh, store: Store): Promise<Step> {
  if (stage === 'users' && !after) await store.mendIds();
  return async (transaction, size) => {
    const draft = await Draft.open(transaction, {});
    if (stage === 'items') {
      const { last, mended } = await transaction.jobs.mendItems(after?.item ?? '', size);
      if (last === undefined) return { draft, count: mended, extra: { reset: true } };
      return { draft, count: mended, rest: { type: 'refresh', stage, after: { user: '', item: last }, events: 0 } };
    }
    const { last, mended, ...page } = await transaction.jobs.mendUsers(after?.user ?? '', size, draft.settings);
    const events = page.events + (recounting(draft.agenda)?.events ?? 0);
    if (last !== undefined) {
      return { draft, count: mended, rest: { type: 'refresh', stage, after: { user: last, item: '' }, events } };
    }
    await transaction.jobs.writeEventCount(events);
    return { draft, count: mended, rest: { type: 'refresh', stage: 'items', events: 0 } };
  };
}
