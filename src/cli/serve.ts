import { Command } from 'commander';
import type { ConnectionSettings } from '../neo4j/connection.js';
import { withRamble } from './open-ramble.js';
import { wholeNumber } from './options.js';

export interface ServeOptions {
  readonly port: number;
  /** Default 127.0.0.1. */
  readonly host?: string;
  /** Default 1. */
  readonly workers?: number;
  /** Default: the database that NEO4J_URI names, or else the managed one. */
  readonly connection?: ConnectionSettings;
  /** Gets an address such as `http://127.0.0.1:4000`. Default: prints the API's and the inspector's. */
  readonly onListening?: (url: string) => void;
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the GraphQL API and the inspector')
    .option('--port <port>', 'the port to listen on', wholeNumber, 4000)
    .action((options: ServeOptions) => serve(options));
}

/** Resolves after SIGINT or SIGTERM, once the requests under way are answered. */
export async function serve({ port, connection, onListening = printAddresses }: ServeOptions): Promise<void> {
  const { startServer } = await import('../graphql/server.js');
  await withRamble(
    async (ramble) => {
      const server = await startServer(ramble, { port });
      const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
      onListening(server.url);
      await stopped;
      await server.close();
    },
    { warm: true },
    connection,
  );
}

function printAddresses(url: string): void {
  console.log(`GraphQL and Apollo Sandbox: ${url}/graphql\nInspector: ${url}/`);
}
