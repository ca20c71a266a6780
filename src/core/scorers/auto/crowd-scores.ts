import type { Graph } from '../../graph/graph.js';
import { PAUSE, type Scratch, type Work } from '../../graph/work.js';
import { explainEach, type Scores, type Term } from '../scorer.js';

/** What the most popular item gets, where the hottest gets 1. */
const POPULAR_SAY = 0.8;
/** Activity this many half-lives behind the hottest item's is nothing beside one user. */
const FORGOTTEN = 24;

/** TRENDING plus POPULAR, each as a share of its best: a quiet week says little, and all time is slow to change. */
export function* crowdScores(graph: Graph, scratch: Scratch): Work<Scores> {
  yield PAUSE;
  const values = scratch.dense(graph.items);
  const { hottest, perUser } = fill(graph, values);
  const termsOf = (item: number): Term[] => {
    const recent = { source: 'TRENDING', contribution: trendOf(graph.heat[item], hottest) } as const;
    const lasting = { source: 'POPULAR', contribution: perUser * graph.items.degree[item] } as const;
    if (recent.contribution === 0) return [lasting];
    return recent.contribution > lasting.contribution ? [recent, lasting] : [lasting, recent];
  };
  return {
    candidates: graph.items.all,
    values,
    exact: true,
    sourceOf: (item) => termsOf(item)[0].source,
    explain: explainEach(termsOf),
  };
}

function fill({ heat, items }: Graph, values: Float64Array): { hottest: number; perUser: number } {
  const { degree } = items;
  const count = items.ids.length;
  let hottest = Number.NEGATIVE_INFINITY;
  let most = 1;
  for (let item = 0; item < count; item++) {
    if (heat[item] > hottest) hottest = heat[item];
    if (degree[item] > most) most = degree[item];
  }
  const perUser = POPULAR_SAY / most;
  for (let item = 0; item < count; item++) values[item] = trendOf(heat[item], hottest) + perUser * degree[item];
  return { hottest, perUser };
}

function trendOf(heat: number, hottest: number): number {
  return heat > hottest - FORGOTTEN ? Math.exp(Math.LN2 * (heat - hottest)) : 0;
}
