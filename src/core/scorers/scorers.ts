import { auto } from './auto.js';
import { content } from './content.js';
import { itemCf } from './item-cf.js';
import { personalRank } from './personal-rank.js';
import { popular } from './popular.js';
import { ridge } from './ridge.js';
import type { Algorithm, Scorer } from './scorer.js';
import { social } from './social.js';
import { trending } from './trending.js';
import { userCf } from './user-cf.js';

export const SCORERS: Readonly<Record<Algorithm, Scorer>> = {
  AUTO: auto,
  RIDGE: ridge,
  PERSONAL_RANK: personalRank,
  USER_CF: userCf,
  ITEM_CF: itemCf,
  SOCIAL: social,
  CONTENT: content,
  TRENDING: trending,
  POPULAR: popular,
};

export const ALGORITHMS = Object.keys(SCORERS) as Algorithm[];
