import type { Accumulator } from '../graph/accumulator.js';
import { EdgeBudget } from '../graph/edge-budget.js';
import type { Graph } from '../graph/graph.js';
import { dot, scatter, sharedTargets } from '../graph/row-math.js';
import { PAUSE } from '../graph/work.js';
import { outranks, topK } from '../ranking/top-k.js';
import type { Explainer, Scorer, Term } from './scorer.js';
import type { History } from './start.js';

/** The cosine between an item's TF-IDF tag vector and the history's: its items' unit vectors, summed by weight. */
export const content: Scorer<Record<never, never>> = {
  defaults: {},

  *score(graph, scratch, { history }) {
    const { catalog } = graph;
    const { idf, inverseNorm } = catalog.statistics;
    const profile = scratch.over(catalog.tags);
    for (const [index, item] of history.items.entries()) {
      if (inverseNorm[item] > 0) scatter(catalog.tagsOfItem, item, history.weights[index] * inverseNorm[item], profile);
    }
    const length = Math.sqrt(profile.nodes.reduce((sum, tag) => sum + (profile.values[tag] * idf[tag]) ** 2, 0));

    const budget = new EdgeBudget(graph);
    const scores = scratch.over(graph.items);
    const tags = budget.cheapest(profile.nodes.slice(), catalog.itemsOfTag.lengths, catalog.tags);
    for (const tag of tags) scatter(catalog.itemsOfTag, tag, (profile.values[tag] * idf[tag] ** 2) / length, scores);
    scaleBy(scores, inverseNorm);
    yield PAUSE;
    const untagged = history.items.length > 0 && profile.size === 0;
    return {
      candidates: scores.nodes,
      values: scores.values,
      exact: budget.exact,
      note: untagged ? 'CONTENT needs tags, and no item in the history has any.' : undefined,
      sourceOf: () => 'CONTENT',
      explain: explainContent(graph, history, tags, length),
    };
  },
};

function scaleBy({ values, touched, size }: Accumulator, factors: Float64Array): void {
  for (let index = 0; index < size; index++) values[touched[index]] *= factors[touched[index]];
}

/** One term for each history item, through the tag that gives the most. */
function explainContent(graph: Graph, history: History, usedTags: Int32Array, profileLength: number): Explainer {
  return function* (scratch, items, count) {
    const { catalog } = graph;
    const { tagsOfItem } = catalog;
    const used = new Set(usedTags);
    const [vector, parts] = [scratch.over(catalog.tags), scratch.over(graph.items)];
    const terms: Term[][] = [];
    for (const item of items) {
      const { idf, inverseNorm } = catalog.statistics;
      vector.clear();
      for (const tag of tagsOfItem.targetsOf(item)) {
        if (used.has(tag)) vector.set(tag, tagsOfItem.weightOf(item, tag) * idf[tag] ** 2 * inverseNorm[item]);
      }
      history.items.forEach((from, index) => {
        parts.set(
          from,
          (history.weights[index] * inverseNorm[from] * dot(tagsOfItem, from, vector.values)) / profileLength,
        );
      });
      const strongestTag = (from: number) => {
        const worth = (tag: number) => tagsOfItem.weightOf(from, tag) * vector.values[tag];
        return sharedTargets(tagsOfItem, from, item).reduce((best, tag) =>
          outranks(worth(tag), catalog.tags.ids[tag], worth(best), catalog.tags.ids[best]) ? tag : best,
        );
      };
      const best = topK(history.items, parts.values, graph.items.ids, count);
      terms.push(
        Array.from(best, (from) => ({
          source: 'CONTENT',
          contribution: parts.values[from],
          from,
          tag: strongestTag(from),
        })),
      );
      yield PAUSE;
    }
    return terms;
  };
}
