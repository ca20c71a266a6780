import { checkAcceptedEvent, groupByPair, type UserEvent } from '../core/events/event.js';
import type { Mutation } from './group-commit.js';
import type { WantedPairs } from './transaction.js';

export interface RecordedCounts {
  readonly recorded: number;
  readonly duplicates: number;
}

export type Recording = Mutation<RecordedCounts> & { readonly reads: { readonly pairs: WantedPairs } };

/** By default the events are taken to come from a checked file or an export. */
export function recording(events: readonly UserEvent[], check = checkAcceptedEvent): Recording {
  const grouped = groupByPair(events);
  return {
    size: events.length,
    reads: { pairs: new Map(Array.from(grouped, ([user, items]) => [user, [...items.keys()]])), events: [grouped] },
    apply(draft) {
      // Checked under the lock, against the kinds as they are now.
      for (const [index, event] of events.entries()) check(event, draft.settings, `events[${index}].`);
      const recorded = draft.record(grouped);
      return { recorded, duplicates: events.length - recorded };
    },
  };
}
