import { Draft } from '../draft.js';
import type { Store } from '../store.js';
import { type Agenda, type Job, newJob, withJob } from './agenda.js';

const MINUTE = 60_000;
const DAY = 86_400_000;

export function setMaxAge(store: Store, ageMs: number | null): Promise<void> {
  return store.write(async (transaction) => {
    const draft = await Draft.open(transaction, {});
    // An expiry under way would go on deleting what the new age keeps.
    const jobs = draft.agenda.jobs.filter(({ work }) => work.type !== 'expire');
    draft.agenda = ageMs === null ? { jobs } : { jobs, expiry: { ageMs, dueAt: Date.now() + intervalMs(ageMs) } };
    await draft.save();
  });
}

/** Puts an expiry on the agenda if one is due. Of several servers that ask, one gets the job. */
export async function claimExpiry(store: Store, seen: Agenda): Promise<Job | undefined> {
  if (!isDue(seen)) return undefined;
  return store.write(async (transaction) => {
    const draft = await Draft.open(transaction, {});
    if (!isDue(draft.agenda)) return undefined;
    const { ageMs } = draft.agenda.expiry;
    const job = newJob({ type: 'expire', before: Date.now() - ageMs });
    draft.agenda = { ...withJob(draft.agenda, job.id, job), expiry: { ageMs, dueAt: Date.now() + intervalMs(ageMs) } };
    await draft.save();
    return job;
  });
}

function isDue(agenda: Agenda): agenda is Required<Agenda> {
  const { expiry, jobs } = agenda;
  return expiry !== undefined && expiry.dueAt <= Date.now() && !jobs.some(({ work }) => work.type === 'expire');
}

/** Each expiry reads the whole graph, so it runs no more often than keeps events within a tenth of their age. */
function intervalMs(ageMs: number): number {
  return Math.min(DAY, Math.max(ageMs / 10, Math.min(ageMs, MINUTE)));
}
