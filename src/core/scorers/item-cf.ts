import type { Accumulator } from '../graph/accumulator.js';
import { cheapestWithin, EdgeBudget, totalOf } from '../graph/edge-budget.js';
import type { Graph } from '../graph/graph.js';
import type { NearestList } from '../graph/nearest-items.js';
import { scatterEvenly, sharedTargets } from '../graph/row-math.js';
import { need, PAUSE, type Scratch, type Work } from '../graph/work.js';
import { outranks } from '../ranking/top-k.js';
import type { Explainer, Scorer, Term } from './scorer.js';

interface ItemCfSettings {
  k: number;
  nearestTo: 'HISTORY' | 'CANDIDATE';
  dampPopular: boolean;
  normalize: boolean;
}

/** The terms of all the sums, as parallel lists. */
interface Votes {
  readonly from: number[];
  readonly to: number[];
  readonly amounts: number[];
}

/**
 * w(i,j) = |N(i) ∩ N(j)| / sqrt(|N(i)| |N(j)|), and score(u,j) = Σ w(i,j) r(u,i) over the history items i
 * that have j among their `k` nearest (HISTORY) or are among the `k` nearest to j (CANDIDATE).
 */
export const itemCf: Scorer<ItemCfSettings> = {
  defaults: { k: 10, nearestTo: 'HISTORY', dampPopular: false, normalize: false },

  *score(graph, scratch, { history }, { k, nearestTo, dampPopular, normalize }) {
    const neighborhood = new Neighborhood(graph, scratch);
    const interest = scratch.over(graph.items).setAll(history.items, history.weights);
    let owners = yield* neighborhood.affordable(history.items);
    if (nearestTo === 'CANDIDATE') owners = yield* neighborhood.affordable(yield* neighborhood.around(owners));

    const scores = scratch.over(graph.items);
    const votes: Votes = { from: [], to: [], amounts: [] };
    const { degree } = graph.items;
    const vote = (owner: number, { items, overlaps }: NearestList) => {
      const cosine = (index: number) => overlaps[index] / Math.sqrt(degree[owner] * degree[items[index]]);
      for (let index = 0; index < Math.min(k, items.length); index++) {
        const from = nearestTo === 'HISTORY' ? owner : items[index];
        const to = nearestTo === 'HISTORY' ? items[index] : owner;
        const amount = (interest.values[from] * cosine(index)) / (normalize ? cosine(0) : 1);
        if (!(amount > 0 && amount < Number.POSITIVE_INFINITY)) continue;
        scores.add(to, amount);
        votes.from.push(from);
        votes.to.push(to);
        votes.amounts.push(amount);
      }
    };

    const spares = [scratch.over(graph.items), scratch.over(graph.items)] as const;
    for (let index = 0; index < owners.length; index++) {
      const known = graph.nearestItems.peek(owners[index], k, dampPopular);
      if (!known) yield* neighborhood.prefetch(owners);
      vote(owners[index], known ?? (yield* graph.nearestItems.get(owners[index], k, dampPopular, spares)));
      if (!known || index % 256 === 255) yield PAUSE;
    }
    return {
      candidates: scores.nodes,
      values: scores.values,
      exact: neighborhood.budget.exact,
      sourceOf: () => 'ITEM_CF',
      explain: explainVotes(graph, votes),
    };
  },
};

/** A user's row is read again for each of their items, so the edges visited have a limit of their own. */
const VISITS_PER_BUDGET = 100;

/** An item's nearest list takes its own row and the rows of all its users. */
class Neighborhood {
  readonly budget: EdgeBudget;
  readonly #paidUsers: Accumulator;
  #prefetched = false;

  constructor(
    private readonly graph: Graph,
    private readonly scratch: Scratch,
  ) {
    this.budget = new EdgeBudget(graph);
    this.#paidUsers = scratch.over(graph.users);
  }

