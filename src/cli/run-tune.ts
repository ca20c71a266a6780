import type { Tuning } from '../core/scorers/tuning.js';
import { describeTrial, figuresOf, textTable } from '../files/report/results-table.js';
import { type TuningReport, tune } from '../service/tune.js';
import { Writer } from '../service/writer.js';
import { withStore } from './open-ramble.js';
import { runTrial } from './run-trial.js';
import type { TuneFlags } from './tune.js';

const VERDICTS = {
  better: 'That is a real gain.',
  worse: 'That is a real loss, so these settings should not be used.',
  unclear: 'That is within the noise.',
};

export async function runTune(flags: TuneFlags): Promise<void> {
  if (flags.reset) {
    await store({});
    return console.log(flags.json ? JSON.stringify({ settings: {}, applied: true }) : 'AUTO has its default settings.');
  }
  const report = await runTrial(flags, tune);
  const { settings, validation, before, after, gain, gainError, verdict } = report;
  const applied = flags.apply === true && verdict !== 'worse';
  console.error(describeTrial(report));
  // Minutes of searching are shown before a write that may fail.
  if (!flags.json) console.log(describeTuning(report));
  if (applied) await store(settings);
  if (flags.json) {
    const test = { before: figuresOf(before), after: figuresOf(after), gain, gainError, verdict };
    console.log(JSON.stringify({ settings, validation, test, applied }, null, 2));
  } else if (applied) {
    console.log("Stored as AUTO's settings. Running servers use them from their next request.");
  } else {
    console.log(
      verdict === 'worse' || report.steps.length === 0 ? 'Nothing was stored.' : 'Pass --apply to store them.',
    );
  }
}

function store(auto: Tuning): Promise<unknown> {
  return withStore((store) => new Writer(store).updateSettings({ auto }));
}

function describeTuning({
  settings,
  steps,
  validation,
  before,
  after,
  gain,
  gainError,
  verdict,
  first,
}: TuningReport): string {
  const listed = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
  const lines = [
    `NDCG@${first} on ${validation.cases} validation lists: ${validation.before.toFixed(4)}`,
    ...steps.map(({ setting, value, score }) => `  ${score.toFixed(4)} with ${setting}=${value}`),
    ...(steps.length === 0 ? ['  No change beat the present settings.'] : []),
    `Settings: ${listed.join(',') || 'the defaults'}`,
    '',
    'On the untouched test part:',
    textTable(
      [
        { ...before, algorithm: 'before' },
        { ...after, algorithm: 'after' },
      ],
      first,
    ),
    '',
    `Gain in NDCG: ${gain < 0 ? '' : '+'}${gain.toFixed(4)}, with a standard error of ${gainError.toFixed(4)}. ${VERDICTS[verdict]}`,
  ];
  return lines.join('\n');
}
