import { Rejection } from '../cells/rejection.js';
import { holdsNumber, namesIn } from '../columns/find-header.js';
import type { Layout } from '../columns/find-layout.js';
import { isBlank, type Row, type Table, textOf } from '../tables/table.js';

const RULE = /^(:?-{3,}:?|```|\(\d+ rows\))?$/;
const TOTAL = /^(grand )?totals?:?$/i;

/** Tells a table's data from what surrounds it. */
export class RowScreen {
  /** Titles and the like above the header. */
  titles = 0;
  readonly #firstNamed: number;

  constructor(
    readonly table: Table,
    readonly layout: Layout,
  ) {
    this.#firstNamed = layout.names.findIndex((name) => name !== '');
  }

  /** False for a row that is not data and does not count as read. Throws a Rejection for one that counts. */
  admits(row: Row, last: boolean): boolean {
    const { line, cells, fault } = row;
    const { names, headerLine } = this.layout;
    if (line <= headerLine) {
      if (line === headerLine || cells.every(isBlank)) return false;
      if (namesIn(row).length === names.length && holdsNumber(row)) throw new Rejection('above the header');
      this.titles++;
      return false;
    }
    if (fault) throw new Rejection(fault);
    if (this.table.keys) return true;
    if (cells.every(isBlank)) return false;
    if ((last || line === headerLine + 1) && cells.every((cell) => RULE.test(textOf(cell)))) return false;
    if (last && TOTAL.test(textOf(cells[0]))) throw new Rejection('a row of totals');
    if (cells.length !== names.length) this.#checkWidth(row);
    // Files that were joined end to end repeat their header.
    const repeats = headerLine > 0 && textOf(cells[this.#firstNamed]) === names[this.#firstNamed];
    if (repeats && names.every((name, column) => textOf(cells[column]) === name))
      throw new Rejection('the header again');
    return true;
  }

  /** A separator too many or too few shifts every cell after it into the wrong column. */
  #checkWidth({ cells }: Row): void {
    if (this.table.separator === undefined) return;
    const width = this.layout.names.length;
    if (cells.length < width) throw new Rejection(`fewer cells than the ${width} columns`);
    if (cells.length > this.layout.width || !cells.slice(width).every(isBlank))
      throw new Rejection(`more cells than the ${width} columns`);
  }
}
