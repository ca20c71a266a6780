import { isDeepStrictEqual } from 'node:util';
import { RambleError } from '../core/errors.js';
import { checkEvent } from '../core/events/event.js';
import { patchWeighting, type Weighting, type WeightingPatch } from '../core/events/kinds.js';
import { SCORERS } from '../core/scorers/scorers.js';
import { applyTuning, type Tuning } from '../core/scorers/tuning.js';
import type { Settings } from '../core/settings.js';
import { Draft } from './draft.js';
import { newJob, withJob } from './jobs/agenda.js';
import type { JobRunner } from './jobs/job-runner.js';
import type { Store } from './store.js';

export interface SettingsPatch extends WeightingPatch {
  /** Replaces AUTO's stored settings. */
  readonly auto?: Tuning;
}

/** The settings and the job that reweighs for them are stored together, so a crash cannot part them. */
export async function updateSettings(store: Store, jobs: JobRunner, patch: SettingsPatch): Promise<Settings> {
  await checkStoredEvents(store, patch);
  const { settings, reweighings } = await store.write(async (transaction) => {
    const draft = await Draft.open(transaction, {});
    const auto = patch.auto ?? draft.settings.auto;
    applyTuning('AUTO', SCORERS.AUTO.defaults, auto, 'auto.');
    const settings = { ...draft.settings, ...patchWeighting(draft.settings, patch), auto };
    draft.newSettings = settings;
    const kinds = reweighedKinds(draft.settings, settings);
    if (kinds !== 0) {
      const job = newJob({ type: 'reweigh', kinds });
      draft.agenda = withJob(draft.agenda, job.id, job);
    }
    await draft.save();
    // Earlier ones too: a caller who tries again after a crash changes nothing, yet expects the edges reweighed.
    return { settings, reweighings: draft.agenda.jobs.filter(({ work }) => work.type === 'reweigh') };
  });
  for (const job of reweighings) await jobs.finish(job);
  return settings;
}

/** One bit for each kind that stored events may have, and that now weighs differently. */
function reweighedKinds(before: Weighting, after: Weighting): number {
  return before.kinds.reduce((bits, kind, position) => {
    const rescaled = kind.rule === 'RATING' && before.ratingScale !== after.ratingScale;
    return rescaled || !isDeepStrictEqual(kind, after.kinds[position]) ? bits | (1 << position) : bits;
  }, 0);
}

/**
 * A lower scale would turn good ratings into the best, and a new rule would misread values.
 * Writers do not wait for this scan, so an event may slip past it: see `checkAcceptedEvent`.
 */
async function checkStoredEvents(store: Store, patch: WeightingPatch): Promise<void> {
  const before = await store.settings();
  const after = patchWeighting(before, patch);
  const newRule = before.kinds.some(({ rule }, position) => rule !== after.kinds[position].rule);
  if (!newRule && after.ratingScale >= before.ratingScale) return;
  for await (const pairs of store.pairs()) {
    for (const { user, item, events } of pairs) {
      try {
        for (const event of events) checkEvent({ ...event, user, item }, after);
      } catch (error) {
        if (!(error instanceof RambleError)) throw error;
        const argument = newRule ? 'kinds' : 'ratingScale';
        const where = `a stored event on item ${JSON.stringify(item)} would no longer be valid`;
        throw new RambleError('BAD_USER_INPUT', `${argument}: ${where} (${error.message}) Nothing was changed.`);
      }
    }
  }
}
