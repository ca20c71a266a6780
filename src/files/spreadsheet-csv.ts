import { stringify } from 'csv-stringify/sync';

const NEGATIVE_NUMBER = /^-\d[\d.,]*$/;
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Lines of CSV in which no cell runs as a formula: one that would gets a leading apostrophe. */
export function spreadsheetCsv(rows: (string | number | null)[][]): string {
  return stringify(rows, {
    cast: { string: (text) => (needsGuard(text) ? `'${text}` : text) },
    // Spreadsheets in many countries split on semicolons, which would start a new cell inside an unquoted one.
    quoted_match: /[;\t\r]/,
  });
}

/** A cell's text as it was before `spreadsheetCsv` guarded it. */
export function unguarded(text: string): string {
  return text.startsWith("'") && needsGuard(text) ? text.slice(1) : text;
}

/** Text that only looks guarded is guarded too, so that it can be told apart. */
function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return FORMULA.test(bare) && !NEGATIVE_NUMBER.test(bare);
}
