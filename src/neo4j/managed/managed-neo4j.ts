import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { buildArchiveOnce } from './class-archive.js';
import { LOOPBACK } from './configuration.js';
import { type LaunchOptions, launchServer, readPassword } from './launch-server.js';
import { isRunning, isStillRunning, signalIfRunning } from './process-identity.js';
import { ServerFolder, type ServerRecord } from './server-folder.js';
import { waitUntilStarted, waitUntilStopped } from './wait-for-server.js';
import { withLock } from './with-lock.js';

const WATCH_MS = 500;
const RESTART_PAUSE_MS = 10_000;

export interface ManagedNeo4jOptions extends LaunchOptions {
  /** RAMBLE_HOME. The server keeps everything in its `neo4j` folder. */
  home: string;
}

export interface ManagedNeo4j {
  uri: string;
  username: string;
  password: string;
  /** Where a person can read the password, so that no log need hold it. */
  passwordFile: string;
  browserUrl: string;
  /** Whether this call started the server, or adopted one whose users had all died. */
  owned: boolean;
  /** Stops using the server, and stops the server if no other command is using it. */
  stop(): Promise<void>;
}

// Registered on load, ahead of a command's own `once` handlers: signal-exit ends the process unless it sees another.
const tenants = new Set<Tenant>();
onExit(() => {
  for (const tenant of tenants) tenant.leave();
});

/**
 * Starts the Neo4j of this home, or attaches to it if it runs (its release, plugins and settings then stay as they are).
 *
 * The commands that share a server are equals. Each holds a lease, each starts the server again if it dies, and the
 * last to leave stops it. So an import may end under a running `ramble serve`, and a server that `kill -9` orphaned
 * is simply one with no live lease.
 */
export async function openManagedNeo4j(options: ManagedNeo4jOptions): Promise<ManagedNeo4j> {
  const folder = new ServerFolder(options.home);
  folder.create();
  const tenant = new Tenant(folder, options);
  try {
    const { server, owned } = await tenant.join();
    const password = readPassword(folder);
    tenant.watch(server);
    return {
      uri: `bolt://${LOOPBACK}:${server.ports.bolt}`,
      username: 'neo4j',
      password,
      passwordFile: folder.passwordFile,
      browserUrl: `http://${LOOPBACK}:${server.ports.http}/browser/`,
      owned,
      stop: () => tenant.stop(),
    };
  } catch (error) {
    await tenant.stop();
    throw error;
  }
}

/** One command's use of the server. */
class Tenant {
  readonly #folder: ServerFolder;
  readonly #options: LaunchOptions;
  readonly #leaving = new AbortController();
  #dropLease?: () => void;
  #stopped?: Promise<void>;

  constructor(folder: ServerFolder, options: LaunchOptions) {
    this.#folder = folder;
    this.#options = options;
    tenants.add(this);
  }

  async join(): Promise<{ server: ServerRecord; owned: boolean }> {
    const folder = this.#folder;
    const joined = await withLock(folder.path, this.#options.report, async () => {
      this.#leaving.signal.throwIfAborted();
      const owned = folder.countUsers() === 0;
      const last = folder.readRecord();
      if (last?.stopping && isRunning(last.jvm)) {
        signalIfRunning(last.jvm, 'SIGTERM');
        await waitUntilStopped(last);
      }
      this.#dropLease ??= folder.takeLease();
      return { server: last && isRunning(last.jvm) ? last : await launchServer(folder, this.#options), owned };
    });
    await waitUntilStarted(folder, joined.server, this.#options.report);
    folder.noteStarted();
    return joined;
  }

  /** Starts the server again whenever it dies, until this command leaves. */
  watch(first: ServerRecord): void {
    const { report } = this.#options;
    const { signal } = this.#leaving;
    const pause = (ms: number) => sleep(ms, undefined, { ref: false });
    void (async () => {
      let server = first;
      while (await pause(WATCH_MS).then(() => !signal.aborted)) {
        if (isStillRunning(server.jvm)) continue;
        report('The managed Neo4j has gone. Starting it again.');
        try {
          ({ server } = await this.join());
          const moved = server.ports.bolt !== first.ports.bolt;
          report(
            moved ? 'Neo4j is back on a new port, as its own was taken. Run this command again.' : 'Neo4j is back.',
          );
        } catch (error) {
          if (!signal.aborted) report((error as Error).message);
          await pause(RESTART_PAUSE_MS);
        }
      }
    })();
  }

  stop(): Promise<void> {
    this.#leaving.abort();
    this.#stopped ??= withLock(this.#folder.path, this.#options.report, async () => this.leave()).then(
      async (stopping) => {
        if (!stopping) return;
        await waitUntilStopped(stopping);
        await buildArchiveOnce(stopping.archive);
      },
    );
    return this.#stopped;
  }

  /** Returns the server if this was its last user and it is now stopping. Synchronous, for a process that is exiting. */
  leave(): ServerRecord | undefined {
    tenants.delete(this);
    if (!this.#dropLease) return undefined;
    this.#dropLease();
    const server = this.#folder.readRecord();
    if (!server || this.#folder.countUsers() > 0 || !isRunning(server.jvm)) return undefined;
    this.#folder.writeRecord({ ...server, stopping: true });
    signalIfRunning(server.jvm, 'SIGTERM');
    return server;
  }
}
