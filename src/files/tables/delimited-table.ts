import { refusal } from '../refusal.js';
import { findSeparator } from './find-separator.js';
import { type Dialect, splitRecords } from './split-records.js';
import type { ReadText, Row, Table, TableOptions } from './table.js';
import { wholeLines } from './whole-lines.js';

const SAMPLE_LINES = 200;
const MAX_QUOTED_LENGTH = 1_000_000;
/** Each one costs a second reading of the text after it. */
const MAX_STRAY_QUOTES = 50;
const STRAY_QUOTE = 'a quotation mark that is never closed (--no-quotes reads them as text)';
const FORMATS: Record<string, string> = { ',': 'CSV', '\t': 'TSV', ' ': 'text separated by spaces' };

export function delimitedTable(
  readText: ReadText,
  head: string,
  { separator: given, quotes = true }: TableOptions,
): Table {
  const separator = given ?? findSeparator(`${head.split(/\r\n?|\n/, SAMPLE_LINES).join('\n')}\n`, quotes);
  return {
    format: FORMATS[separator] ?? `text separated by "${separator}"`,
    unit: 'line',
    separator,
    async *batches(onFraction) {
      const cutter = new RowCutter({ separator, quotes });
      for await (const block of wholeLines(readText(onFraction))) yield cutter.cut(block, false);
      yield cutter.cut('', true);
    },
  };
}

/** Numbers the rows, and keeps a stray quotation mark from swallowing the lines after it. */
class RowCutter {
  #pending = '';
  #line = 1;
  #strayQuotes = 0;

  constructor(readonly dialect: Dialect) {}

  cut(block: string, last: boolean): Row[] {
    const rows: Row[] = [];
    this.#pending += block;
    while (this.#pending !== '') {
      const stray = this.#takeRecords(rows);
      if (this.#pending === '' || (!stray && !last && this.#pending.length < MAX_QUOTED_LENGTH)) break;
      if (++this.#strayQuotes > MAX_STRAY_QUOTES) {
        throw refusal(`Line ${this.#line}, like ${MAX_STRAY_QUOTES} before it, has ${STRAY_QUOTE}.`);
      }
      const end = this.#pending.indexOf('\n');
      rows.push({ line: this.#line++, cells: [this.#pending.slice(0, end)], fault: STRAY_QUOTE });
      this.#pending = this.#pending.slice(end + 1);
    }
    return rows;
  }

  /** Moves the sound records out of the pending text. True if it stopped at one that is certainly unsound. */
  #takeRecords(rows: Row[]): boolean {
    const records = splitRecords(this.#pending, this.dialect);
    if (!this.#pending.includes('"')) {
      for (const cells of records) rows.push({ line: this.#line++, cells });
      this.#pending = '';
      return false;
    }
    const lines = this.#pending.split('\n');
    let taken = 0;
    let stray = false;
    for (const cells of records) {
      const broken = cells.filter((cell) => cell.includes('\n'));
      // The parser gives a cell its opening mark back when the closing one is in the middle of other text.
      stray = broken.some((cell) => cell.startsWith('"')) && !lines[taken].includes('"""');
      if (stray) break;
      rows.push({ line: this.#line + taken, cells });
      taken += broken.reduce((count, cell) => count + cell.split('\n').length - 1, 1);
    }
    this.#line += taken;
    this.#pending = lines.slice(taken).join('\n');
    return stray;
  }
}
