import { expect, it } from 'vitest';
import { spreadsheetCsv } from '../../src/files/spreadsheet-csv.js';
import { eventsIn } from './sample-files.js';

it('reads a corrected rejects file without the apostrophes that guard it, and any other file with them', async () => {
  const saved = spreadsheetCsv([
    ['rejected_line', 'rejected_because', 'user', 'item'],
    [2, 'no rating', '@ann', '-x7Q'],
    [3, 'no rating', '+4915', "'71"],
    [4, 'no rating', "'@ann", "''=x"],
  ]);
  expect((await eventsIn(saved)).events).toMatchObject([
    { user: "'@ann", item: "''=x" },
    { user: '+4915', item: "'71" },
    { user: '@ann', item: '-x7Q' },
  ]);
  expect((await eventsIn("user,item\n'@ann,a\n")).events).toMatchObject([{ user: "'@ann" }]);
});
