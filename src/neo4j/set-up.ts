import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RambleError } from '../core/errors.js';
import { DEFAULT_SETTINGS } from '../core/settings.js';
import type { Connection, Run } from './connection.js';
import { isSchemaRace } from './driver-errors.js';

export const FORMAT_VERSION = 1;

const CONSTRAINTS = ['meta', 'users', 'items', 'tags', 'changes'];
const ATTEMPTS = 10;
const PAUSE_MS = 400;

/** The database has been wiped since it was prepared. */
export class NotSetUp extends RambleError {
  constructor() {
    super('UNAVAILABLE', 'The database is being emptied. Try again.');
  }
}

/** Creates the constraints and the meta node in a database that has none. Several processes may do so at once. */
export async function setUp({ run }: Connection): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await setUpUnlessDone(run);
    } catch (error) {
      if (attempt === ATTEMPTS || !isSchemaRace(error)) throw error;
      // There is no clock to take turns on yet, so chance decides who goes first.
      await sleep(Math.random() * attempt * PAUSE_MS);
    }
  }
}

async function setUpUnlessDone(run: Run): Promise<void> {
  const [format] = await run('read/format');
  const version: number | null = format.get('formatVersion');
  if (version !== null) return checkFormat(version);
  if (format.get('occupied')) {
    throw new RambleError(
      'UNAVAILABLE',
      'This database holds User, Item or Tag nodes that Ramble did not write, so Ramble leaves it alone. ' +
        'Give Ramble an empty database, and copy the data over with `ramble import`.',
    );
  }
  for (const name of CONSTRAINTS) await run(`migrations/1-constraint-${name}`);
  await run('migrations/1-meta', { settings: JSON.stringify(DEFAULT_SETTINGS), token: randomUUID() });
}

export function checkFormat(version: number): void {
  if (version <= FORMAT_VERSION) return;
  const formats = `format ${version}, and this Ramble knows formats up to ${FORMAT_VERSION}`;
  throw new RambleError('UNAVAILABLE', `The database is in ${formats}. Upgrade Ramble. Nothing was changed.`);
}
