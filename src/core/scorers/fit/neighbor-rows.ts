import type { Accumulator } from '../../graph/accumulator.js';
import type { Graph } from '../../graph/graph.js';
import type { Rows } from '../../graph/rows.js';
import type { DegreePower } from './degree-power.js';

/** Where there are this many edges to an item, finding the touched items afterwards is cheaper than noting them. */
const SCAN_COST = 4;

/**
 * The neighbours' rows as a matrix, read in place: the entry for an edge of weight r is `bases[v] + slopes[v] × r`.
 * A request spends most of its time in these loops, which is why they are unrolled and skip weights that are all equal.
 */
export class NeighborRows {
  readonly bases: Float64Array;
  readonly slopes: Float64Array;
  readonly #rows: Rows;
  #edges = 0;

  /** Weights are drawn towards their row's mean until `grading` of their spread is left, then scaled to a root mean square of `size`. */
  constructor(
    graph: Graph,
    readonly users: Int32Array,
    size: DegreePower,
    grading: number,
  ) {
    const { degree, weightSum, weightSquares } = graph.users;
    this.#rows = graph.itemsOfUser;
    this.bases = new Float64Array(users.length);
    this.slopes = new Float64Array(users.length);
    for (let index = 0; index < users.length; index++) {
      const user = users[index];
      if (degree[user] === 0) continue;
      this.#edges += degree[user];
      const mean = weightSum[user] / degree[user];
      const variance = weightSquares[user] / degree[user] - mean * mean;
      const kept = variance > 0 ? grading : 0;
      const scale = size.at(degree[user]) / Math.sqrt(mean * mean + kept * kept * variance);
      this.bases[index] = scale * (1 - kept) * mean;
      this.slopes[index] = scale * kept;
    }
  }

  /** The entry for the edge at `position` in the columns. */
  entry(index: number, position: number): number {
    return this.bases[index] + this.slopes[index] * this.#rows.weights[position];
  }

  /** As `spread`, for coefficients of zero or more, and noting which items it touches. */
  spreadFirst(coefficients: Float64Array, into: Accumulator): void {
    const { starts, lengths, targets, weights } = this.#rows;
    const { values, touched } = into;
    let { size } = into;
    const items = this.#rows.to.ids.length;
    if (items * SCAN_COST < this.#edges) {
      this.spread(coefficients, values);
      for (let item = 0; item < items; item++) if (values[item] !== 0) touched[size++] = item;
      into.size = size;
      return;
    }
    for (let index = 0; index < this.users.length; index++) {
      if (!(coefficients[index] > 0)) continue;
      const base = coefficients[index] * this.bases[index];
      const slope = coefficients[index] * this.slopes[index];
      for (let at = starts[this.users[index]], end = at + lengths[this.users[index]]; at < end; at++) {
        const item = targets[at];
        const before = values[item];
        values[item] = before + base + slope * weights[at];
        touched[size] = item;
        size += +(before === 0);
      }
    }
    into.size = size;
  }

  /** Adds each row, times its coefficient, to a vector over items. */
  spread(coefficients: Float64Array, into: Float64Array): void {
    const { starts, lengths, targets, weights } = this.#rows;
    for (let index = 0; index < this.users.length; index++) {
      if (coefficients[index] === 0) continue;
      const base = coefficients[index] * this.bases[index];
      const slope = coefficients[index] * this.slopes[index];
      let at = starts[this.users[index]];
      const end = at + lengths[this.users[index]];
      if (slope === 0) {
        for (; at < end - 3; at += 4) {
          into[targets[at]] += base;
          into[targets[at + 1]] += base;
          into[targets[at + 2]] += base;
          into[targets[at + 3]] += base;
        }
      }
      for (; at < end - 3; at += 4) {
        into[targets[at]] += base + slope * weights[at];
        into[targets[at + 1]] += base + slope * weights[at + 1];
        into[targets[at + 2]] += base + slope * weights[at + 2];
        into[targets[at + 3]] += base + slope * weights[at + 3];
      }
      for (; at < end; at++) into[targets[at]] += base + slope * weights[at];
    }
  }

  /** Each row's inner product with a vector over items. */
  collect(values: Float64Array): Float64Array {
    const { starts, lengths, targets, weights } = this.#rows;
    const products = new Float64Array(this.users.length);
    for (let index = 0; index < this.users.length; index++) {
      let at = starts[this.users[index]];
      const end = at + lengths[this.users[index]];
      let plain = 0;
      let weighted = 0;
      if (this.slopes[index] === 0) {
        for (; at < end - 3; at += 4) {
          plain += values[targets[at]] + values[targets[at + 1]] + (values[targets[at + 2]] + values[targets[at + 3]]);
        }
      }
      for (; at < end - 3; at += 4) {
        const a = values[targets[at]];
        const b = values[targets[at + 1]];
        const c = values[targets[at + 2]];
        const d = values[targets[at + 3]];
        plain += a + b + (c + d);
        weighted += a * weights[at] + b * weights[at + 1] + (c * weights[at + 2] + d * weights[at + 3]);
      }
      for (; at < end; at++) {
        plain += values[targets[at]];
        weighted += values[targets[at]] * weights[at];
      }
      products[index] = this.bases[index] * plain + this.slopes[index] * weighted;
    }
    return products;
  }
}
