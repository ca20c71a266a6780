import { useEffect, useRef, useState } from 'react';
import type { TypedDocumentString } from '../generated/graphql.js';
import { sharedValue } from '../shared-value.js';
import { request } from './request.js';

export interface Query<Data> {
  /** While `loading`, the answer to the variables before, so that a list does not blink as a slider moves. */
  readonly data?: Data;
  readonly error?: string;
  readonly loading: boolean;
  readonly retry: () => void;
}

/** The requests behind what is on the screen, as JSON. */
export const shownRequests = sharedValue<readonly { body: string }[]>([]);

/** Typing and sliding change the variables many times a second. */
const SETTLE_MS = 90;

/** Asks whenever the variables change, and not while they are null. `unlisted` keeps it out of `shownRequests`. */
export function useQuery<Data, Variables>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables> | null,
  listing: 'listed' | 'unlisted' = 'listed',
): Query<Data> {
  const body = variables && JSON.stringify({ query: document.toString(), variables });
  const [answer, setAnswer] = useState<{ body?: string; data?: Data; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  const asked = useRef(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt asks again.
  useEffect(() => {
    if (!body) return;
    const abort = new AbortController();
    const ask = async () => {
      const result = await request<Data>(body, abort.signal).then(
        (data) => ({ data }),
        (error: Error) => ({ error: error.message }),
      );
      if (!abort.signal.aborted) setAnswer({ body, ...result });
    };
    const timer = setTimeout(ask, asked.current ? SETTLE_MS : 0);
    asked.current = true;
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [body, attempt]);

  useEffect(() => {
    if (!body || listing === 'unlisted') return;
    const shown = { body };
    shownRequests.set([...shownRequests.get(), shown]);
    return () => shownRequests.set(shownRequests.get().filter((other) => other !== shown));
  }, [body, listing]);

  const retry = () => {
    setAnswer({});
    setAttempt(attempt + 1);
  };
  if (!body) return { loading: false, retry };
  const loading = answer.body !== body;
  return { data: answer.data, error: loading ? undefined : answer.error, loading, retry };
}
