import type { Algorithm, Tuning } from '../generated/graphql.js';

export type Setting = { readonly name: keyof Tuning; readonly label: string } & (
  | {
      readonly control: 'slider';
      readonly min: number;
      readonly max: number;
      readonly step: number;
      readonly usual: number;
    }
  | { readonly control: 'switch' }
  | { readonly control: 'choice'; readonly choices: readonly string[] }
);

/** `usual` is where the slider rests while the setting is left to the server. */
function slider(name: keyof Tuning, label: string, usual: number, [min, max, step] = [0, 1, 0.01]): Setting {
  return { name, label, control: 'slider', min, max, step, usual };
}

const neighbors = (usual: number, max: number) => slider('k', 'Neighbours', usual, [1, max, 1]);
const penalty = (usual: number) => slider('popularityPenalty', 'Popularity penalty', usual, [0, 1.5, 0.05]);
const DAMP_POPULAR: Setting = { name: 'dampPopular', label: 'Damp the popular', control: 'switch' };

export const ALGORITHMS: Readonly<Record<Algorithm, { summary: string; settings: readonly Setting[] }>> = {
  AUTO: {
    summary: 'The default blend',
    settings: [
      slider('recency', 'Recency', 0.7),
      slider('trend', 'Trend', 0.6),
      penalty(0.4),
      slider('content', 'Say of tags', 1, [0, 10, 0.1]),
      slider('social', 'Say of followed users', 1, [0, 10, 0.1]),
      neighbors(500, 1000),
    ],
  },
  RIDGE: {
    summary: 'Similar users, fitted',
    settings: [neighbors(250, 1000), slider('lambda', 'Shrinkage', 1, [0.1, 10, 0.1])],
  },
  PERSONAL_RANK: {
    summary: 'A random walk',
    settings: [
      slider('alpha', 'Chance to walk on', 0.85, [0.05, 0.99, 0.01]),
      penalty(0),
      { name: 'solver', label: 'Solver', control: 'choice', choices: ['EXACT', 'PUSH'] },
    ],
  },
  USER_CF: { summary: 'What similar users chose', settings: [neighbors(80, 400), DAMP_POPULAR] },
  ITEM_CF: {
    summary: 'Items like the history',
    settings: [
      neighbors(10, 200),
      { name: 'nearestTo', label: 'Nearest to', control: 'choice', choices: ['HISTORY', 'CANDIDATE'] },
      DAMP_POPULAR,
      { name: 'normalize', label: 'Normalize', control: 'switch' },
    ],
  },
  SOCIAL: { summary: 'What followed users chose', settings: [] },
  CONTENT: { summary: 'Items with the same tags', settings: [] },
  TRENDING: { summary: 'By recent activity', settings: [] },
  POPULAR: { summary: 'By number of users', settings: [] },
};

export const ALGORITHM_NAMES = Object.keys(ALGORITHMS) as Algorithm[];
