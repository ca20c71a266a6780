import { CsvError, type Options, parse } from 'csv-parse/sync';

export interface Dialect {
  /** A space stands for any run of blanks. */
  readonly separator: string;
  readonly quotes: boolean;
}

/** The records in a block of whole lines, as far as the first one whose quote is still open at the block's end. */
export function splitRecords(block: string, { separator, quotes }: Dialect): string[][] {
  if (!quotes || !block.includes('"')) {
    // Without quotes there is nothing to parse, and splitting is four times faster than the parser.
    const lines = block.slice(0, -1).split('\n');
    return lines.map(separator === ' ' ? (line) => line.trim().split(/[ \t]+/) : (line) => line.split(separator));
  }
  const options = { delimiter: separator, record_delimiter: '\n', relax_quotes: true, relax_column_count: true };
  if (separator !== ' ') return parseClosed(block, { ...options, ltrim: true, rtrim: true });
  return parseClosed(block, options).map((cells) => cells.filter((cell) => cell !== ''));
}

function parseClosed(block: string, options: Options): string[][] {
  try {
    return parse(block, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') {
      return error.records === 0 ? [] : parse(block, { ...options, to: error.records as number });
    }
    // The parser can trim after a closing quote or allow text there ("Weird Al" Yankovic), but not both.
    if (options.rtrim) return parseClosed(block, { ...options, rtrim: false });
    throw error;
  }
}
