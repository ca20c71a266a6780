import { checkLength, checkText } from '../input/checks.js';
import { LIMITS } from '../input/limits.js';

export const NO_MATCH = -1;

/** 2 for the whole id or title, 1 where every word starts a word of it, 0 for any other match. */
export type Search = (id: string, title?: string | null) => number;

/** Finds ids and titles that hold every word of `text`, in any order, whatever their case and accents. */
export function searchFor(text: string | null | undefined): Search {
  checkText('search', text ?? '', LIMITS.titleLength);
  const whole = fold(text ?? '').trim();
  if (whole === '') return () => 0;
  const words = whole.split(/\s+/);
  checkLength('search', words, LIMITS.filterTerms);
  const grade = (name: string) => {
    const folded = fold(name);
    if (!words.every((word) => folded.includes(word))) return NO_MATCH;
    if (folded === whole) return 2;
    return words.every((word) => startsWord(folded, word)) ? 1 : 0;
  };
  return (id, title) => Math.max(grade(id), title ? grade(title) : NO_MATCH);
}

const BEYOND_ASCII = /[^ -~]/;
const LETTER = /[\p{L}\p{N}]/u;

function fold(text: string): string {
  const lower = text.toLowerCase();
  // Normalizing is the dear part, and most names have no need of it.
  return BEYOND_ASCII.test(lower) ? lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : lower;
}

function startsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (at === 0 || !LETTER.test(text[at - 1])) return true;
  }
  return false;
}
