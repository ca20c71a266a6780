import { Command } from 'commander';
import type { Algorithm } from '../core/scorers/scorer.js';
import { counted } from '../files/printable.js';
import { withRamble } from './open-ramble.js';
import { algorithmName, wholeNumber } from './options.js';
import { withProgress } from './progress.js';

interface Options {
  algorithm: Algorithm;
  first: number;
  json?: boolean;
}

export function recommendAllCommand(): Command {
  return new Command('recommend-all')
    .description("write every user's recommendations to a file, as for an e-mail campaign")
    .argument('<file>', 'CSV, or JSON Lines if the name ends in .jsonl')
    .option('--algorithm <name>', 'how to score', algorithmName, 'AUTO')
    .option('--first <n>', 'how many items a user', wholeNumber, 10)
    .option('--json', 'print the counts as JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  ramble recommend-all campaign.csv --first 3\n  ramble recommend-all lists.jsonl',
    )
    .action(async (file: string, { algorithm, first, json }: Options) => {
      const { writeRecommendations } = await import('../files/export/write-recommendations.js');
      const counts = await withRamble(
        async (ramble) => {
          await ramble.warm();
          return withProgress((onProgress) => writeRecommendations(ramble, file, { algorithm, first }, onProgress));
        },
        { warm: true },
      );
      const summary = `Wrote ${counted(counts.recommendations, 'recommendation')} for ${counted(counts.users, 'user')} to ${file}.`;
      console.log(json ? JSON.stringify(counts, null, 2) : summary);
    });
}
