import { RambleError } from '../../core/errors.js';
import { LOOPBACK } from './configuration.js';
import type { LaunchOptions } from './launch-server.js';
import { readPassword } from './password.js';
import { ServerFolder } from './server-folder.js';
import { Tenant } from './tenant.js';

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
  /** Stops using the server, and stops the server if no other command is using it. */
  stop(): Promise<void>;
}

/**
 * Starts the Neo4j of this home, or attaches to it if it runs (its release, plugins and settings then stay as they are).
 *
 * The commands that share a server are equals. Each holds a lease, each starts the server again if it dies, and the
 * last to leave stops it. So an import may end under a running `ramble serve`, and a server that `kill -9` orphaned
 * is simply one with no live lease.
 */
export async function openManagedNeo4j(options: ManagedNeo4jOptions): Promise<ManagedNeo4j> {
  const folder = new ServerFolder(options.home);
  try {
    folder.create();
  } catch (cause) {
    const advice = 'Set RAMBLE_HOME to a folder that you can write to.';
    throw new RambleError('UNAVAILABLE', `Could not create ${folder.path}. ${advice}\n${(cause as Error).message}`, {
      cause,
    });
  }
  const tenant = new Tenant(folder, options);
  try {
    const server = await tenant.join();
    const password = readPassword(folder);
    void tenant.watch(server);
    return {
      uri: `bolt://${LOOPBACK}:${server.ports.bolt}`,
      username: 'neo4j',
      password,
      passwordFile: folder.passwordFile,
      browserUrl: `http://${LOOPBACK}:${server.ports.http}/browser/`,
      stop: () => tenant.stop(),
    };
  } catch (error) {
    await tenant.stop();
    throw error;
  }
}
