import { expect, it } from 'vitest';
import { spreadsheetCsv } from '../../src/files/spreadsheet-csv.js';

it('lets no cell run as a formula, and leaves numbers alone', () => {
  const cells = ['=1+1', '+1', '-1+1', '@SUM(1)', ' =1', '\t=1', 'a;=1', '-3.5', -2, 'a=b', null];
  expect(spreadsheetCsv([cells])).toBe(`'=1+1,'+1,'-1+1,'@SUM(1),' =1,"'\t=1","a;=1",-3.5,-2,a=b,\n`);
});
