import { RambleError } from '../../core/errors.js';
import { findLayout, type Layout, sampleRows } from '../columns/find-layout.js';
import type { Role } from '../columns/roles.js';
import { printable } from '../printable.js';
import type { Scratch } from '../scratch.js';
import { openTable } from '../tables/open-table.js';
import { type Source, sourceName, type Table } from '../tables/table.js';
import type { ReadOptions } from './options.js';

export interface OpenFile {
  readonly name: string;
  readonly table: Table;
  readonly options: ReadOptions;
  readonly scratch: Scratch;
  /** Asked again for each reading, because a key of JSON may first appear late in the file. */
  layout(): Layout;
}

/** Reads as far as the columns, which is enough to refuse most unusable files at once. */
export function openFile(
  source: Source,
  roles: readonly Role[],
  options: ReadOptions,
  scratch: Scratch,
): Promise<OpenFile> {
  const name = sourceName(source);
  return naming(name, async () => {
    const table = await openTable(source, options, scratch);
    const sample = await sampleRows(table);
    const layout = () => findLayout(table, sample, roles, options);
    layout();
    return { name, table, options, scratch, layout };
  });
}

/** Starts the message of any refusal with the name of its file. */
export async function naming<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof RambleError ? new RambleError(error.code, `${printable(name)}: ${error.message}`) : error;
  }
}
