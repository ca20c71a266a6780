import type { Accumulator } from '../../graph/accumulator.js';
import type { Graph } from '../../graph/graph.js';
import { inner } from '../../graph/vector-math.js';
import type { Scratch } from '../../graph/work.js';
import type { DegreePower } from './degree-power.js';
import type { NeighborRows } from './neighbor-rows.js';

export interface FitProblem {
  readonly rows: NeighborRows;
  /** By item: t. */
  readonly target: Float64Array;
  /** The diagonal W: how much each item counts when two neighbours are compared. */
  readonly importance: DegreePower;
  /** λ, given the mean of W over the neighbours' edges. */
  lambda(meanImportance: number): number;
  readonly passes: number;
}

export interface Fit {
  /** Parallel to the rows: c. */
  readonly coefficients: Float64Array;
  /** Rᵀ c. */
  readonly sums: Accumulator;
}

/** Past this share of the first residual's energy, a further pass would only amplify rounding errors. */
const SOLVED = 1e-12;

/**
 * Runs conjugate gradients on (R W Rᵀ + λ I) c = R t, from zero, over the rows for which R t is positive.
 * A step's length follows from Rᵀ p alone, and Rᵀ c is the sum of those vectors, so n passes read the rows 2n times.
 */
export function fitNeighbors(graph: Graph, scratch: Scratch, problem: FitProblem): Fit {
  const { rows, passes } = problem;
  const residual = rows.collect(problem.target);
  for (let index = 0; index < residual.length; index++) if (!(residual[index] > 0)) residual[index] = 0;
  const direction = residual.slice();
  const fitted = residual.slice();
  const coefficients = new Float64Array(residual.length);
  const sums = scratch.over(graph.items);
  rows.spreadFirst(direction, sums);
  const items = new ItemSide(sums, graph.items.degree, problem.importance);
  const lambda = problem.lambda(items.meanImportance);

  let energy = inner(residual, residual);
  const solved = energy * SOLVED;
  for (let pass = 1; energy > solved; pass++) {
    const step = energy / (items.weigh() + lambda * inner(direction, direction));
    for (let index = 0; index < direction.length; index++) coefficients[index] += step * direction[index];
    const product = pass < passes ? rows.collect(sums.values) : undefined;
    items.advance(step);
    if (!product) break;
    for (let index = 0; index < direction.length; index++) {
      if (fitted[index] > 0) residual[index] -= step * (product[index] + lambda * direction[index]);
    }
    const before = energy;
    energy = inner(residual, residual);
    const keep = energy / before;
    for (let index = 0; index < direction.length; index++) direction[index] = residual[index] + keep * direction[index];
    rows.spread(direction, sums.values);
  }
  items.finish();
  return { coefficients, sums };
}

/** The solver's vectors over the items that the rows touch. `work` holds Rᵀ p at the start of each pass. */
class ItemSide {
  readonly meanImportance: number;
  readonly #items: Int32Array;
  readonly #work: Float64Array;
  readonly #importance: Float64Array;
  readonly #total: Float64Array;

  constructor({ nodes, values }: Accumulator, degree: Float64Array, power: DegreePower) {
    const importance = new Float64Array(nodes.length);
    let mass = 0;
    let weighted = 0;
    for (let index = 0; index < nodes.length; index++) {
      // A row may show an edge before the item's degree does.
      importance[index] = power.at(degree[nodes[index]] || 1);
      mass += values[nodes[index]];
      weighted += values[nodes[index]] * importance[index];
    }
    this.meanImportance = weighted / mass;
    this.#items = nodes;
    this.#work = values;
    this.#importance = importance;
    this.#total = new Float64Array(nodes.length);
  }

  /** Turns Rᵀ p into W Rᵀ p, and returns their inner product. */
  weigh(): number {
    const items = this.#items;
    const work = this.#work;
    const importance = this.#importance;
    let product = 0;
    for (let index = 0; index < items.length; index++) {
      const value = work[items[index]];
      const weighted = value * importance[index];
      work[items[index]] = weighted;
      product += value * weighted;
    }
    return product;
  }

  /** Adds a step along W Rᵀ p to the total, and clears the way for the next pass. */
  advance(step: number): void {
    const items = this.#items;
    const work = this.#work;
    const total = this.#total;
    for (let index = 0; index < items.length; index++) {
      total[index] += step * work[items[index]];
      work[items[index]] = 0;
    }
  }

  /** Leaves Rᵀ c in the accumulator. */
  finish(): void {
    const items = this.#items;
    const work = this.#work;
    const total = this.#total;
    const importance = this.#importance;
    for (let index = 0; index < items.length; index++) work[items[index]] = total[index] / importance[index];
  }
}
