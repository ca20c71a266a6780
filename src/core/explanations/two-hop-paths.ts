import type { Graph } from '../graph/graph.js';
import type { Rows } from '../graph/rows.js';
import { need, PAUSE, type Scratch, type Work } from '../graph/work.js';
import { outranks, topK } from '../ranking/top-k.js';
import type { Algorithm, Term } from '../scorers/scorer.js';

/**
 * A score that is a sum over paths (history item j, user v, item i), each worth
 * `historyFactors[j] × r(v,j) × userFactors[v] × r(v,i) × itemFactor(i)`.
 */
export interface TwoHopSum {
  readonly source: Algorithm;
  readonly history: Int32Array;
  /** Parallel to `history`. */
  readonly historyFactors: ArrayLike<number>;
  readonly users: Int32Array;
  /** Parallel to `users`. */
  readonly userFactors: ArrayLike<number>;
  /** Replaces r(v,i), given v's place in `users`, the edge's position in the columns, and i's place among the items. */
  readonly lastHop?: (index: number, position: number, place: number) => number;
  readonly itemFactor?: (item: number) => number;
  /** Leave out r(v,j). */
  readonly unweighted?: boolean;
  /** Scale each user's `historyFactors[j] × r(v,j)` to sum to 1, so that they split that user's term among them. */
  readonly split?: boolean;
}

/** Items are explained in groups, so that a group's table of sums has no more cells than this. */
const CELLS = 2 ** 18;
const EDGES_BETWEEN_PAUSES = 50_000;

/** Groups each item's paths by history item, and names the user on the strongest path of each group. */
export function* twoHopTerms(
  graph: Graph,
  scratch: Scratch,
  sum: TwoHopSum,
  items: Int32Array,
  count: number,
): Work<Term[][]> {
  yield* need(graph.itemsOfUser, sum.users);
  const { history, users, source } = sum;
  const [inHistory, inGroup] = [scratch.over(graph.items), scratch.over(graph.items)];
  for (let index = 0; index < history.length; index++) inHistory.set(history[index], index + 1);
  const ids = Array.from(history, (item) => graph.items.ids[item]);
  const indexes = history.map((_, index) => index);
  const groupSize = Math.ceil(CELLS / (history.length + 1));
  const terms: Term[][] = [];

  for (let first = 0; first < items.length; first += groupSize) {
    const group = items.subarray(first, first + groupSize);
    inGroup.clear();
    for (const [place, item] of group.entries()) inGroup.set(item, place + 1);
    const table = new PathTable(graph.itemsOfUser, sum, inHistory.values, inGroup.values, first, group.length);
    for (let index = 0, edges = 0; index < users.length; index++) {
      edges += table.addPathsThrough(index);
      if (edges < EDGES_BETWEEN_PAUSES) continue;
      edges = 0;
      yield PAUSE;
    }
    for (const [place, item] of group.entries()) {
      const factor = sum.itemFactor?.(item) ?? 1;
      const totals = table.totals.subarray(place * history.length, (place + 1) * history.length);
      const found: Term[] = [];
      for (const index of topK(indexes, totals, ids, count)) {
        const user = table.strongestUser(place, history[index], graph.users.ids);
        found.push({ source, contribution: totals[index] * factor, from: history[index], user });
        if (found.length % 8 === 0) yield PAUSE;
      }
      terms.push(found);
      yield PAUSE;
    }
  }
  return terms;
}

/** The sums of the paths from each history item to each item of a group. */
class PathTable {
  /** A row for each item of the group, a column for each history item. */
  readonly totals: Float64Array;
  /** For each item of the group, the users who lead to it, and what a unit of their share is worth. */
  readonly #leads: { users: number[]; worth: number[] }[];
  readonly #shared: Int32Array;
  readonly #shares: Float64Array;

  /** `inHistory` and `inGroup` hold, by item, its position plus one. */
  constructor(
    private readonly rows: Rows,
    private readonly sum: TwoHopSum,
    private readonly inHistory: Float64Array,
    private readonly inGroup: Float64Array,
    private readonly firstPlace: number,
    size: number,
  ) {
    this.totals = new Float64Array(size * sum.history.length);
    this.#leads = Array.from({ length: size }, () => ({ users: [], worth: [] }));
    this.#shared = new Int32Array(sum.history.length + 1);
    this.#shares = new Float64Array(sum.history.length);
  }

  /** Returns how much work that was, in edges. */
  addPathsThrough(index: number): number {
    const { sum, inHistory, inGroup, totals } = this;
    const { starts, lengths, targets, weights } = this.rows;
    const [shared, shares] = [this.#shared, this.#shares];
    const user = sum.users[index];
    const ends: number[] = [];
    let count = 0;
    for (let at = starts[user], end = at + lengths[user]; at < end; at++) {
      shared[count] = at;
      count += +(inHistory[targets[at]] !== 0);
      if (inGroup[targets[at]] !== 0) ends.push(at);
    }
    if (ends.length === 0) return lengths[user];

    let total = 0;
    for (let next = 0; next < count; next++) {
      const at = shared[next];
      shared[next] = inHistory[targets[at]] - 1;
      shares[next] = sum.historyFactors[shared[next]] * (sum.unweighted ? 1 : weights[at]);
      total += shares[next];
    }
    for (const at of total > 0 ? ends : []) {
      const place = (inGroup[targets[at]] - 1) | 0;
      const lastHop = sum.lastHop?.(index, at, this.firstPlace + place) ?? weights[at];
      const worth = (lastHop * sum.userFactors[index]) / (sum.split ? total : 1);
      const row = place * sum.history.length;
      for (let next = 0; next < count; next++) totals[row + shared[next]] += worth * shares[next];
      this.#leads[place].users.push(user);
      this.#leads[place].worth.push(worth);
    }
    return lengths[user] + ends.length * count;
  }

  strongestUser(place: number, from: number, ids: readonly string[]): number | undefined {
    const { users, worth } = this.#leads[place];
    let best: number | undefined;
    let most = 0;
    for (let index = 0; index < users.length; index++) {
      const weight = this.rows.weightOf(users[index], from);
      const value = worth[index] * (this.sum.unweighted ? Math.sign(weight) : weight);
      if (value <= 0.99 * most) continue;
      if (best !== undefined && !outranks(value, ids[users[index]], most, ids[best])) continue;
      [best, most] = [users[index], value];
    }
    return best;
  }
}
