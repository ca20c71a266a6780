import { Reader } from './reader.js';
import { Replica, type ReplicaOptions } from './replica.js';
import type { Store } from './store.js';
import { Writer } from './writer.js';

/** The service: everything that the API and the commands do to one database. */
export class Ramble {
  readonly replica: Replica;
  readonly writer: Writer;

  /** The store must be prepared. The graph is loaded by the first `read`, so a command that only writes loads none. */
  constructor(
    readonly store: Store,
    options: ReplicaOptions = {},
  ) {
    this.replica = new Replica(store, options);
    this.writer = new Writer(store);
  }

  /** A reader that shows every write acknowledged, by any replica, more than `maxStaleSeconds` before this call. */
  async read(maxStaleSeconds = 0): Promise<Reader> {
    await this.replica.catchUp(maxStaleSeconds);
    return new Reader(this.replica.cache, Date.now());
  }

  /** Resolves once the graph is loaded and, if it fits the cache, all its rows are. */
  async warm(): Promise<void> {
    await this.replica.catchUp();
    await this.replica.warmed;
  }

  /** Lets writes under way finish. The store stays open. */
  async close(): Promise<void> {
    await this.writer.commits.idle();
    await this.replica.close();
  }
}
