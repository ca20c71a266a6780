import type { AddressInfo } from 'node:net';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import fastify from 'fastify';
import type { Ramble } from '../service/ramble.js';
import { ADMIN } from './access/caller.js';
import { Context } from './context.js';
import { inspectorFiles } from './http/inspector-files.js';
import { DEFAULT_CAPACITY, Load } from './limits/load.js';
import { REQUEST_LIMITS } from './limits/request-limits.js';
import { Metrics } from './metrics.js';
import { createSchema } from './schema.js';
import { wireError } from './wire-error.js';

export interface ServerOptions {
  /** 0 takes a free one. */
  readonly port: number;
  readonly host?: string;
}

export async function startServer(ramble: Ramble, { port }: ServerOptions) {
  const load = new Load(DEFAULT_CAPACITY);
  const services = { ramble, load, metrics: new Metrics(ramble, load) };
  const apollo = new ApolloServer<Context>({
    schema: createSchema(),
    introspection: true,
    stopOnTerminationSignals: false,
    formatError: (_, error) => wireError(error),
    plugins: [ApolloServerPluginCacheControlDisabled()],
  });
  await apollo.start();
  const app = fastify({ bodyLimit: REQUEST_LIMITS.bodyBytes });
  let ready = false;
  ramble.warm().then(() => {
    ready = true;
  }, console.error);
  const handler = fastifyApolloHandler(apollo, { context: async ({ id }) => new Context(services, ADMIN, id, 0) });
  app.route({ method: ['GET', 'POST'], url: '/graphql', handler });
  app.get('/healthz', async () => 'ok\n');
  app.get('/readyz', (_, reply) => reply.code(ready ? 200 : 503).send());
  await app.register(inspectorFiles);
  await app.listen({ port, host: '127.0.0.1' });
  return { url: `http://127.0.0.1:${(app.server.address() as AddressInfo).port}`, close: () => app.close() };
}
