import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';

/** Clients that each send one event at a time, and send it again, to whichever server `pick` gives, until it is taken. */
export function startWriteLoad(pick, clients = 8) {
  const load = { acknowledged: [], failures: [], slowestMs: 0, stop, grows };
  let going = true;
  const running = Array.from({ length: clients }, async (_, client) => {
    for (let count = 0; going; count++) {
      // Half are known by their id alone, and so get a new time on every try.
      const identity = count % 2 ? { id: randomUUID() } : { at: new Date(1.7e12 + count).toISOString() };
      const event = { user: `client${client}`, item: `i${count % 50}`, ...identity };
      const startedAt = performance.now();
      for (let answer = await pick().record(event); answer.code; answer = await pick().record(event)) {
        load.failures.push(answer);
        await sleep(100);
      }
      load.acknowledged.push(event);
      load.slowestMs = Math.max(load.slowestMs, performance.now() - startedAt);
    }
  });

  async function stop() {
    going = false;
    await Promise.all(running);
  }

  function grows(timeout = 60_000) {
    const target = load.acknowledged.length + 5 * clients;
    return expect.poll(() => load.acknowledged.length, { timeout }).toBeGreaterThan(target);
  }
  return load;
}

/** The stored events are the acknowledged ones, each once. */
export function expectExactly(stored, acknowledged) {
  const key = ({ user, item, id, at }) => `${user} ${item} ${id ?? new Date(at).toISOString()}`;
  expect(stored.map(key).sort()).toEqual(acknowledged.map(key).sort());
}
