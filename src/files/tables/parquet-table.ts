import {
  asyncBufferFromFile,
  type ColumnData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { refusal } from '../refusal.js';
import { type Cell, numberOrDigits, type Table } from './table.js';

const BATCH_ROWS = 10_000;
const UNITS_PER_MS = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Reads one row group at a time, as columns: a million rows as objects would take several times the memory. */
export async function parquetTable(path: string): Promise<Table> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(refuseDamaged);
  const columns = parquetSchema(metadata).children.map(({ element }) => element);
  const keys = columns.map(({ name }) => name);
  const readers = columns.map(cellReader);
  return {
    format: 'Parquet',
    unit: 'row',
    keys,
    async *batches(onFraction) {
      let rowStart = 0;
      for (const group of metadata.row_groups) {
        const rowEnd = rowStart + Number(group.num_rows);
        const chunks: ColumnData[] = [];
        const onChunk = (chunk: ColumnData) => chunks.push(chunk);
        await parquetRead({ file, metadata, compressors, rowStart, rowEnd, onChunk }).catch(refuseDamaged);
        for (let start = rowStart; start < rowEnd; start += BATCH_ROWS) {
          const end = Math.min(rowEnd, start + BATCH_ROWS);
          const rows = Array.from({ length: end - start }, (_, row) => ({
            line: start + row + 1,
            cells: Array<Cell>(keys.length),
          }));
          for (const chunk of chunks) {
            const column = keys.indexOf(chunk.columnName);
            for (let row = Math.max(start, chunk.rowStart); row < Math.min(end, chunk.rowEnd); row++) {
              rows[row - start].cells[column] = readers[column](chunk.columnData[row - chunk.rowStart]);
            }
          }
          yield rows;
          onFraction?.(end / Number(metadata.num_rows));
        }
        rowStart = rowEnd;
      }
    },
  };
}

function refuseDamaged(error: Error): never {
  throw refusal(`The Parquet file is truncated or damaged (${error.message}).`);
}

function cellReader(column: SchemaElement): (value: Cell | bigint) => Cell {
  const unit = clockUnit(column);
  const length = timeLength(column);
  if (!unit) return (value) => toCell(value, length);
  return (value) => (value == null ? null : new Date(Number(value) / UNITS_PER_MS[unit]).toJSON()?.slice(11, -1));
}

/** Set for a column of times of day, which count this unit from midnight. */
function clockUnit({ logical_type: type, converted_type: older }: SchemaElement) {
  if (type?.type === 'TIME') return type.unit;
  if (older === 'TIME_MILLIS') return 'MILLIS';
  return older === 'TIME_MICROS' ? 'MICROS' : undefined;
}

/** How much of an ISO time the column means: the date, a time without a zone, or all of it. */
function timeLength({ logical_type: type, converted_type: older }: SchemaElement): number {
  if (older === 'DATE' || type?.type === 'DATE') return '2024-03-25'.length;
  return type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC
    ? '2024-03-25T14:30:00.000'.length
    : Number.POSITIVE_INFINITY;
}

function toCell(value: Cell | bigint, timeLength: number): Cell {
  if (typeof value === 'bigint') return numberOrDigits(String(value));
  // Dataframes write NaN for a missing number.
  if (typeof value !== 'object' || value === null) return Number.isNaN(value) ? null : value;
  if (value instanceof Date) return value.toJSON()?.slice(0, timeLength) ?? 'Invalid Date';
  if (Array.isArray(value)) return value.map((inner) => toCell(inner, timeLength));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toCell(inner, timeLength)]));
}
