import { shareOf } from '../graph/heat.js';
import { PAUSE } from '../graph/work.js';
import { explainEach, type Scorer } from './scorer.js';

/**
 * score(i) = Σ 2^(lastAt / half-life) over the item's edges, as a share of the hottest item's sum.
 * It reads no clock, so it ranks an old data set as it would have when the data was live.
 */
export const trending: Scorer<Record<never, never>> = {
  defaults: {},
  impersonal: true,

  *score(graph, scratch) {
    yield PAUSE;
    const { heat, items } = graph;
    const values = scratch.dense(items);
    const hottest = heat.shares(values);
    return {
      candidates: items.all,
      values,
      exact: true,
      note: Number.isFinite(hottest) ? undefined : 'TRENDING needs events with times.',
      sourceOf: () => 'TRENDING',
      explain: explainEach((item) => [{ source: 'TRENDING', contribution: shareOf(heat.byItem[item], hottest) }]),
    };
  },
};
