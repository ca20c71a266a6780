import { useQuery, useReactiveVar } from '@apollo/client/react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ShelfQueryVariables } from './generated/graphql.js';
import { graphql } from './generated/index.js';
import { LikeButton, likesChanged } from './like-button.js';
import { Poster } from './poster.js';

// No `user`: it is the token's subject. Reasons are on the edge, which has no id, so each list keeps its own.
const SHELF = graphql(`
  query Shelf($items: [ID!], $filter: ItemFilter, $first: Int, $after: String) {
    recommendations(items: $items, filter: $filter, first: $first, after: $after) {
      edges { node { ...Film } reasons(first: 1) { text } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const PAGE = 12;

interface ShelfProps {
  title: string;
  list: Pick<ShelfQueryVariables, 'items' | 'filter'>;
  /** One row, without reasons. */
  compact?: boolean;
}

/** Any list of recommendations, with more pages as its end comes into view. */
export function Shelf({ title, list, compact }: ShelfProps) {
  const variables = { ...list, first: PAGE };
  const { data, error, loading, fetchMore, refetch } = useQuery(SHELF, { variables, fetchPolicy: 'cache-and-network' });
  const { edges = [], pageInfo } = data?.recommendations ?? {};
  const [pageError, setPageError] = useState<Error>();
  const failure = error ?? pageError;

  // As many as are shown, so that the page does not shrink under the visitor. `error` shows a failure.
  const reload = () => {
    setPageError(undefined);
    refetch({ first: Math.max(PAGE, edges.length) }).catch(() => {});
  };
  const onLike = useEffectEvent(reload);
  const changes = useReactiveVar(likesChanged);
  const [changesAtStart] = useState(changes);
  useEffect(() => {
    if (changes !== changesAtStart) onLike();
  }, [changes, changesAtStart]);

  const end = useRef<HTMLLIElement>(null);
  const after = pageInfo?.hasNextPage && !loading && !failure ? pageInfo.endCursor : null;
  useEffect(() => {
    if (!after || !end.current) return;
    const observer = new IntersectionObserver(([{ isIntersecting }]) => {
      if (!isIntersecting) return;
      observer.disconnect();
      fetchMore({ variables: { first: PAGE, after } }).catch(setPageError);
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [after, fetchMore]);

  if (edges.length === 0 && compact) return null;
  return (
    <section aria-label={title} aria-busy={loading}>
      <h2>{title}</h2>
      <ul className={compact ? 'films compact' : 'films'}>
        {edges.map(({ node, reasons }) => (
          <li key={node.id}>
            <Poster film={node} />
            <LikeButton film={node} />
            {!compact && <p>{reasons[0]?.text}</p>}
          </li>
        ))}
        {pageInfo?.hasNextPage && <li className="more" ref={end} aria-hidden="true" />}
      </ul>
      {edges.length === 0 && !failure && <p>{loading ? 'Loading…' : 'Nothing here yet.'}</p>}
      {failure && (
        <p role="alert">
          {failure.message}{' '}
          <button type="button" onClick={reload}>
            Try again
          </button>
        </p>
      )}
    </section>
  );
}
