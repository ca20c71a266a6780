import type { Graph } from '../../graph/graph.js';

/** The users' rows R, and their weight sums D. */
export interface Matrix {
  readonly starts: Int32Array;
  readonly lengths: Int32Array;
  readonly graded: Uint8Array;
  readonly targets: Int32Array;
  readonly weights: Float32Array;
  readonly userSums: Float64Array;
}

export function matrixOf({ itemsOfUser, users }: Graph): Matrix {
  const { starts, lengths, graded, targets, weights } = itemsOfUser;
  return { starts, lengths, graded, targets, weights, userSums: users.weightSum.subarray(0, users.ids.length) };
}

/**
 * y -= scale × Rᵀ D⁻¹ R x, in one loop over the users' rows: gather, then scatter. Returns x's inner product with
 * what was subtracted. The exact solver spends nearly all its time here; unrolling makes it 1.7 times as fast.
 */
export function subtractTwoSteps(matrix: Matrix, scale: number, x: Float64Array, y: Float64Array): number {
  const { starts, lengths, graded, targets: to, weights: r, userSums } = matrix;
  let total = 0;
  for (let user = 0; user < userSums.length; user++) {
    const start = starts[user];
    const end = start + lengths[user];
    const even = graded[user] === 0;
    let sum = 0;
    let at = start;
    if (even) {
      for (; at < end - 7; at += 8) {
        sum += x[to[at]] + x[to[at + 1]] + (x[to[at + 2]] + x[to[at + 3]]);
        sum += x[to[at + 4]] + x[to[at + 5]] + (x[to[at + 6]] + x[to[at + 7]]);
      }
      for (; at < end; at++) sum += x[to[at]];
    } else {
      for (; at < end - 3; at += 4) {
        sum += r[at] * x[to[at]] + r[at + 1] * x[to[at + 1]] + (r[at + 2] * x[to[at + 2]] + r[at + 3] * x[to[at + 3]]);
      }
      for (; at < end; at++) sum += r[at] * x[to[at]];
    }
    if (sum === 0 || userSums[user] === 0) continue;
    const amount = (scale * sum) / userSums[user];
    total += amount * sum;
    at = start;
    if (even) {
      for (; at < end - 7; at += 8) {
        y[to[at]] -= amount;
        y[to[at + 1]] -= amount;
        y[to[at + 2]] -= amount;
        y[to[at + 3]] -= amount;
        y[to[at + 4]] -= amount;
        y[to[at + 5]] -= amount;
        y[to[at + 6]] -= amount;
        y[to[at + 7]] -= amount;
      }
      for (; at < end; at++) y[to[at]] -= amount;
    } else {
      for (; at < end - 3; at += 4) {
        y[to[at]] -= amount * r[at];
        y[to[at + 1]] -= amount * r[at + 1];
        y[to[at + 2]] -= amount * r[at + 2];
        y[to[at + 3]] -= amount * r[at + 3];
      }
      for (; at < end; at++) y[to[at]] -= amount * r[at];
    }
  }
  return total;
}
