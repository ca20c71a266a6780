import type { ReactNode } from 'react';
import { Empty } from './empty.js';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ReactNode;
  /** `number` aligns right, `tight` takes no more than it needs, and `optional` goes on a narrow screen. */
  readonly style?: 'number' | 'tight' | 'optional';
}

interface TableProps<Row> {
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  empty: string;
}

export function Table<Row extends { cursor: string }>({ rows, columns, empty }: TableProps<Row>) {
  if (rows.length === 0) return <Empty title={empty} icon="search" />;
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ title, style }) => (
            <th key={title} className={style}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.cursor}>
            {columns.map(({ title, style, cell }) => (
              <td key={title} className={style}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
