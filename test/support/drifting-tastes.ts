import { randomInt, randomLcg } from 'd3-random';

const ITEMS = 150;
const STEPS = 24;

/** Each user walks along a ring of items, a step or two an hour, so the next item follows from the latest alone. */
export function driftingTastes(users = 80) {
  const below = (count) => randomInt.source(random)(count)();
  const random = randomLcg(0.4);
  return Array.from({ length: users }, (_, user) => {
    let place = below(ITEMS);
    return Array.from({ length: STEPS }, (_, step) => {
      place += 1 + below(2);
      return { user: `u${user}`, item: `i${place % ITEMS}`, kind: 'view', at: Date.UTC(2024, 0, 1, step) };
    });
  }).flat();
}
