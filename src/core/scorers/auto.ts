import type { Work } from '../graph/work.js';
import { content } from './content.js';
import { popular } from './popular.js';
import { ridge } from './ridge.js';
import type { Scorer, Scores } from './scorer.js';
import { social } from './social.js';
import { trending } from './trending.js';

/** RIDGE, then SOCIAL and CONTENT, then TRENDING and POPULAR, so that a page is short only when the catalogue is. */
export const auto: Scorer<typeof ridge.defaults> = {
  defaults: ridge.defaults,

  score(graph, scratch, start, settings) {
    return inTurn([
      () => ridge.score(graph, scratch, start, settings),
      () => social.score(graph, scratch, start, {}),
      () => content.score(graph, scratch, start, {}),
      () => trending.score(graph, scratch, start, {}),
      function* () {
        // Items that nobody has touched come last, but they come.
        return { ...(yield* popular.score(graph, scratch, start, {})), minimum: -1 };
      },
    ]);
  },
};

function* inTurn([first, ...rest]: (() => Work<Scores>)[]): Work<Scores> {
  return { ...(yield* first()), note: undefined, fallback: rest.length > 0 ? () => inTurn(rest) : undefined };
}
