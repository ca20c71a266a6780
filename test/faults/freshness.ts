import { expect } from 'vitest';
import { startServer } from './servers.js';
import { startWriteLoad } from './write-load.js';

/** Writes on one server and reads on another at once, under other writes and a bulk import by `importer`. */
export async function checkFreshness(importer, tries: number) {
  const servers = await Promise.all([
    startServer({ args: ['--workers', '2'] }),
    startServer({ env: { RAMBLE_CACHE_MB: '0.05' } }),
  ]);
  const load = startWriteLoad(() => servers[0], 2);
  let going = true;
  let imported = 0;
  function* chunks() {
    while (going) {
      yield Array.from({ length: 1000 }, () => ({
        user: `bulk${imported >> 5}`,
        item: `i${imported++ % 997}`,
        kind: 'view',
      }));
    }
  }
  const importing = importer.writer.importEvents(chunks());

  const stale = [];
  let started = 0;
  // Each try waits for a batch of the import, so a long run has more of them under way.
  const trying = Array.from({ length: Math.max(32, Math.min(256, tries >> 5)) }, async () => {
    for (let attempt = started++; attempt < tries; attempt = started++) {
      const event = { user: `probe${attempt >> 6}`, item: `i${attempt % 64}`, id: 'probe' };
      const [writer, reader] = [servers[attempt % 2], servers[attempt % 3 === 0 ? 0 : 1 - (attempt % 2)]];
      // On a crowded machine a write may time out behind the import. Only what is acknowledged must show.
      await expect.poll(async () => (await writer.record(event)).code, { timeout: 60_000 }).toBeUndefined();
      const { items, code } = await reader.seenBy(event.user);
      if (!items?.includes(event.item)) stale.push({ ...event, code });
    }
  });
  await Promise.all(trying).finally(() => {
    going = false;
  });
  await Promise.all([importing, load.stop()]);
  expect(stale).toEqual([]);
  expect(load.acknowledged.length).toBeGreaterThan(0);
}
