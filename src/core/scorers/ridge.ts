import { twoHopTerms } from '../explanations/two-hop-paths.js';
import { EdgeBudget } from '../graph/edge-budget.js';
import { dot, scatter } from '../graph/row-math.js';
import { need } from '../graph/work.js';
import { topK } from '../ranking/top-k.js';
import type { Scorer } from './scorer.js';
import { FIRST_HOP_SHARE } from './similar-users.js';

const LAMBDA = 1;
const PASSES = 3;

/**
 * USER_CF with the neighbours' weights fitted: with B(v,i) = r(v,i) / ‖r(v,·)‖ × |N(v)|^0.1 × |N(i)|^-0.25 and
 * x(i) = r(u,i) |N(i)|^-0.05, solve (B Bᵀ + λ I) c = B x over the `k` best users; score(i) = (Bᵀ c)(i) |N(i)|^0.05.
 */
export const ridge: Scorer<{ k: number }> = {
  defaults: { k: 250 },

  *score(graph, scratch, { user, history }, { k }) {
    const budget = new EdgeBudget(graph);
    const itemPower = (item: number, power: number) =>
      graph.items.degree[item] > 0 ? graph.items.degree[item] ** power : 0;
    const rowScale = (other: number) => {
      const degree = graph.users.degree[other];
      return degree > 0 ? degree ** 0.1 / Math.sqrt(graph.users.weightSquares[other]) : 0;
    };
    const target = scratch.over(graph.items);
    for (const [index, item] of history.items.entries())
      target.set(item, history.weights[index] * itemPower(item, -0.3));
    const through = budget.expandItems(history.items, FIRST_HOP_SHARE).filter((item) => target.values[item] > 0);
    yield* need(graph.usersOfItem, through);
    const affinity = scratch.over(graph.users);
    for (const item of through) scatter(graph.usersOfItem, item, target.values[item], affinity);
    for (const other of affinity.nodes) affinity.values[other] *= rowScale(other);
    const users = budget.expandUsers(
      topK(affinity.nodes, affinity.values, graph.users.ids, k, (other) => other !== user),
    );
    yield* need(graph.itemsOfUser, users);

    const scales = Float64Array.from(users, rowScale);
    const scores = scratch.over(graph.items);
    const combine = (coefficients: Float64Array, power: number) => {
      scores.clear();
      users.forEach((other, index) => {
        const { starts, lengths, targets, weights } = graph.itemsOfUser;
        for (let at = starts[other]; at < starts[other] + lengths[other]; at++) {
          scores.add(targets[at], coefficients[index] * scales[index] * weights[at]);
        }
      });
      for (const item of scores.nodes) scores.values[item] *= itemPower(item, power);
    };
    const inner = (a: Float64Array, b: Float64Array) => a.reduce((sum, value, index) => sum + value * b[index], 0);
    let residual = Float64Array.from(users, (other) => affinity.values[other]);
    let direction = residual;
    let fitted = new Float64Array(users.length);
    const floor = inner(residual, residual) * 1e-24;
    for (let pass = 0; pass < PASSES && inner(residual, residual) > floor; pass++) {
      combine(direction, -0.5);
      const product = direction.map(
        (value, at) => LAMBDA * value + scales[at] * dot(graph.itemsOfUser, users[at], scores.values),
      );
      const energy = inner(residual, residual);
      const step = energy / inner(direction, product);
      fitted = fitted.map((value, at) => value + step * direction[at]);
      residual = residual.map((value, at) => value - step * product[at]);
      const keep = inner(residual, residual) / energy;
      direction = direction.map((value, at) => residual[at] + keep * value);
    }
    combine(fitted, -0.2);

    const paths = {
      source: 'RIDGE',
      history: through,
      historyFactors: Float64Array.from(through, (item) => target.values[item]),
      users,
      userFactors: fitted.map((value, at) => value * scales[at]),
      itemFactor: (item: number) => itemPower(item, -0.2),
      split: true,
    } as const;
    return {
      candidates: scores.nodes,
      values: scores.values,
      exact: budget.exact,
      sourceOf: () => 'RIDGE',
      explain: (scratch, items, count) => twoHopTerms(graph, scratch, paths, items, count),
    };
  },
};
