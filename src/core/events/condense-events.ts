import { countEvents, oldestFirst, type PairEvent, timeOf } from './event.js';
import { standingEvents } from './fold-events.js';
import type { KindRule, Weighting } from './kinds.js';

/**
 * A few stand-ins that fold as the events do, and go on doing so whatever is added to both,
 * except a retraction that falls among them. The events, oldest first, may hold stand-ins already.
 */
export function condenseEvents(events: readonly PairEvent[], { kinds }: Weighting): PairEvent[] {
  const standIns = kinds.flatMap(({ name: kind, rule }): PairEvent[] => {
    const own = events.filter((event) => event.kind === kind);
    const standing = standingEvents(own, kind) ?? [];
    const retraction = own.findLast(({ retract }) => retract);
    const standsFor = countEvents(own) - countEvents(standing);
    return [
      ...(retraction ? [{ kind, at: retraction.at, retract: true, standsFor }] : []),
      ...condenseStanding(standing, rule),
    ];
  });
  return standIns.sort(oldestFirst);
}

export function isStandIn({ standsFor }: PairEvent): boolean {
  return standsFor !== undefined;
}

function condenseStanding(standing: readonly PairEvent[], rule: KindRule): PairEvent[] {
  switch (rule) {
    case 'COUNT':
      return [
        ...standIn(
          standing.filter(({ at }) => at === undefined),
          (undated) => undated.at(-1)?.value,
        ),
        ...standIn(
          standing.filter(({ at }) => at !== undefined),
          (dated) => sum(dated.filter(isPositive)),
        ),
      ];
    case 'PURCHASE':
      return [
        ...standIn(standing.filter(isPositive), sum),
        ...standIn(
          standing.filter((event) => !isPositive(event)),
          sum,
        ),
      ];
    default:
      return standIn(standing, (all) => all.find((event) => timeOf(event) === timeOf(all[all.length - 1]))?.value);
  }
}

function standIn(events: readonly PairEvent[], value: (all: readonly PairEvent[]) => number | undefined): PairEvent[] {
  const last = events.at(-1);
  return last ? [{ kind: last.kind, value: value(events), at: last.at, standsFor: countEvents(events) }] : [];
}

function isPositive({ value = 1 }: PairEvent): boolean {
  return value > 0;
}

function sum(events: readonly PairEvent[]): number {
  return events.reduce((total, { value = 1 }) => total + value, 0);
}
