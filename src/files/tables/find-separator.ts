import { splitRecords } from './split-records.js';

/** In order of preference: commas and pipes also turn up inside cells. */
const SEPARATORS = ['\t', '::', ';', ',', '|'];

/** The separator that cuts the most lines of the sample into the same number of cells. */
export function findSeparator(sample: string, quotes: boolean): string {
  const scores = SEPARATORS.map((separator) => evenRows(sample, separator, quotes));
  const best = Math.max(...scores);
  // Any text has spaces, so they must win by far.
  if (evenRows(sample, ' ', quotes) > 2 * best) return ' ';
  return best === 0 ? ',' : SEPARATORS[scores.indexOf(best)];
}

function evenRows(sample: string, separator: string, quotes: boolean): number {
  const rowsByWidth = new Map<number, number>();
  for (const { length } of splitRecords(sample, { separator, quotes })) {
    if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
  }
  return Math.max(0, ...rowsByWidth.values());
}
