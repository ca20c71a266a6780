import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { refusal } from '../refusal.js';
import { type Cell, numberOrDigits, type Table } from './table.js';

const BATCH_ROWS = 10_000;

/** Reads one row group at a time. */
export async function parquetTable(path: string): Promise<Table> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(refuseDamaged);
  const columns = parquetSchema(metadata).children.map(({ element }) => element);
  const zoned = columns.map(({ logical_type: type, converted_type: older }) =>
    type?.type === 'TIMESTAMP' ? type.isAdjustedToUTC : older !== 'DATE',
  );
  return {
    format: 'Parquet',
    unit: 'row',
    keys: columns.map(({ name }) => name),
    async *batches(onFraction) {
      let line = 0;
      for (const group of metadata.row_groups) {
        const range = { rowStart: line, rowEnd: line + Number(group.num_rows) };
        const records = await parquetReadObjects({ file, metadata, compressors, ...range }).catch(refuseDamaged);
        for (let start = 0; start < records.length; start += BATCH_ROWS) {
          yield records.slice(start, start + BATCH_ROWS).map((record) => ({
            line: ++line,
            cells: columns.map(({ name }, column) => toCell(record[name], zoned[column])),
          }));
          onFraction?.(line / Number(metadata.num_rows));
        }
      }
    },
  };
}

function refuseDamaged(error: Error): never {
  throw refusal(`The Parquet file is truncated or damaged (${error.message}).`);
}

function toCell(value: Cell | bigint, zoned: boolean): Cell {
  if (typeof value === 'bigint') return numberOrDigits(String(value));
  // Dataframes write NaN for a missing number.
  if (typeof value !== 'object' || value === null) return Number.isNaN(value) ? null : value;
  if (value instanceof Date) return value.toJSON()?.slice(0, zoned ? undefined : -1) ?? 'Invalid Date';
  if (Array.isArray(value)) return value.map((inner) => toCell(inner, zoned));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toCell(inner, zoned)]));
}
