import assert from 'node:assert';
import { measure } from '../measure.js';
import { GDS_PROJECT, gdsWalk, ITEM_CF, SIMILAR_ITEMS, USER_CF } from '../peers/cypher.js';
import { figure, latency, rate, row } from '../report.js';

/** A peer that takes longer is cut off, and counts as having taken this long. */
const PEER_TIMEOUT_MS = 5000;

export function cypherPeer(bench, statement: string, idOf) {
  return (call) =>
    bench.cypher(statement, { id: idOf(call) }, { timeout: PEER_TIMEOUT_MS }).catch((error) => {
      if (!/Transaction\.(TransactionTimedOut|Terminated)/.test(error.code)) throw error;
    });
}

/** Over HTTP, each request fresh, beside the same formula in Cypher and beside OpenGDS. It must meet an empty memo. */
export async function peers(bench, server) {
  const cases = [
    ['similar items', SIMILAR_ITEMS, bench.item, bench.items.length, (id) => ({ algorithm: 'ITEM_CF', items: [id] })],
    ['ITEM_CF', ITEM_CF, bench.user, bench.users.length, (user) => ({ algorithm: 'ITEM_CF', user })],
    ['USER_CF', USER_CF, bench.user, Number.POSITIVE_INFINITY, (user) => ({ algorithm: 'USER_CF', user })],
  ];
  const nothing = () => server.query('query ($id: ID!) { user(id: $id) { id } }', { id: bench.user(0) });
  await measure(nothing, { clients: 16, seconds: 3 });
  for (const [name, statement, idOf, distinct, request] of cases) {
    const peer = cypherPeer(bench, statement, idOf);
    const own = (call, more = '') => server.recommend(request(idOf(call)), `edges { score node { id } } ${more}`);
    // ITEM_CF memoises, so no user or item is asked for twice.
    const once = { clients: 16, seconds: 3, warmUp: distinct / 10, calls: distinct * 0.8 };
    const [busy, peerBusy] = [await measure(own, once), await measure(peer, once)];
    row(
      `${name}, 16 clients`,
      rate(busy.perSecond),
      `Cypher ${rate(peerBusy.perSecond)}`,
      busy.perSecond / peerBusy.perSecond,
      { atLeast: 10 },
    );
    await expectSameBest(name, own, peer);
  }

  const cypher = await measure(cypherPeer(bench, USER_CF, bench.user), { seconds: 3 });
  for (const [algorithm, atLeast] of [
    ['USER_CF', 5],
    ['AUTO', 4],
  ]) {
    const own = await measure((call) => server.recommend({ algorithm, user: bench.user(call) }), { seconds: 3 });
    row(`${algorithm}, one client`, latency(own), `USER_CF in Cypher ${latency(cypher)}`, cypher.median / own.median, {
      atLeast,
    });
  }

  if (bench.edges > 2e6) return;
  await bench.cypher(GDS_PROJECT);
  const gds = await measure((call) => bench.cypher(gdsWalk(!!bench.data.rating), { id: bench.user(call) }), {
    seconds: 8,
  });
  await bench.cypher("CALL gds.graph.drop('bench') YIELD graphName RETURN graphName");
  const own = await measure((call) => server.recommend({ algorithm: 'PERSONAL_RANK', user: bench.user(call) }));
  row('exact PersonalRank, one client', latency(own), `OpenGDS ${figure(gds.median)} ms`, gds.median / own.median, {
    atLeast: 50,
  });
}

/** Unless the edge budget or the time-out cut one of them short, the two must be computing the same thing. */
async function expectSameBest(name, own, peer) {
  const [{ edges, diagnostics }, records] = [await own(0, 'diagnostics { exact }'), await peer(0)];
  if (records && diagnostics.exact)
    assert(Math.abs(edges[0].score / records[0].get('score') - 1) < 1e-6, `${name} differs from Cypher`);
}
