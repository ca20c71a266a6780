/** Delimited files hold only text. Other formats keep their types, except that times and huge integers become text. */
export type Cell = string | number | boolean | null | undefined | object;

export const MAX_COLUMNS = 2000;

export interface Row {
  /** From 1: the line on which the row starts or, in a format without lines, its place. */
  readonly line: number;
  readonly cells: readonly Cell[];
  /** Why the row could not be split into cells. Its one cell is then its text. */
  readonly fault?: string;
}

/** Rows that can be read more than once. */
export interface Table {
  readonly format: string;
  /** Set for one of a workbook's tables. */
  readonly sheet?: string;
  readonly unit: 'line' | 'row';
  /** Set for a delimited file, whose cells have no types. */
  readonly separator?: string;
  /** Set where the format itself names the columns. It grows as reading meets new keys. */
  readonly keys?: readonly string[];
  batches(onFraction?: (fraction: number) => void): AsyncIterable<Row[]>;
}

/** Reads a file's text from its start, each time it is called. */
export type ReadText = (onFraction?: (fraction: number) => void) => AsyncIterable<string>;

export interface TableOptions {
  readonly encoding?: string;
  readonly separator?: string;
  /** False reads quotation marks as ordinary text. */
  readonly quotes?: boolean;
  readonly sheet?: string;
}

export interface OpenOptions extends TableOptions {
  /** Paths into JSON's nested objects, such as `user.id`, that are to be columns too. */
  readonly nested: readonly string[];
}

/** A path, `-` for standard input, or records from anywhere else. */
export type Source = string | { readonly name: string; readonly records: AsyncIterable<Record<string, unknown>> };

export function sourceName(source: Source): string {
  if (typeof source !== 'string') return source.name;
  return source === '-' ? 'standard input' : source;
}

export function textOf(cell: Cell): string {
  if (typeof cell === 'string') return unpadded(cell);
  if (cell == null) return '';
  return typeof cell === 'object' ? JSON.stringify(cell) : String(cell);
}

export function isBlank(cell: Cell): boolean {
  return cell == null || (typeof cell === 'string' && unpadded(cell) === '');
}

/** An integer that a float cannot hold may be an id, so it keeps its digits. */
export function numberOrDigits(text: string): number | string {
  const number = Number(text);
  return Number.isSafeInteger(number) || !/^-?\d+$/.test(text) ? number : text;
}

/** Fixed-width exports pad with NUL as well as with spaces. */
function unpadded(cell: string): string {
  const text = cell.trim();
  return text.endsWith('\0') ? text.replaceAll('\0', '').trim() : text;
}
