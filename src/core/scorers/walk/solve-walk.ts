import type { Graph } from '../../graph/graph.js';
import { need, PAUSE, type Scratch, type Work } from '../../graph/work.js';
import type { Start } from '../start.js';
import { firstItemMass, type Walk, type WalkSettings } from './walk.js';

/** The users' rows and the sums that go with them. */
interface Matrix {
  readonly starts: Int32Array;
  readonly lengths: Int32Array;
  readonly graded: Uint8Array;
  readonly targets: Int32Array;
  readonly weights: Float32Array;
  readonly userSums: Float64Array;
}

/** About 40 ms of passes. A solve that takes longer lets other requests in. */
const EDGES_BEFORE_PAUSING = 30_000_000;
const MAX_PASSES = 500;

/**
 * With z = p / W over items, W being their weight sums, the walk solves (W - α² Rᵀ D⁻¹ R) z = b, which is symmetric
 * and positive definite. Conjugate gradients, preconditioned by W, solve it; the residual is in units of probability,
 * and its L1 norm over (1 - α²) bounds the error. Starting from zero keeps unreachable items at exactly zero.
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
  const target = tolerance * (1 - alpha * alpha);
  for (let pass = 0; norm > target && energy > 0 && pass < MAX_PASSES; pass++) {
    if (pass * graph.edges > EDGES_BEFORE_PAUSING) {
      // Writes change rows in place, and the bound holds only if every pass sees one matrix.
      if (!own) matrix = structuredClone(matrix);
      own = true;
      yield PAUSE;
    }
    turn(sums, keep, residual, direction, product);
    const curvature = lengthOf(sums, direction) - subtractTwoSteps(matrix, alpha * alpha, direction, product);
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

function matrixOf({ itemsOfUser, users }: Graph): Matrix {
  const { starts, lengths, graded, targets, weights } = itemsOfUser;
  return { starts, lengths, graded, targets, weights, userSums: users.weightSum.subarray(0, users.ids.length) };
}

/** The next search direction, and the W part of its product. */
function turn(
  sums: Float64Array,
  keep: number,
  residual: Float64Array,
  direction: Float64Array,
  product: Float64Array,
) {
  for (let item = 0; item < sums.length; item++) {
    if (sums[item] > 0) direction[item] = residual[item] / sums[item] + keep * direction[item];
    product[item] = sums[item] * direction[item];
  }
}

function lengthOf(sums: Float64Array, direction: Float64Array): number {
  let length = 0;
  for (let item = 0; item < sums.length; item++) length += sums[item] * direction[item] * direction[item];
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

/** product -= scale × Rᵀ D⁻¹ R x in one loop over the users' rows: gather, then scatter. Returns x's product with that. */
function subtractTwoSteps(matrix: Matrix, scale: number, x: Float64Array, product: Float64Array): number {
  const { starts, lengths, graded, targets, weights, userSums } = matrix;
  let total = 0;
  for (let user = 0; user < userSums.length; user++) {
    const start = starts[user];
    const end = start + lengths[user];
    let sum = 0;
    if (graded[user] === 0) for (let at = start; at < end; at++) sum += x[targets[at]];
    else for (let at = start; at < end; at++) sum += weights[at] * x[targets[at]];
    if (sum === 0 || userSums[user] === 0) continue;
    const amount = (scale * sum) / userSums[user];
    total += amount * sum;
    if (graded[user] === 0) for (let at = start; at < end; at++) product[targets[at]] -= amount;
    else for (let at = start; at < end; at++) product[targets[at]] -= amount * weights[at];
  }
  return total;
}
