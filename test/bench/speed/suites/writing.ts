import { setTimeout as sleep } from 'node:timers/promises';
import { measure } from '../measure.js';
import { figure, latency, rate, row } from '../report.js';
import { algorithmsFor, forUser } from './reading.js';

const RECORD = 'mutation ($events: [EventInput!]!) { recordEvents(events: $events) { recorded } }';
const EVENTS_PER_SECOND = 200;

/** Each mutation over HTTP, and reads while events flow in. It changes the graph, so it comes last. */
export async function writing(bench, server) {
  // Items are drawn as the data's own edges are, so popular items get most events.
  let sent = 0;
  const nextEvent = () => ({ user: bench.user(sent * 31), item: `${bench.data.item[(sent++ * 7919) % bench.edges]}` });
  const record = () => server.query(RECORD, { events: [nextEvent()] });

  for (const algorithm of algorithmsFor(bench)) {
    const read = forUser(bench, server, algorithm);
    const idle = await measure(read, { seconds: 2 });
    const flowing = await whileFlowing(record, () => measure(read, { seconds: 2 }));
    const atMost = algorithm === 'ITEM_CF' ? 3 : 2;
    row(
      `${algorithm} with 200 events a second`,
      latency(flowing),
      `idle ${latency(idle)}`,
      flowing.median / idle.median,
      { atMost },
    );
  }

  const many = await measure(record, { clients: 32, seconds: 6 });
  const one = await measure(record, { seconds: 3 });
  row(
    'one event a call, 32 clients',
    rate(many.perSecond),
    `one client ${rate(one.perSecond)}`,
    many.perSecond / one.perSecond,
    { atLeast: 12 },
  );

  const brief = { calls: 60, warmUp: 40, seconds: 4 };
  const pair = (call) => ({ a: bench.user(call), b: bench.user(call + 200) });
  const batch = await measure(() => server.query(RECORD, { events: Array.from({ length: 1000 }, nextEvent) }), {
    calls: 10,
    warmUp: 3,
    seconds: 4,
  });
  row('recordEvents, one event', latency(one), `1,000 events ${figure(batch.median)} ms`);
  for (const [name, text, variables] of [
    [
      'upsertItems',
      '($a: ID!) { upsertItems(items: [{id: $a, properties: {sale: true}}]) { items { id } } }',
      (call) => ({ a: bench.item(call) }),
    ],
    ['follow', '($a: ID!, $b: ID!) { follow(user: $a, followee: $b) { user { id } } }', pair],
    ['unfollow', '($a: ID!, $b: ID!) { unfollow(user: $a, followee: $b) { user { id } } }', pair],
    ['mergeUsers', '($a: ID!, $b: ID!) { mergeUsers(from: $a, into: $b) { user { id } } }', pair],
    ['deleteEvents', '($a: ID!) { deleteEvents(user: $a) { deleted } }', (call) => ({ a: bench.user(call + 300) })],
    ['deleteUser', '($a: ID!) { deleteUser(id: $a) { deleted } }', (call) => ({ a: bench.user(call + 400) })],
    ['deleteItem', '($a: ID!) { deleteItem(id: $a) { deleted } }', (call) => ({ a: bench.item(call) })],
  ]) {
    row(name, latency(await measure((call) => server.query(`mutation ${text}`, variables(call)), brief)));
  }
}

/** Events are sent by the clock, whether or not the earlier ones have been answered. */
async function whileFlowing(record, work) {
  const pending = [];
  const start = performance.now();
  let flowing = true;
  const flow = (async () => {
    for (; flowing; await sleep(2)) {
      while (pending.length < ((performance.now() - start) / 1000) * EVENTS_PER_SECOND) pending.push(record());
    }
  })();
  const result = await work();
  flowing = false;
  await Promise.all([flow, ...pending]);
  return result;
}
