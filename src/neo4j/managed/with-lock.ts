import { lock } from 'proper-lockfile';

const RETRY_MS = 100;
const NOTICE_MS = 5_000;
const PATIENCE_MS = 30 * 60_000;

/** Runs `work` while no other process holds the lock of `path`. A killed holder's lock lapses after ten seconds. */
export async function withLock<Result>(
  path: string,
  report: (line: string) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  let held = true;
  const notice = setTimeout(() => report(`Waiting for another command, which holds ${path}.lock`), NOTICE_MS);
  const release = await lock(path, {
    realpath: false,
    stale: 10_000,
    update: 2_000,
    retries: { retries: PATIENCE_MS / RETRY_MS, factor: 1, minTimeout: RETRY_MS, maxTimeout: RETRY_MS },
    // A holder that was suspended loses the lock. That is no reason to crash: Neo4j's own store lock guards the data.
    onCompromised: () => {
      held = false;
    },
  }).finally(() => clearTimeout(notice));
  try {
    return await work();
  } finally {
    if (held) await release();
  }
}
