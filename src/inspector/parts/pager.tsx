import { useState } from 'react';
import { formatCount } from '../format.js';
import { IconButton } from './icon.js';

interface Connection {
  readonly totalCount: number;
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor?: string | null };
}

/** Steps through a connection. It goes back to the first page when `list`, which names what is listed, changes. */
export function usePager(first: number, list = '') {
  const [state, setState] = useState({ list, cursors: [] as string[] });
  if (state.list !== list) setState({ list, cursors: [] });
  const { cursors } = state;
  const controls = ({ totalCount, pageInfo: { hasNextPage, endCursor } }: Connection) => {
    if (cursors.length === 0 && !hasNextPage) return null;
    const before = cursors.length * first;
    const back = () => setState({ list, cursors: cursors.slice(0, -1) });
    // A second click before the page has arrived would take the same step twice.
    const on = () => endCursor && !cursors.includes(endCursor) && setState({ list, cursors: [...cursors, endCursor] });
    return (
      <footer className="pager">
        <span aria-live="polite">
          {formatCount(before + 1)}–{formatCount(Math.min(before + first, totalCount))} of {formatCount(totalCount)}
        </span>
        <IconButton icon="left" label="Previous page" disabled={before === 0} onClick={back} />
        <IconButton icon="right" label="Next page" disabled={!hasNextPage} onClick={on} />
      </footer>
    );
  };
  return { page: { first, after: cursors.at(-1) }, controls };
}
