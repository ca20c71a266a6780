import { decodeText } from '../tables/decode-text.js';
import { wholeLines } from '../tables/whole-lines.js';

/** The lines of one of Ramble's own files, a block at a time. */
export async function* readLines(bytes: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  for await (const block of wholeLines(decodeText(bytes))) yield block.slice(0, -1).split('\n');
}
