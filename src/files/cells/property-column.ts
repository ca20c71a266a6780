import { counted } from '../printable.js';
import { isBlank, type Row, textOf } from '../tables/table.js';
import { cellPlace, columnLabel, type Reading } from './column.js';
import { isDatabaseBlank, isMissing } from './is-missing.js';
import { type NumberOptions, numberReader } from './number-column.js';

const BOOLEAN = /^(true|false)$/i;
/** Postcodes, barcodes and phone numbers, which a number would damage. */
const CODE = /^(0\d|\+|-?\d{16})/;
const FAILED_SUM = /^(#[A-Z/0]+[!?]|-?inf(inity)?)$/i;
const CURRENCY = /^\p{Sc}\s?|\s?\p{Sc}$/u;

/**
 * In a format with types, a property keeps its own. In a delimited file it is a number or a boolean where the whole
 * column is one, and otherwise text. Prices in one currency are numbers. A blank gives undefined.
 */
export function propertyColumn(reading: Reading, column: number, options: NumberOptions) {
  if (reading.table.separator === undefined) {
    const read = ({ cells }: Row) =>
      isBlank(cells[column]) ? undefined : typeof cells[column] === 'string' ? textOf(cells[column]) : cells[column];
    return { read, role: () => 'property' };
  }
  const allNumbers = reading.conventions.unanimous(`numeric ${column}`);
  const allBooleans = reading.conventions.unanimous(`boolean ${column}`);
  // Only a column of numbers can be refused for its decimal mark.
  const conclusions: Reading['conclusions'] = [];
  const readNumber = numberReader({ ...reading, conclusions }, column, options);
  let currency: string | undefined;
  let numbers = 0;
  let others = 0;
  let firstOther = 0;
  reading.conclusions.push(() => {
    if (others === 0) return conclusions[0]();
    if (numbers <= others) return undefined;
    const place = cellPlace(reading, column, firstOther);
    return `${columnLabel(reading.layout, column)} is stored as text: ${counted(others, 'cell')} cannot be a number, first in ${place}.`;
  });

  const read = (row: Row): unknown => {
    const text = textOf(row.cells[column]);
    if (text === '') return undefined;
    if (isMissing(text) || FAILED_SUM.test(text))
      return allNumbers.use() || allBooleans.use() || isDatabaseBlank(text) ? undefined : text;
    const sign = CURRENCY.exec(text)?.[0].trim();
    currency ??= sign;
    const digits = sign !== undefined && sign === currency ? text.replace(CURRENCY, '') : text;
    const number = CODE.test(digits) ? Number.NaN : (readNumber(digits, row.line) ?? Number.NaN);
    if (Number.isFinite(number)) {
      numbers++;
      allBooleans.learn(false);
      return allNumbers.use() ? number : text;
    }
    if (others++ === 0) firstOther = row.line;
    allNumbers.learn(false);
    if (BOOLEAN.test(text)) return allBooleans.use() ? text.toLowerCase() === 'true' : text;
    allBooleans.learn(false);
    return text;
  };
  return { read, role: () => `property (${allNumbers.use() ? 'number' : allBooleans.use() ? 'boolean' : 'text'})` };
}
