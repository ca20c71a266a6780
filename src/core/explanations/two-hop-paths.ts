import type { Accumulator } from '../graph/accumulator.js';
import type { Graph } from '../graph/graph.js';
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

/** A user's shared history items, each with its part of the paths through that user. */
interface Link {
  readonly items: number[];
  readonly shares: number[];
}

/** Groups each item's paths by history item, and names the user on the strongest path of each group. */
export function* twoHopTerms(
  graph: Graph,
  scratch: Scratch,
  sum: TwoHopSum,
  items: Int32Array,
  count: number,
): Work<Term[][]> {
  yield* need(graph.itemsOfUser, sum.users);
  const factors = scratch.over(graph.items);
  for (const [index, item] of sum.history.entries()) factors.set(item, sum.historyFactors[index]);
  const [totals, strongest, via] = [scratch.over(graph.items), scratch.over(graph.items), scratch.over(graph.items)];
  const links: (Link | undefined)[] = new Array(sum.users.length);
  const { ids } = graph.users;

  const addPaths = (item: number, place: number) => {
    for (let index = 0; index < sum.users.length; index++) {
      const user = sum.users[index];
      const position = graph.itemsOfUser.locate(user, item);
      if (position < 0) continue;
      const weight = sum.lastHop?.(index, position, place) ?? graph.itemsOfUser.weights[position];
      links[index] ??= linkOf(graph, sum, index, factors);
      const { items: shared, shares } = links[index] as Link;
      for (let at = 0; at < shared.length; at++) {
        const from = shared[at];
        const value = shares[at] * weight;
        const first = totals.values[from] === 0;
        totals.add(from, value);
        const best = strongest.values[from];
        if (!first && (value < 0.99 * best || !outranks(value, ids[user], best, ids[via.values[from] - 1]))) continue;
        strongest.set(from, value);
        via.set(from, user + 1);
      }
    }
  };

  const terms: Term[][] = [];
  for (const [place, item] of items.entries()) {
    addPaths(item, place);
    const factor = sum.itemFactor?.(item) ?? 1;
    const best = topK(totals.nodes, totals.values, graph.items.ids, count);
    terms.push(
      Array.from(best, (from) => ({
        source: sum.source,
        contribution: totals.values[from] * factor,
        from,
        user: via.values[from] - 1,
      })),
    );
    for (const accumulator of [totals, strongest, via]) accumulator.clear();
    yield PAUSE;
  }
  return terms;
}

function linkOf({ itemsOfUser }: Graph, sum: TwoHopSum, index: number, { values }: Accumulator): Link {
  const { targets, weights } = itemsOfUser;
  const user = sum.users[index];
  const items: number[] = [];
  const shares: number[] = [];
  let total = 0;
  for (let at = itemsOfUser.starts[user], end = at + itemsOfUser.lengths[user]; at < end; at++) {
    const factor = values[targets[at]];
    if (!(factor > 0)) continue;
    const share = sum.unweighted ? factor : factor * weights[at];
    items.push(targets[at]);
    shares.push(share);
    total += share;
  }
  const scale = sum.userFactors[index] / (sum.split ? total : 1);
  for (let at = 0; at < shares.length; at++) shares[at] *= scale;
  return { items, shares };
}
