import { PAUSE } from '../graph/work.js';
import { explainEach, type Scorer } from './scorer.js';

/** score(i) = |N(i)|. */
export const popular: Scorer<Record<never, never>> = {
  defaults: {},
  impersonal: true,

  *score({ items }) {
    yield PAUSE;
    return {
      candidates: items.all,
      values: items.degree,
      exact: true,
      sourceOf: () => 'POPULAR',
      explain: explainEach((item) => [{ source: 'POPULAR', contribution: items.degree[item] }]),
    };
  },
};
