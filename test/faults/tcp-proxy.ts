import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { testConnection } from '../support/neo4j.js';

/** Bolt's COMMIT message, as it is framed. */
export const COMMIT = Buffer.from([0x00, 0x02, 0xb0, 0x12, 0x00, 0x00]);

/** One client's connection through the proxy. */
class Link {
  /** Set it to see each chunk first; returning false drops the chunk. */
  inspect = (_from: 'client' | 'server', _chunk: Buffer): unknown => true;
  #held: (() => void)[] | undefined;

  constructor(
    readonly client,
    readonly server,
  ) {
    for (const [from, source, target] of [
      ['client', client, server],
      ['server', server, client],
    ]) {
      source.setNoDelay().on('error', () => {});
      source.on('data', (chunk) => this.inspect(from, chunk) !== false && this.#pass(() => target.write(chunk)));
      source.on('close', () => this.#pass(() => target.end()));
    }
  }

  /** Nothing gets through, not even a close, until `release`. */
  hold() {
    this.#held ??= [];
  }

  release() {
    for (const pass of this.#held ?? []) pass();
    this.#held = undefined;
  }

  cut() {
    this.client.resetAndDestroy();
    this.server.destroy();
    return false;
  }

  #pass(step) {
    if (!this.#held?.push(step)) step();
  }
}

/** Stands between Ramble and the test database, on loopback, until the test ends. */
export async function startProxy() {
  const target = new URL(testConnection().uri);
  const links = new Set<Link>();
  let onNew = (_link: Link): unknown => undefined;
  const listener = createServer((client) => {
    const link = new Link(client, connect(Number(target.port), target.hostname));
    links.add(link);
    onNew(link);
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => {
    listener.close();
    for (const { client, server } of links) for (const socket of [client, server]) socket.destroy();
  });

  // Always bolt://, as with neo4j:// the server would tell the driver its own address.
  const uri = `bolt://127.0.0.1:${listener.address().port}`;
  const proxy = {
    connection: { ...testConnection(), uri },
    env: { NEO4J_URI: uri },
    /** Does something to the connections that are open. */
    existing(action: (link: Link) => unknown) {
      for (const link of links) if (!link.client.destroyed || !link.server.destroyed) action(link);
    },
    /** Does it to later ones too, until `heal`. */
    all(action: (link: Link) => unknown) {
      proxy.existing(action);
      onNew = action;
    },
    heal() {
      onNew = () => undefined;
    },
    /** Hands the next chunk that holds `pattern` to `action`, as `Link.inspect` would. */
    once(pattern: string | Buffer, action: (link: Link) => unknown): Promise<void> {
      let waiting = true;
      return new Promise((seen) =>
        proxy.all((link) => {
          link.inspect = (_, chunk) => {
            if (!waiting || !chunk.includes(pattern)) return true;
            waiting = false;
            seen();
            return action(link);
          };
        }),
      );
    },
  };
  return proxy;
}
