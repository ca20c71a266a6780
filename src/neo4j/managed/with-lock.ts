import { setTimeout as sleep } from 'node:timers/promises';
import { type LockOptions, lock } from 'proper-lockfile';

const RETRY_MS = 100;
const NOTICE_AFTER_TRIES = 50;

/** Runs `work` while no other process holds the lock of `path`. A killed holder's lock lapses after ten seconds. */
export async function withLock<Result>(
  path: string,
  report: (line: string) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  let held = true;
  const release = await acquire(path, report, {
    realpath: false,
    stale: 10_000,
    update: 2_000,
    // A holder that was suspended loses the lock. That is no reason to crash: Neo4j's own store lock guards the data.
    onCompromised: () => {
      held = false;
    },
  });
  try {
    return await work();
  } finally {
    if (held) await release();
  }
}

/** The library's own retries would also wait out errors that never pass, such as a folder that is gone. */
async function acquire(path: string, report: (line: string) => void, options: LockOptions) {
  for (let tries = 1; ; tries++) {
    try {
      return await lock(path, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    if (tries === NOTICE_AFTER_TRIES) report(`Waiting for another command, which holds ${path}.lock`);
    await sleep(RETRY_MS);
  }
}
