import { RambleError } from '../core/errors.js';
import { printable } from './printable.js';

/** A fault of a whole file. Each argument is one line of the message, and may hold text from the file. */
export function refusal(...lines: string[]): RambleError {
  return new RambleError('BAD_USER_INPUT', lines.map(printable).join('\n'));
}
