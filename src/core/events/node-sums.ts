import type { PairSummary } from './fold-events.js';
import { DISLIKED } from './kinds.js';

/** Totals over a node's positive edges, which scorers need for rows that they never fetch. */
export interface NodeSums {
  degree: number;
  weightSum: number;
  weightSquares: number;
}

export interface ItemSums extends NodeSums {
  /**
   * The sum of 2^(lastAt / half-life) over the item's edges, as `[period, amount, period, amount, …]` in period order.
   * Whole amounts within short periods keep it exact, whatever is added and removed in whatever order.
   */
  activity: number[];
  /** How many of its pairs are DISLIKED. They have no weight, so the other sums leave them out. */
  dislikers: number;
}

const HALF_LIFE = 7 * 86_400_000;
const HALF_LIVES_PER_PERIOD = 16;
const AMOUNT_BITS = 10;

export function emptySums(): ItemSums {
  return { degree: 0, weightSum: 0, weightSquares: 0, activity: [], dislikers: 0 };
}

/** Adds an edge to both its ends' sums, or takes it out again with `sign` -1. */
export function countEdge(user: NodeSums, item: ItemSums, { weight, lastAt, kinds }: PairSummary, sign: 1 | -1): void {
  if (kinds & DISLIKED) item.dislikers += sign;
  if (weight === 0) return;
  countWeight(user, weight, sign);
  countWeight(item, weight, sign);
  if (lastAt !== null) countActivity(item.activity, lastAt, sign);
}

function countWeight(sums: NodeSums, weight: number, sign: number): void {
  sums.degree += sign;
  sums.weightSum += sign * weight;
  sums.weightSquares += sign * weight * weight;
}

function countActivity(activity: number[], at: number, sign: number): void {
  const halfLives = at / HALF_LIFE;
  const period = Math.floor(halfLives / HALF_LIVES_PER_PERIOD);
  let index = 0;
  while (index < activity.length && activity[index] < period) index += 2;
  if (activity[index] !== period) activity.splice(index, 0, period, 0);
  activity[index + 1] += sign * Math.round(2 ** (halfLives - period * HALF_LIVES_PER_PERIOD + AMOUNT_BITS));
  if (activity[index + 1] <= 0) activity.splice(index, 2);
}

/** log2 of the activity: the time, in half-lives since 1970, at which it has faded to one fresh edge's worth. */
export function heatOf(activity: readonly number[]): number | null {
  if (activity.length === 0) return null;
  const latest = activity[activity.length - 2];
  let amount = 0;
  for (let index = 0; index < activity.length; index += 2) {
    amount += activity[index + 1] * 2 ** ((activity[index] - latest) * HALF_LIVES_PER_PERIOD);
  }
  return latest * HALF_LIVES_PER_PERIOD + Math.log2(amount) - AMOUNT_BITS;
}
