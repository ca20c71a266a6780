import type { Accumulator } from './accumulator.js';
import type { Rows } from './rows.js';

/** Adds `amount`, which is positive, to every target of the row. */
export function scatterEvenly(rows: Rows, node: number, amount: number, into: Accumulator): void {
  const { targets } = rows;
  const { values, touched } = into;
  let { size } = into;
  for (let at = rows.starts[node], end = at + rows.lengths[node]; at < end; at++) {
    const target = targets[at];
    const before = values[target];
    values[target] = before + amount;
    // Whether a target is new cannot be predicted, so a branch here costs more than the spare store.
    touched[size] = target;
    size += +(before === 0);
  }
  into.size = size;
}

/** Adds the row's weights times `scale`, which is positive. */
export function scatter(rows: Rows, node: number, scale: number, into: Accumulator): void {
  if (rows.graded[node] === 0) {
    scatterEvenly(rows, node, scale, into);
    return;
  }
  const { targets, weights } = rows;
  const { values, touched } = into;
  let { size } = into;
  for (let at = rows.starts[node], end = at + rows.lengths[node]; at < end; at++) {
    const target = targets[at];
    const before = values[target];
    values[target] = before + scale * weights[at];
    touched[size] = target;
    size += +(before === 0);
  }
  into.size = size;
}

/** The sum of the row's weights times the values at its targets. */
export function dot(rows: Rows, node: number, values: Float64Array): number {
  const { targets, weights } = rows;
  let sum = 0;
  for (let at = rows.starts[node], end = at + rows.lengths[node]; at < end; at++) {
    sum += weights[at] * values[targets[at]];
  }
  return sum;
}

/** The targets that two rows of one table share. */
export function sharedTargets(rows: Rows, a: number, b: number): number[] {
  const [short, long] = rows.lengths[a] <= rows.lengths[b] ? [a, b] : [b, a];
  const shared: number[] = [];
  for (let at = rows.starts[short], end = at + rows.lengths[short]; at < end; at++) {
    if (rows.locate(long, rows.targets[at]) >= 0) shared.push(rows.targets[at]);
  }
  return shared;
}
