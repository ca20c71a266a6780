import { LIMITS } from '../../core/input/limits.js';
import { plainName } from '../columns/plain-name.js';
import { type Cell, textOf } from '../tables/table.js';
import type { Column, Reading } from './column.js';
import { Rejection } from './rejection.js';

export interface TagOptions {
  readonly tagSeparator?: string;
}

const NO_TAG = /^(|\\N|NULL|null|NaN|nan|#?N\/A|\(no \w+ listed\))$/;
const PRINTED_LIST = /^\[(\s*['"].*['"])?\s*\]$/s;
const LIST_ENTRY = /"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?/g;

/**
 * Reads lists as `Action|Comedy`, as arrays, or as Python and JSON print them. A column with a plural name and no
 * pipe anywhere is also split at commas and semicolons. With `single`, a column with a singular name is never split.
 */
export function tagsColumn(
  reading: Reading,
  column: number,
  { tagSeparator }: TagOptions,
  single = false,
): Column<string[]> {
  const plural = plainName(reading.layout.names[column]).endsWith('s');
  const noPipes = reading.conventions.unanimous(`no pipes ${column}`);
  const split = (text: string): string[] => {
    if (tagSeparator !== undefined) return text.split(tagSeparator);
    if (PRINTED_LIST.test(text)) return Array.from(text.matchAll(LIST_ENTRY), listEntry);
    if (single && !plural) return [text];
    if (text.includes('|')) noPipes.learn(false);
    return text.split(plural && /[,;]/.test(text) && noPipes.use() ? /[,;]/ : '|');
  };
  return ({ cells }) => {
    const cell = cells[column];
    const entries: Cell[] = Array.isArray(cell) ? cell : typeof cell === 'string' ? split(cell.trim()) : [cell];
    return entries.map(tagName).filter((name) => !NO_TAG.test(name));
  };
}

export function tagName(entry: Cell): string {
  if (typeof entry === 'object' && entry !== null) {
    if ('name' in entry && typeof entry.name === 'string') return tagName(entry.name);
    throw new Rejection('a tag is a list, or an object without a name');
  }
  const name = textOf(entry).replace(/\s+/g, ' ').normalize();
  if (name.length > LIMITS.idLength) throw new Rejection(`a tag is longer than ${LIMITS.idLength} characters`);
  if (!name.isWellFormed()) throw new Rejection('a tag is not valid Unicode');
  return name;
}

function listEntry([, double, single]: RegExpMatchArray): string {
  return (double ?? single).replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code, character) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : character,
  );
}