  /** The items whose lists the budget pays for, memoised or not. */
  *affordable(items: Int32Array): Work<Int32Array> {
    const { graph } = this;
    const readable = yield* this.#readable(items);
    const allowance = VISITS_PER_BUDGET * graph.limits.edgeBudget;
    if (readable.length * graph.edges <= allowance) return readable;
    yield* need(graph.usersOfItem, readable);
    const visits = this.scratch.dense(graph.items);
    for (const item of readable) visits[item] = totalOf(graph.usersOfItem.targetsOf(item), graph.users.degree);
    yield PAUSE;
    const chosen = cheapestWithin(readable, visits, graph.items.ids, allowance);
    this.budget.exact &&= chosen === readable;
    return chosen;
  }

  /** Those whose rows it pays for, from the rarest on. */
  *#readable(items: Int32Array): Work<Int32Array> {
    const { graph, budget } = this;
    // Their users' rows are many times longer than the items' own.
    const expanded = budget.expandItems(items, 0.1);
    if (budget.left === Number.POSITIVE_INFINITY) return expanded;
    yield* need(graph.usersOfItem, expanded);
    const { degree, ids } = graph.items;
    const rarestFirst = expanded.toSorted((a, b) => degree[a] - degree[b] || (ids[a] < ids[b] ? -1 : 1));
    return rarestFirst.filter((item) => {
      const unpaid = graph.usersOfItem.targetsOf(item).filter((user) => this.#paidUsers.values[user] === 0);
      if (!budget.spend(totalOf(unpaid, graph.users.degree))) return false;
      for (const user of unpaid) this.#paidUsers.set(user, 1);
      return true;
    });
  }

  /** The items that share a user with one of `items`. */
  *around(items: Int32Array): Work<Int32Array> {
    const reached = this.scratch.over(this.graph.items);
    for (const user of yield* this.#usersOf(items)) scatterEvenly(this.graph.itemsOfUser, user, 1, reached);
    return reached.nodes;
  }

  /** Fetches in two statements what the lists would otherwise ask for one by one. */
  *prefetch(items: Int32Array): Work<void> {
    const { itemsOfUser, usersOfItem } = this.graph;
    if (this.#prefetched || (itemsOfUser.complete && usersOfItem.complete)) return;
    this.#prefetched = true;
    yield* this.#usersOf(items);
  }

  *#usersOf(items: Int32Array): Work<Int32Array> {
    yield* need(this.graph.usersOfItem, items);
    const users = this.scratch.over(this.graph.users);
    for (const item of items) scatterEvenly(this.graph.usersOfItem, item, 1, users);
    yield* need(this.graph.itemsOfUser, users.nodes);
    return users.nodes;
  }
}

function explainVotes(graph: Graph, votes: Votes): Explainer {
  return function* (_scratch, items, count) {
    const { ids, degree } = graph.items;
    const byItem = new Map(Array.from(items, (item) => [item, [] as number[]]));
    for (const [index, to] of votes.to.entries()) byItem.get(to)?.push(index);
    const { from, amounts } = votes;
    const chosen = Array.from(items, (item) =>
      (byItem.get(item) as number[])
        .sort((a, b) => (outranks(amounts[a], ids[from[a]], amounts[b], ids[from[b]]) ? -1 : 1))
        .slice(0, count),
    );
    const expandable = (item: number) => degree[item] <= graph.limits.hubDegree;
    yield* need(graph.usersOfItem, [...items, ...chosen.flat().map((index) => from[index])].filter(expandable));
    const terms: Term[][] = [];
    for (const [position, item] of items.entries()) {
      terms.push(
        chosen[position].map((index) => ({
          source: 'ITEM_CF',
          contribution: amounts[index],
          from: from[index],
          user: expandable(item) && expandable(from[index]) ? strongestWitness(graph, from[index], item) : undefined,
        })),
      );
      yield PAUSE;
    }
    return terms;
  };
}

/** Of the users who have both items, the one with the fewest others: the likeliest path of a walk. */
function strongestWitness({ usersOfItem, users }: Graph, a: number, b: number): number | undefined {
  const { degree, ids } = users;
  let best: number | undefined;
  for (const user of sharedTargets(usersOfItem, a, b)) {
    if (best === undefined || outranks(-degree[user], ids[user], -degree[best], ids[best])) best = user;
  }
  return best;
}
