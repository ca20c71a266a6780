import type { Timing } from './measure.js';

export const figure = (value: number) =>
  Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });
export const latency = ({ median, p99 }: Timing) => `${figure(median)} ms, p99 ${figure(p99)}`;
export const rate = (perSecond: number) => `${figure(perSecond)}/s`;

export function heading(text: string): void {
  console.log(`\n### ${text}\n\n| work | Ramble | beside | ratio | target |\n|---|---|---|---|---|`);
}

/** `beside` names the peer, or Ramble's own baseline, with its figure from the same run. */
export function row(
  work: string,
  own: string,
  beside = '',
  ratio?: number,
  target?: { atLeast?: number; atMost?: number },
) {
  const met = target && ratio >= (target.atLeast ?? 0) && ratio <= (target.atMost ?? Number.POSITIVE_INFINITY);
  const goal = target
    ? `${target.atLeast ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`}: ${met ? 'met' : '**missed**'}`
    : '';
  console.log(`| ${work} | ${own} | ${beside} | ${ratio === undefined ? '' : figure(ratio)} | ${goal} |`);
}
