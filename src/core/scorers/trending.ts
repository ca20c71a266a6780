import { PAUSE } from '../graph/work.js';
import { explainEach, type Scorer } from './scorer.js';

/** Keeps an item that is decades behind the hottest above zero. */
const LOWEST_EXPONENT = -900;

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
    const hottest = maximum(heat, items.ids.length);
    fade(heat, items.ids.length, hottest, values);
    return {
      candidates: items.all,
      values,
      exact: true,
      note: Number.isFinite(hottest) ? undefined : 'TRENDING needs events with times.',
      sourceOf: () => 'TRENDING',
      explain: explainEach((item) => [{ source: 'TRENDING', contribution: faded(heat[item], hottest) }]),
    };
  },
};

function faded(heat: number, hottest: number): number {
  return Number.isFinite(heat) ? Math.exp(Math.LN2 * Math.max(LOWEST_EXPONENT, heat - hottest)) : 0;
}

function fade(heat: Float64Array, count: number, hottest: number, into: Float64Array): void {
  for (let item = 0; item < count; item++) into[item] = faded(heat[item], hottest);
}

function maximum(values: Float64Array, count: number): number {
  let largest = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < count; index++) if (values[index] > largest) largest = values[index];
  return largest;
}
