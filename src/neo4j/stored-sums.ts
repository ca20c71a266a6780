import type { ItemSums, NodeSums } from '../core/events/node-sums.js';
import { formatActivity } from './activity-text.js';

/** A node's sums as its properties hold them, in the order in which the statements list them. */
export function storedUserSums({ degree, weightSum, weightSquares }: NodeSums): unknown[] {
  return [degree, weightSum, weightSquares];
}

/** Null stands for a property that the item does not have. */
export function storedItemSums({ degree, weightSum, weightSquares, activity, dislikers }: ItemSums): unknown[] {
  return [degree, weightSum, weightSquares, formatActivity(activity), dislikers > 0 ? dislikers : null];
}
