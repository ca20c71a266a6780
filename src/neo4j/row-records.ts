import type { RowTable, StoredRow } from '../service/store.js';
import type { Run } from './connection.js';

const ROW_STATEMENTS: Record<RowTable, string> = {
  itemsOfUser: 'rows/items-of-user',
  usersOfItem: 'rows/users-of-item',
  passedByUser: 'rows/passed-by-user',
  followedByUser: 'rows/followed-by-user',
};

export async function readRows(run: Run, table: RowTable, ids: readonly string[], attempts = 3): Promise<StoredRow[]> {
  const rows: StoredRow[] = ids.map(() => ({ targets: [] }));
  const degrees: number[] = [];
  for (const record of await run(ROW_STATEMENTS[table], { ids })) {
    const { row, degree, ...part } = record.toObject();
    degrees[row] = degree;
    if (rows[row].targets.length === 0) rows[row] = part as StoredRow;
    else for (const [column, values] of Object.entries(rows[row])) values.push(...part[column]);
  }
  // A commit may relink a node's edges under a reader, who then misses some that the change log will not bring.
  const torn = [...ids.keys()].filter((row) => rows[row].targets.length < (degrees[row] ?? 0));
  if (torn.length === 0 || attempts === 1) return rows;
  const again = await readRows(
    run,
    table,
    torn.map((row) => ids[row]),
    attempts - 1,
  );
  for (const [index, row] of torn.entries()) rows[row] = again[index];
  return rows;
}
