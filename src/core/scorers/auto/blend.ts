import type { Graph } from '../../graph/graph.js';
import type { Scratch } from '../../graph/work.js';
import { outranks } from '../../ranking/top-k.js';
import type { Scores, Term } from '../scorer.js';

export interface Part {
  readonly scores: Scores;
  /** What the item's score is multiplied by. Explanations ask again later, so it must not read scratch space. */
  weightOf(item: number): number;
}

/** The weighted sum of several scorers' scores. An item's source is the part that gives it most. */
export function blend(graph: Graph, scratch: Scratch, parts: readonly Part[]): Scores {
  const sums = scratch.over(graph.items);
  for (const { scores, weightOf } of parts) {
    const { candidates, values } = scores;
    for (let index = 0; index < candidates.length; index++) {
      const item = candidates[index];
      if (values[item] !== 0) sums.add(item, values[item] * weightOf(item));
    }
  }
  const explainers = parts.map(({ scores, weightOf }) => ({ explain: scores.explain, weightOf }));
  return {
    candidates: sums.nodes,
    values: sums.values,
    exact: parts.every(({ scores }) => scores.exact),
    sourceOf(item) {
      const given = ({ scores, weightOf }: Part) => scores.values[item] * weightOf(item);
      const leader = parts.reduce((best, part) => (outranks(given(part), '', given(best), '') ? part : best));
      return leader.scores.sourceOf(item);
    },
    *explain(scratch, items, count) {
      const terms = Array.from(items, (): Term[] => []);
      for (const { explain, weightOf } of explainers) {
        for (const [index, found] of (yield* explain(scratch, items, count)).entries()) {
          const weight = weightOf(items[index]);
          if (weight === 0) continue;
          for (const term of found) terms[index].push({ ...term, contribution: term.contribution * weight });
        }
      }
      const order = (a: Term, b: Term) =>
        +outranks(b.contribution, '', a.contribution, '') - +outranks(a.contribution, '', b.contribution, '');
      return terms.map((found) => found.sort(order).slice(0, count));
    },
  };
}
