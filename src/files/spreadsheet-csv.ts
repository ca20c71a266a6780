import { stringify } from 'csv-stringify/sync';

const NEGATIVE_NUMBER = /^-\d[\d.,]*$/;
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Lines of CSV in which no cell runs as a formula: one that would gets a leading apostrophe. */
export function spreadsheetCsv(rows: (string | number | null)[][]): string {
  return stringify(rows, {
    cast: { string: (text) => (wouldRun(text) ? `'${text}` : text) },
    // Spreadsheets in many countries split on semicolons, which would start a new cell inside an unquoted one.
    quoted_match: /[;\t\r]/,
  });
}

/** A cell's text as it was before `spreadsheetCsv` guarded it. */
export function unguarded(text: string): string {
  return text.startsWith("'") && wouldRun(text.slice(1)) ? text.slice(1) : text;
}

function wouldRun(text: string): boolean {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text);
}
