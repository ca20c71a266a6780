import fc from 'fast-check';
import { anyItem, anyUser } from './random-graph.js';

const WEEK = 7 * 86_400_000;
const at = fc.option(
  fc.nat(5).map((weeks) => 1.7e12 + weeks * 7 * WEEK),
  { nil: undefined },
);

/** Every rule, with times that collide often. */
export const anyPairEvent = fc.oneof(
  { weight: 6, arbitrary: fc.record({ kind: fc.constant('view'), at, value: fc.constantFrom(undefined, 0.1, 3) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('rating'), at, value: fc.constantFrom(1, 2.5, 4, 5) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('purchase'), at, value: fc.constantFrom(undefined, 2, -1) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom('like', 'cart', 'impression', 'dislike'), at }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constantFrom('view', 'like', 'dislike'), at, retract: fc.constant(true) }),
  },
);

export const anyEvent = fc
  .tuple(anyUser, anyItem, anyPairEvent)
  .map(([user, item, event]) => ({ user, item, ...event }));
