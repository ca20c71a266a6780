/** AUTO's settings. docs/auto.md says why each default is what it is. */
export const AUTO_DEFAULTS = {
  /** The most neighbours, and the most edges that their rows may hold together. */
  k: 500,
  neighborEdges: 50_000,
  /** Shrinkage, relative to the neighbourhood's own scale and the history's length. */
  lambda: 1.2,
  passes: 3,
  /** Powers of degrees: how much less a common item says, a busy neighbour's extra say, and a candidate's handicap. */
  rarity: 0.33,
  activity: 0.17,
  popularityPenalty: 0.4,
  /** The rest are strengths, and 0 turns one off. */
  grading: 0.5,
  recency: 0.7,
  sessions: 1,
  trend: 0.6,
  social: 1,
  content: 1,
};

export type AutoSettings = Readonly<typeof AUTO_DEFAULTS>;
