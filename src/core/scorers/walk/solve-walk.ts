import type { Graph } from '../../graph/graph.js';
import { need, PAUSE, type Scratch, type Work } from '../../graph/work.js';
import type { Start } from '../start.js';
import { matrixOf, subtractTwoSteps } from './two-steps.js';
import { firstItemMass, type Walk, type WalkSettings } from './walk.js';

/** About 40 ms of passes. A solve that takes longer lets other requests in. */
const EDGES_BEFORE_PAUSING = 30_000_000;
const MAX_PASSES = 500;

/**
 * With z = p / W over items, W being their weight sums, the walk solves (W - α² Rᵀ D⁻¹ R) z = b, which is symmetric
 * and positive definite. Conjugate gradients, preconditioned by W, solve it; the residual is in units of probability,
 * and once it is added to the scores, its L1 norm times α² / (1 - α²) bounds their error.
 * Starting from zero keeps unreachable items at exactly zero.
 */
export function* solveWalk(graph: Graph, scratch: Scratch, start: Start, settings: WalkSettings): Work<Walk> {
  const { alpha, tolerance } = settings;
  yield* need(graph.itemsOfUser, graph.users.all);
  const size = graph.items.ids.length;
  const sums = graph.items.weightSum.slice(0, size);
  const [solution, residual, direction, product] = Array.from({ length: 4 }, () => scratch.dense(graph.items));
  const mass = firstItemMass(graph, start, alpha);
  for (const [index, item] of start.history.items.entries()) residual[item] = (1 - alpha) * mass[index];

  let matrix = matrixOf(graph);
  let own = false;
  let { norm, energy } = advance(sums, 0, solution, residual, direction, product);
  let keep = 0;
  const target = (tolerance * (1 - alpha * alpha)) / (alpha * alpha);
  for (let pass = 0; norm > target && energy > 0 && pass < MAX_PASSES; pass++) {
    if (pass * graph.edges > EDGES_BEFORE_PAUSING) {
      // Writes change rows in place, and the bound holds only if every pass sees one matrix.
      if (!own) matrix = structuredClone(matrix);
      own = true;
      yield PAUSE;
    }
    const length = turn(sums, keep, residual, direction, product);
    const curvature = length - subtractTwoSteps(matrix, alpha * alpha, direction, product);
    if (!(curvature > 0)) break;
    const next = advance(sums, energy / curvature, solution, residual, direction, product);
    keep = next.energy / energy;
    ({ norm, energy } = next);
  }

  const items = scratch.over(graph.items);
  // Adding the residual is one more step of the plain iteration, for nothing.
  for (let item = 0; item < size; item++) {
    const probability = solution[item] * sums[item] + residual[item];
    if (probability > 0) items.set(item, probability);
  }
  return { items, errorBound: (alpha * alpha * norm) / (1 - alpha * alpha), exact: norm <= target };
}

/** Sets the next search direction and the W part of its product, and returns their inner product. */
function turn(
  sums: Float64Array,
  keep: number,
  residual: Float64Array,
  direction: Float64Array,
  product: Float64Array,
): number {
  let length = 0;
  for (let item = 0; item < sums.length; item++) {
    const next = sums[item] > 0 ? residual[item] / sums[item] + keep * direction[item] : 0;
    direction[item] = next;
    product[item] = sums[item] * next;
    length += sums[item] * next * next;
  }
  return length;
}

function advance(
  sums: Float64Array,
  step: number,
  solution: Float64Array,
  residual: Float64Array,
  direction: Float64Array,
  product: Float64Array,
): { norm: number; energy: number } {
  let norm = 0;
  let energy = 0;
  for (let item = 0; item < sums.length; item++) {
    solution[item] += step * direction[item];
    const rest = residual[item] - step * product[item];
    residual[item] = rest;
    if (sums[item] > 0) {
      norm += Math.abs(rest);
      energy += (rest * rest) / sums[item];
    }
  }
  return { norm, energy };
}
