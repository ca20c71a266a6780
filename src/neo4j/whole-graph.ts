import { bareItem, type Item } from '../core/catalog/item.js';
import { isStandIn } from '../core/events/condense-events.js';
import { oldestFirst } from '../core/events/event.js';
import { parseEvents } from '../core/events/event-text.js';
import type { Follow } from '../core/events/follow.js';
import { heatOf } from '../core/events/node-sums.js';
import type { ItemColumns, NodeColumns } from '../core/graph/change.js';
import type { StoredPair } from '../service/store.js';
import { parseActivity } from './activity-text.js';
import { readArchive } from './archive-records.js';
import type { Run } from './connection.js';
import { readItems } from './item-records.js';
import { readRows } from './row-records.js';

const NODES_PER_PAGE = 2000;
const PAIRS_PER_PAGE = 20_000;
/** Nodes do not count their passed pairs. */
const PASSED_GUESS = 20;

export function userSums(run: Run): AsyncIterable<NodeColumns> {
  return pages<NodeColumns>(run, 'read/user-sums');
}

export async function* itemSums(run: Run): AsyncIterable<{ sums: ItemColumns; described: Item[] }> {
  type Page = NodeColumns & { dislikers: number[]; activity: string[]; described: string[] };
  for await (const { activity, described, ...sums } of pages<Page>(run, 'read/item-sums')) {
    yield {
      sums: { ...sums, heat: activity.map((text) => heatOf(parseActivity(text))) },
      described: await readItems(run, described),
    };
  }
}

export async function* userIds(run: Run): AsyncIterable<string[]> {
  for await (const { ids } of userSums(run)) yield ids;
}

export async function* items(run: Run): AsyncIterable<Item[]> {
  for await (const { sums, described } of itemSums(run)) {
    const byId = new Map(described.map((item) => [item.id, item]));
    yield sums.ids.map((id) => byId.get(id) ?? bareItem(id));
  }
}

export async function* pairs(run: Run): AsyncIterable<StoredPair[]> {
  for await (const { ids, degree } of userSums(run)) {
    for (let start = 0, end = 0; start < ids.length; start = end) {
      for (let pairs = 0; end < ids.length && pairs < PAIRS_PER_PAGE; end++) pairs += degree[end] + PASSED_GUESS;
      const page: StoredPair[] = [];
      for await (const pairs of pairsOf(run, ids.slice(start, end))) page.push(...pairs);
      yield page;
    }
  }
}

export async function* pairsOf(run: Run, ids: readonly string[]): AsyncIterable<StoredPair[]> {
  for (const record of await run('read/pairs-of-users', { ids })) {
    const user: string = record.get('user');
    const pairs: [string, number, number | null, number, string][] = record.get('pairs');
    const part = pairs.map(([item, weight, lastAt, kinds, events]) => {
      return { user, item, weight, lastAt, kinds, events: parseEvents(events) };
    });
    for (const pair of part.filter(({ events }) => events.some(isStandIn))) {
      pair.events = (await readArchive(run, pair)).sort(oldestFirst);
    }
    yield part;
  }
}

export async function* follows(run: Run): AsyncIterable<Follow[]> {
  for await (const ids of userIds(run)) {
    const rows = await readRows(run, 'followedByUser', ids);
    yield rows.flatMap(({ targets }, index) => targets.map((followee) => ({ user: ids[index], followee })));
  }
}

async function* pages<Page extends { ids: string[] }>(run: Run, name: string): AsyncIterable<Page> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const [record] = await run(name, { after, limit: NODES_PER_PAGE });
    const page = record.toObject() as Page;
    if (page.ids.length > 0) yield page;
    after = page.ids.at(NODES_PER_PAGE - 1);
  }
}
