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

const neighbors = (usual: number, max: number): Setting => {
  return { name: 'k', label: 'Neighbours', control: 'slider', min: 1, max, step: 1, usual };
};
const DAMP_POPULAR: Setting = { name: 'dampPopular', label: 'Damp the popular', control: 'switch' };

export const ALGORITHMS: Readonly<Record<Algorithm, { summary: string; settings: readonly Setting[] }>> = {
  AUTO: { summary: 'The default blend', settings: [neighbors(250, 1000)] },
  RIDGE: { summary: 'Similar users, fitted', settings: [neighbors(250, 1000)] },
  PERSONAL_RANK: {
    summary: 'A random walk',
    settings: [
      { name: 'alpha', label: 'Chance to walk on', control: 'slider', min: 0.05, max: 0.99, step: 0.01, usual: 0.85 },
      {
        name: 'popularityPenalty',
        label: 'Popularity penalty',
        control: 'slider',
        min: 0,
        max: 1.5,
        step: 0.05,
        usual: 0,
      },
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
