import { Command } from 'commander';
import type { Algorithm } from '../core/scorers/scorer.js';
import { printable } from '../files/printable.js';
import type { Ramble } from '../service/ramble.js';
import { withRamble } from './open-ramble.js';
import { algorithmName, wholeNumber } from './options.js';

interface Options {
  algorithm: Algorithm;
  first: number;
  json?: boolean;
}

export function recommendCommand(): Command {
  return new Command('recommend')
    .description("print a user's recommendations, with reasons")
    .argument('<user>', "the user's id")
    .option('--algorithm <name>', 'how to score', algorithmName, 'AUTO')
    .option('--first <n>', 'how many items', wholeNumber, 10)
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  ramble recommend 1\n  ramble recommend 1 --algorithm PERSONAL_RANK --first 5 --json',
    )
    .action((user: string, options: Options) => withRamble((ramble) => printRecommendations(ramble, user, options)));
}

async function printRecommendations(ramble: Ramble, user: string, { algorithm, first, json }: Options): Promise<void> {
  const page = await (await ramble.read()).recommend({ user, algorithm, first });
  const reasons = await page.reasons();
  const entries = page.entries.map(({ item: { id, title }, score, source }, index) => ({
    id,
    title,
    score,
    source,
    reasons: reasons[index].map(({ text, contribution }) => ({ text, contribution })),
  }));
  if (page.note) console.error(page.note);
  if (json) return console.log(JSON.stringify(entries, null, 2));
  entries.forEach(({ id, title, score, source, reasons }, index) => {
    const name = printable(title === null ? id : `${title} [${id}]`);
    console.log(`${String(index + 1).padStart(3)}. ${name}  ${score.toPrecision(4)} ${source}`);
    for (const text of new Set(reasons.map(({ text }) => text))) console.log(`       ${printable(text)}`);
  });
}
