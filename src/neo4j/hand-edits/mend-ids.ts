import { RambleError } from '../../core/errors.js';
import type { Run } from '../connection.js';

export async function mendIds(run: Run): Promise<void> {
  for (let mended = 1; mended > 0; ) mended = (await run('refresh/number-ids'))[0].get('mended');
  const misfits = await run('refresh/misfits');
  if (misfits.length === 0) return;
  const lines = misfits.map((misfit) => `  ${misfit.get('fault')}: MATCH ${misfit.get('pattern')} RETURN n`);
  const message = ['The graph holds what Ramble cannot read. Mend these, and run `ramble refresh` again.', ...lines];
  throw new RambleError('BAD_USER_INPUT', message.join('\n'));
}
