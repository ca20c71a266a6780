import { TRENDING_HALF_LIFE_DAYS } from '../../events/node-sums.js';
import type { Accumulator } from '../../graph/accumulator.js';
import type { Graph } from '../../graph/graph.js';

const HALF_LIFE_SECONDS = TRENDING_HALF_LIFE_DAYS * 86_400;
/** Added to both sides of the ratio, so that a few fresh edges are not taken for a trend. */
const PRIOR_EDGES = 5;
/** Activity this many half-lives old is nothing beside the prior. */
const FORGOTTEN = 10;

/** Lifts the candidates that have more recent activity than their degree leads one to expect, and lowers the others. */
export class Momentum {
  #now: number;
  /** Recent activity per edge, over all the candidates. */
  #rate = 0;

  /** `latest` is the time of the latest edge seen. There is no clock, so an old data set ranks as when it was live. */
  constructor(
    private readonly graph: Graph,
    latest: number,
    private readonly strength: number,
  ) {
    this.#now = latest / HALF_LIFE_SECONDS;
  }

  apply({ values, nodes }: Accumulator): void {
    const { heat } = this.graph;
    const { degree } = this.graph.items;
    let now = this.#now;
    for (let index = 0; index < nodes.length; index++) {
      // An item cannot be hotter than if all its edges were made now.
      const earliestNow = heat[nodes[index]] - (32 - Math.clz32(degree[nodes[index]]));
      if (earliestNow > now) now = earliestNow;
    }
    this.#now = now;
    const activities = new Float64Array(nodes.length);
    let activity = 0;
    let edges = 0;
    for (let index = 0; index < nodes.length; index++) {
      activities[index] = activityAt(now, heat[nodes[index]]);
      activity += activities[index];
      edges += degree[nodes[index]];
    }
    this.#rate = activity / Math.max(1, edges);
    for (let index = 0; index < nodes.length; index++) {
      values[nodes[index]] *= this.#factor(activities[index], degree[nodes[index]]);
    }
  }

  /** What `apply` multiplied the item's score by. */
  factorOf(item: number): number {
    return this.#factor(activityAt(this.#now, this.graph.heat[item]), this.graph.items.degree[item]);
  }

  #factor(activity: number, degree: number): number {
    return 1 + this.strength * (Math.sqrt((activity + PRIOR_EDGES) / (this.#rate * degree + PRIOR_EDGES)) - 1);
  }
}

function activityAt(now: number, heat: number): number {
  return heat > now - FORGOTTEN ? Math.exp(Math.LN2 * (heat - now)) : 0;
}
