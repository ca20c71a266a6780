import { InvalidArgumentError } from 'commander';
import type { Algorithm } from '../core/scorers/scorer.js';
import { ALGORITHMS } from '../core/scorers/scorers.js';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

export function decimalNumber(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('Expected a number such as 2.5.');
  return Number(text);
}

/** In any case, with - for _. */
export function algorithmName(text: string): Algorithm {
  const algorithm = ALGORITHMS.find((name) => name === text.toUpperCase().replaceAll('-', '_'));
  if (!algorithm) throw new InvalidArgumentError(`Expected one of ${ALGORITHMS.join(', ')}.`);
  return algorithm;
}
