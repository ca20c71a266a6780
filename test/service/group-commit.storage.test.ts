import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectGraph, freshReplicas } from '../support/stored-graph.js';

const open = freshReplicas();
const CALLS = 30;

test('busy callers who start out of step come to share their transactions, and one who stops holds up nobody', async () => {
  const ramble = await open();
  const events = [];
  // As over a network, a caller's next call comes some turns of the event loop after its answer.
  const caller = async (user, calls, turns) => {
    for (let call = 0; call < calls; call++) {
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      const event = { user, item: `i${call}`, kind: 'view' };
      events.push(event);
      await ramble.writer.recordEvents([event]);
    }
  };
  await Promise.all([caller('ann', CALLS, 3), caller('bob', CALLS, 6), caller('cy', 5, 9)]);
  await ramble.writer.commits.idle();
  expect(ramble.writer.commits.mutations).toBe(events.length);
  expect(ramble.writer.commits.transactions).toBeLessThan(1.5 * CALLS);
  await expectGraph(ramble, { events });
});
