import type { Graph } from '../graph/graph.js';
import { Mean } from './mean.js';
import type { TestCase } from './trial.js';

/** All are fractions of 1, and all but coverage and popularity are means over test users. */
export interface Metrics {
  /** Hits over the length asked for, however short the list came. */
  readonly precision: number;
  readonly recall: number;
  readonly ndcg: number;
  /** The share of the items that some list holds. */
  readonly coverage: number;
  /** The share of the users who have an item, averaged over all the lists' entries. */
  readonly popularity: number;
}

export interface Breakdown {
  readonly ndcgError: number;
  /** Recall in the first 1, 2, … entries. */
  readonly recallByRank: readonly number[];
  /** For users with at least `from` items in the training part, and fewer than the next group's. */
  readonly ndcgByHistory: readonly { from: number; users: number; ndcg: number }[];
}

export const HISTORY_GROUPS = [0, 1, 3, 10, 30, 100, 300];

/** Hits, discounted by the logarithm of their rank, over the most that a list of length `first` could reach. */
export function ndcgOf(list: readonly string[], wanted: ReadonlySet<string>, first: number): number {
  const gain = (rank: number) => 1 / Math.log2(rank + 2);
  let ideal = 0;
  for (let rank = 0; rank < Math.min(first, wanted.size); rank++) ideal += gain(rank);
  return list.reduce((sum, id, rank) => (wanted.has(id) ? sum + gain(rank) : sum), 0) / ideal;
}

/** Judges one algorithm's lists. `graph` holds the training part. */
export class Scorecard {
  readonly #precision = new Mean();
  readonly #ndcg = new Mean();
  readonly #degree = new Mean();
  readonly #byHistory = HISTORY_GROUPS.map(() => new Mean());
  readonly #recallAtRank: Float64Array;
  readonly #shown = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly first: number,
  ) {
    this.#recallAtRank = new Float64Array(first);
  }

  /** Returns the list's NDCG. */
  add({ wanted, history }: TestCase, list: readonly string[]): number {
    const { items } = this.graph;
    let hits = 0;
    list.forEach((id, rank) => {
      this.#shown.add(id);
      this.#degree.add(items.degree[items.find(id)]);
      if (!wanted.has(id)) return;
      hits++;
      this.#recallAtRank[rank] += 1 / wanted.size;
    });
    const ndcg = ndcgOf(list, wanted, this.first);
    this.#precision.add(hits / this.first);
    this.#ndcg.add(ndcg);
    this.#byHistory[HISTORY_GROUPS.findLastIndex((from) => history >= from)].add(ndcg);
    return ndcg;
  }

  get result(): Metrics & Breakdown {
    const { users, items } = this.graph;
    let recall = 0;
    const recallByRank = Array.from(this.#recallAtRank, (sum) => {
      recall += sum / this.#ndcg.count;
      return recall;
    });
    const groups = this.#byHistory.map(({ count, value }, at) => ({
      from: HISTORY_GROUPS[at],
      users: count,
      ndcg: value,
    }));
    return {
      precision: this.#precision.value,
      recall: Math.min(1, recall),
      ndcg: this.#ndcg.value,
      coverage: this.#shown.size / items.size,
      popularity: this.#degree.value / users.size,
      ndcgError: this.#ndcg.error,
      recallByRank,
      ndcgByHistory: groups.filter((group) => group.users > 0),
    };
  }
}
