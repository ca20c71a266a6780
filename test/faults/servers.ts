import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { startRamble } from '../support/cli.js';
import { startServing } from '../support/start-serving.js';

const RECORD = 'mutation ($events: [EventInput!]!) { recordEvents(events: $events) { recorded } }';
const SEEN = `query ($user: ID!) {
  recommendations(user: $user, algorithm: POPULAR, filter: { seen: ONLY }, first: 1000) { edges { node { id } } }
}`;

/** A real `ramble serve`, ready, which is killed when the test ends. */
export async function startServer({ env = {}, args = [] } = {}) {
  const server = await startServing((port) => startRamble(['serve', ...port, ...args], { env }));
  const agent = new Agent({ keepAlive: true });
  onTestFinished(async () => {
    agent.destroy();
    await server.stop('SIGKILL');
  });

  /** Never rejects: `code` is the first error's, or that of a failed connection. */
  async function ask(query, variables = {}, headers = {}) {
    const startedAt = performance.now();
    const { data, errors } = await new Promise((resolve, reject) => {
      const options = { method: 'POST', agent, headers: { 'content-type': 'application/json', ...headers } };
      request(`${server.url}/graphql`, options, (response) => resolve(json(response)))
        .on('error', reject)
        .end(JSON.stringify({ query, variables }));
    }).catch(({ code }) => ({ errors: [{ extensions: { code } }] }));
    return { data, code: errors?.[0].extensions.code, ms: performance.now() - startedAt };
  }

  return {
    ...server,
    ask,
    record: (...events) => ask(RECORD, { events }),
    /** The items that the user has events on, as this server's cache has them. */
    async seenBy(user, headers = {}) {
      const { data, ...answer } = await ask(SEEN, { user }, headers);
      return { ...answer, items: data?.recommendations.edges.map(({ node }) => node.id).sort() };
    },
    async metric(name) {
      const text = await (await fetch(`${server.url}/metrics`)).text();
      return Number(new RegExp(`^ramble_${name}\\S* (\\S+)$`, 'm').exec(text)[1]);
    },
    signal: (name) => process.kill(-server.child.pid, name),
  };
}
