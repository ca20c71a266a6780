import { textOf } from '../tables/table.js';
import { type Column, cellPlace, type Reading } from './column.js';
import { isMissing } from './is-missing.js';

type DecimalMark = 'point' | 'comma';

export interface NumberOptions {
  readonly decimal?: DecimalMark;
}

const WHOLE = /^-?\d+$/;
/** Not for `numberReader`: among an item's properties, (1995) and 2019- are years. */
const ACCOUNTING_NEGATIVE = /^\((\d[^()]*)\)$|^(\d.*)-$/;
const FORMS = {
  point: /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  comma: /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i,
};

/** Gives undefined for a blank and NaN for what is not a number. */
export function numberColumn(reading: Reading, column: number, options: NumberOptions): Column<number | undefined> {
  const read = numberReader(reading, column, options);
  return ({ cells, line }) => {
    const cell = cells[column];
    if (typeof cell === 'number') return cell;
    const text = textOf(cell);
    return read(text.endsWith(')') || text.endsWith('-') ? text.replace(ACCOUNTING_NEGATIVE, '-$1$2') : text, line);
  };
}

/** Reads the column's numbers from text, and learns its decimal mark on the way. */
export function numberReader(reading: Reading, column: number, { decimal }: NumberOptions) {
  const mark = reading.conventions.choice<DecimalMark>(
    `decimal ${column}`,
    'point',
    'Pass --decimal point or --decimal comma.',
  );
  // 1.234 is taken at face value, except among semicolons, which are the sign of a country that writes 1,5.
  let safeToAssume = reading.table.separator !== ';';
  reading.conclusions.push(() => void mark.check(safeToAssume));

  return (written: string, line: number): number | undefined => {
    if (WHOLE.test(written)) return Number(written);
    if (isMissing(written)) return undefined;
    const text = written.normalize('NFKC').replace('−', '-');
    if (decimal) return parse(text, decimal);
    const point = parse(text, 'point');
    const comma = parse(text, 'comma');
    if (Object.is(point, comma)) return point;
    if (Number.isNaN(point) || Number.isNaN(comma)) {
      mark.witness(Number.isNaN(comma) ? 'point' : 'comma');
      return Number.isNaN(comma) ? point : comma;
    }
    safeToAssume &&= !text.includes(',');
    return mark.decide(written, cellPlace(reading, column, line)) === 'point' ? point : comma;
  };
}

function parse(text: string, mark: DecimalMark): number {
  if (!FORMS[mark].test(text)) return Number.NaN;
  return Number(mark === 'point' ? text.replace(/[, '’]/g, '') : text.replace(/[. '’]/g, '').replace(',', '.'));
}
