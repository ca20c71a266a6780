import { makeVar } from '@apollo/client';
import { useMutation } from '@apollo/client/react';
import { useState } from 'react';
import type { FilmFragment } from './generated/graphql.js';
import { graphql } from './generated/index.js';
import { session } from './session.js';

// The answer holds the item's id, so the cache updates its heart wherever it is shown.
const SET_LIKE = graphql(`
  mutation SetLike($user: ID!, $item: ID!, $retract: Boolean!) {
    recordEvents(events: [{ user: $user, item: $item, kind: "like", retract: $retract }]) {
      items { id viewerKinds }
    }
  }
`);

/** Rises once a like is stored. From then on every list counts it, so the shelves ask again. */
export const likesChanged = makeVar(0);

export function LikeButton({ film }: { film: FilmFragment }) {
  const [setLike, { loading }] = useMutation(SET_LIKE, { onCompleted: () => likesChanged(likesChanged() + 1) });
  const [failure, setFailure] = useState<Error>();
  const liked = film.viewerKinds.includes('like');
  const toggle = async () => {
    if (loading) return;
    setFailure(undefined);
    const { visitor } = await session();
    await setLike({ variables: { user: visitor, item: film.id, retract: liked } });
  };
  return (
    <>
      <button
        type="button"
        className="like"
        aria-label={`Like ${film.title ?? film.id}`}
        aria-pressed={liked}
        onClick={() => toggle().catch(setFailure)}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 20.5 4.2 12.7a4.9 4.9 0 0 1 7.8-5.8 4.9 4.9 0 0 1 7.8 5.8z" />
        </svg>
      </button>
      {failure && <p role="alert">That was not saved: {failure.message}</p>}
    </>
  );
}
