import type { Graph } from './graph.js';
import type { Nodes } from './nodes.js';

/**
 * Decides which rows one scorer may read. Rows are charged from degrees, cached or not, and ties fall by id,
 * so the choice depends on the graph alone. A graph that fits the budget is read freely.
 */
export class EdgeBudget {
  /** False once a row has been refused. */
  exact = true;
  left: number;

  constructor(private readonly graph: Graph) {
    const { edgeBudget } = graph.limits;
    this.left = graph.edges <= edgeBudget ? Number.POSITIVE_INFINITY : edgeBudget;
  }

  /** The items whose users may be read, spending up to `share` of what is left from the rarest item to the commonest. */
  expandItems(items: Int32Array, share = 1): Int32Array {
    const { degree } = this.graph.items;
    const { hubDegree } = this.graph.limits;
    const kept = items.filter((item) => degree[item] <= hubDegree);
    if (kept.length < items.length) this.exact = false;
    return this.cheapest(kept, degree, this.graph.items, share);
  }

  /** The nodes that `share` of what is left pays for, from the cheapest on, in no particular order. */
  cheapest(nodes: Int32Array, cost: ArrayLike<number>, { ids }: Nodes, share = 1): Int32Array {
    if (this.left === Number.POSITIVE_INFINITY) return nodes;
    const allowance = this.left * share;
    const total = nodes.reduce((sum, node) => sum + cost[node], 0);
    if (total <= allowance) {
      this.left -= total;
      return nodes;
    }
    this.exact = false;
    const costs = Float64Array.from(nodes, (node) => cost[node]).sort();
    let count = 0;
    let spent = 0;
    while (spent + costs[count] <= allowance) spent += costs[count++];
    this.left -= spent;
    const cheaper = nodes.filter((node) => cost[node] < costs[count]);
    const tied = [...nodes.filter((node) => cost[node] === costs[count])].sort((a, b) => (ids[a] < ids[b] ? -1 : 1));
    return Int32Array.from([...cheaper, ...tied.slice(0, count - cheaper.length)]);
  }

  /** The users, given most wanted first, whose items may be read. One too large is passed over. */
  expandUsers(users: Int32Array): Int32Array {
    return users.filter((user) => this.spend(this.graph.users.degree[user]));
  }

  spend(edges: number): boolean {
    const affordable = edges <= this.left;
    if (affordable) this.left -= edges;
    else this.exact = false;
    return affordable;
  }
}
