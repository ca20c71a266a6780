import getPort from 'get-port';
import { vi } from 'vitest';
import { apiClient } from './api.js';
import type { startProcess } from './cli.js';

/** Starts a command that serves, on a free port, and waits until it has printed its address and is ready. */
export async function startServing(start: (portOption: string[]) => ReturnType<typeof startProcess>) {
  const port = await getPort({ host: '127.0.0.1' });
  const url = `http://127.0.0.1:${port}`;
  const command = start(['--port', String(port)]);
  await command.waitFor(new RegExp(`:${port}/graphql`));
  await vi.waitUntil(async () => (await fetch(`${url}/readyz`)).ok, { timeout: 60_000 });
  return { ...command, ...apiClient(url), url };
}
