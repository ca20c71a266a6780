import { twoHopTerms } from '../explanations/two-hop-paths.js';
import { EdgeBudget } from '../graph/edge-budget.js';
import { scatter } from '../graph/row-math.js';
import { need } from '../graph/work.js';
import type { Scorer } from './scorer.js';
import { findSimilarUsers } from './similar-users.js';

/** score(u,i) = Σ w(u,v) r(v,i) over the `k` most similar users. */
export const userCf: Scorer<{ k: number; dampPopular: boolean }> = {
  defaults: { k: 80, dampPopular: false },

  *score(graph, scratch, start, { k, dampPopular }) {
    const budget = new EdgeBudget(graph);
    const similar = yield* findSimilarUsers(graph, scratch, start, k, dampPopular, budget);
    const affordable = similar.users.map((user) => +budget.spend(graph.users.degree[user]));
    const users = similar.users.filter((_, index) => affordable[index]);
    const userFactors = similar.similarities.filter((_, index) => affordable[index]);
    yield* need(graph.itemsOfUser, users);
    const scores = scratch.over(graph.items);
    for (let index = 0; index < users.length; index++)
      scatter(graph.itemsOfUser, users[index], userFactors[index], scores);

    const paths = { history: similar.through, historyFactors: similar.counts, users, userFactors };
    return {
      candidates: scores.nodes,
      values: scores.values,
      exact: budget.exact,
      sourceOf: () => 'USER_CF',
      explain: (scratch, items, count) =>
        twoHopTerms(graph, scratch, { ...paths, source: 'USER_CF', unweighted: true, split: true }, items, count),
    };
  },
};
