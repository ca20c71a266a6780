import { randomUUID } from 'node:crypto';
import type { Item } from '../core/catalog/item.js';
import type { PairEvent } from '../core/events/event.js';
import { formatEvents, parseEvents } from '../core/events/event-text.js';
import type { Follow, FollowChange } from '../core/events/follow.js';
import type { Ledger, Pair } from '../core/events/ledger.js';
import type { Change } from '../core/graph/change.js';
import type { ArchiveChange, JobStatements, PairKey, Transaction, WantedPairs } from '../service/store.js';
import { readArchive, writeArchive } from './archive-records.js';
import type { Run } from './connection.js';
import { readItems, writeItems } from './item-records.js';
import { Neo4jJobStatements, parseAgenda } from './neo4j-job-statements.js';
import { checkFormat, NotSetUp } from './set-up.js';

export class Neo4jTransaction implements Transaction {
  readonly locked: Transaction['locked'];
  readonly jobs: JobStatements;
  appended = false;

  constructor(private readonly run: Run) {
    this.jobs = new Neo4jJobStatements(run);
    this.locked = run('write/lock').then(([meta]) => {
      if (!meta) throw new NotSetUp();
      checkFormat(meta.get('formatVersion'));
      return {
        clock: meta.get('clock'),
        settings: JSON.parse(meta.get('settings')),
        agenda: parseAgenda(meta.get('agenda')),
      };
    });
  }

  async readPairs(pairs: WantedPairs, into: Promise<Ledger>): Promise<void> {
    const users = [...pairs.keys()];
    const positions = new Map<string, number>();
    const positionOf = (item: string) => positions.get(item) ?? positions.set(item, positions.size).size - 1;
    const wanted = Array.from(pairs.values(), (items) => Array.from(items, positionOf));
    const items = [...positions.keys()];
    const [ledger, records] = await Promise.all([into, this.run('write/read-pairs', { users, items, wanted })]);
    // Items come first, and each user before their pairs.
    for (const record of records) {
      const [user, item, stored] = [record.get(0), record.get(1), record.get(2)];
      if (user !== null && item !== null) {
        const [weight, lastAt, kinds, events] = stored;
        ledger.knowPair(users[user], items[item], {
          weight: weight ?? 0,
          lastAt,
          kinds,
          events: parseEvents(events ?? ''),
        });
        continue;
      }
      const sums = {
        degree: stored[0] ?? 0,
        weightSum: stored[1] ?? 0,
        weightSquares: stored[2] ?? 0,
        activity: stored[3] ?? [],
      };
      if (user === null) ledger.knowItem(items[item], sums);
      else ledger.knowUser(users[user], sums);
    }
  }

  readItems(ids: readonly string[]): Promise<Item[]> {
    return readItems(this.run, ids);
  }

  async readFollows(follows: readonly Follow[]): Promise<Follow[]> {
    return (await this.run('write/read-follows', { follows })).map((record) => record.toObject() as Follow);
  }

  async writePairs({ changedUsers, changedItems, changedPairs }: Ledger): Promise<void> {
    const edges = {
      removed: [] as unknown[],
      changed: [] as unknown[],
      passed: [] as unknown[],
      added: [] as unknown[],
    };
    for (const { user, item, before, now } of changedPairs) {
      const [was, is] = [typeOf(before), typeOf(now)];
      if (was && was !== is) edges.removed.push([user.position, item.position]);
      if (!is) continue;
      const row = [user.position, item.position, now.weight, now.lastAt, now.kinds, formatEvents(now.events)];
      edges[was === is ? 'changed' : is].push(row);
    }
    await this.run('write/pairs', {
      users: changedUsers.map(({ id, sums }) => [id, sums.degree, sums.weightSum, sums.weightSquares]),
      items: changedItems.map(({ id, sums }) => {
        return [id, sums.degree, sums.weightSum, sums.weightSquares, sums.activity.length > 0 ? sums.activity : null];
      }),
      ...edges,
    });
  }

  readArchive(pair: PairKey, pages?: readonly number[]): Promise<PairEvent[]> {
    return readArchive(this.run, pair, pages);
  }

  writeArchive(changes: readonly ArchiveChange[]): Promise<void> {
    return writeArchive(this.run, changes);
  }

  writeItems(items: readonly Item[]): Promise<void> {
    return writeItems(this.run, items);
  }

  async writeFollows(follows: readonly FollowChange[]): Promise<void> {
    await this.run('write/follows', { follows });
  }

  async append(change: Change, events: number): Promise<void> {
    this.appended = true;
    const settings = change.settings ? JSON.stringify(change.settings) : null;
    await this.run('log/append', { token: randomUUID(), body: JSON.stringify(change), events, settings });
  }
}

/** Which list of new edges the pair would go in, if it is an edge at all. */
function typeOf({ weight, events }: Pair): 'added' | 'passed' | undefined {
  if (weight > 0) return 'added';
  return events.length > 0 ? 'passed' : undefined;
}
