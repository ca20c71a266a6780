import { bareItem, type Item } from '../core/catalog/item.js';
import { isStandIn } from '../core/events/condense-events.js';
import { oldestFirst } from '../core/events/event.js';
import { parseEvents } from '../core/events/event-text.js';
import type { Follow } from '../core/events/follow.js';
import type { StoredState } from '../core/events/ledger.js';
import { heatOf } from '../core/events/node-sums.js';
import type { ItemColumns, NodeColumns } from '../core/graph/change.js';
import type { UserPart } from '../core/inspection/sample-users.js';
import type { Settings } from '../core/settings.js';
import type { Agenda } from '../service/jobs/agenda.js';
import type {
  LogPosition,
  LogRecord,
  PairKey,
  RowTable,
  ScannedPair,
  SomeEvents,
  Stats,
  Store,
  StoredPair,
  StoredRow,
  Transaction,
  UserOfItem,
  UsersWanted,
  WantedPairs,
} from '../service/store.js';
import { parseActivity } from './activity-text.js';
import { readArchive } from './archive-records.js';
import { Connection, type ConnectionSettings } from './connection.js';
import { mendIds } from './hand-edits/mend-ids.js';
import { readItems } from './item-records.js';
import { parseAgenda } from './neo4j-job-statements.js';
import { Neo4jTransaction } from './neo4j-transaction.js';
import { readPairs } from './pair-records.js';
import { NotSetUp, setUp } from './set-up.js';

const ROW_STATEMENTS: Record<RowTable, string> = {
  itemsOfUser: 'rows/items-of-user',
  usersOfItem: 'rows/users-of-item',
  passedByUser: 'rows/passed-by-user',
  followedByUser: 'rows/followed-by-user',
};

const NODES_PER_PAGE = 2000;
const PAIRS_PER_PAGE = 20_000;
/** The LIMIT in log/from. */
const RECORDS_PER_READ = 64;

export class Neo4jStore implements Store {
  readonly connection: Connection;

  constructor(settings: ConnectionSettings) {
    this.connection = new Connection(settings);
  }

  get patienceMs(): number {
    return this.connection.patienceMs;
  }

  set patienceMs(ms: number) {
    this.connection.patienceMs = ms;
  }

  prepare(): Promise<void> {
    return setUp(this.connection);
  }

  async settings(): Promise<Settings> {
    return JSON.parse((await this.#readMeta('read/settings')).get('settings'));
  }

  async stats(): Promise<Stats> {
    return (await this.#readMeta('read/stats')).toObject() as Stats;
  }

  async agenda(): Promise<Agenda> {
    return parseAgenda((await this.#readMeta('jobs/read-agenda')).get('agenda'));
  }

  async lastRecord(): Promise<LogPosition | undefined> {
    const [last] = await this.connection.run('log/last');
    return last?.toObject() as LogPosition | undefined;
  }

  async recordsFrom(clock: number): Promise<{ records: LogRecord[]; more: boolean }> {
    const records = (await this.connection.run('log/from', { clock })).map((record) => {
      const body: string | null = record.get(2);
      return {
        clock: record.get(0),
        token: record.get(1),
        get change() {
          return body === null ? undefined : JSON.parse(body);
        },
      };
    });
    return { records, more: records.length === RECORDS_PER_READ };
  }

  async trimLog(keepMs: number): Promise<void> {
    for (let more = true; more; ) more = (await this.connection.run('log/trim', { keepMs }))[0].get('more');
  }

  async rows(table: RowTable, ids: readonly string[], attempts = 3): Promise<StoredRow[]> {
    const rows: StoredRow[] = ids.map(() => ({ targets: [] }));
    const degrees: number[] = [];
    for (const record of await this.connection.run(ROW_STATEMENTS[table], { ids })) {
      const { row, degree, ...part } = record.toObject();
      degrees[row] = degree;
      if (rows[row].targets.length === 0) rows[row] = part as StoredRow;
      else for (const [column, values] of Object.entries(rows[row])) values.push(...part[column]);
    }
    // A commit may relink a node's edges under a reader, who then misses some that the change log will not bring.
    const torn = [...ids.keys()].filter((row) => rows[row].targets.length < (degrees[row] ?? 0));
    if (torn.length === 0 || attempts === 1) return rows;
    const again = await this.rows(
      table,
      torn.map((row) => ids[row]),
      attempts - 1,
    );
    for (const [index, row] of torn.entries()) rows[row] = again[index];
    return rows;
  }

  readPairs(wanted: WantedPairs): Promise<StoredState> {
    return readPairs(this.connection.run, wanted);
  }

  userSums(): AsyncIterable<NodeColumns> {
    return this.#pages<NodeColumns>('read/user-sums');
  }

  async *itemSums(): AsyncIterable<{ sums: ItemColumns; described: Item[] }> {
    type Page = NodeColumns & { activity: string[]; described: string[] };
    for await (const { activity, described, ...sums } of this.#pages<Page>('read/item-sums')) {
      yield {
        sums: { ...sums, heat: activity.map((text) => heatOf(parseActivity(text))) },
        described: await readItems(this.connection.run, described),
      };
    }
  }

  async *userIds(): AsyncIterable<string[]> {
    for await (const { ids } of this.userSums()) yield ids;
  }

  async *items(): AsyncIterable<Item[]> {
    for await (const { sums, described } of this.itemSums()) {
      const byId = new Map(described.map((item) => [item.id, item]));
      yield sums.ids.map((id) => byId.get(id) ?? bareItem(id));
    }
  }

  async *pairs(): AsyncIterable<StoredPair[]> {
    for await (const { ids, degree } of this.userSums()) {
      for (let start = 0, end = 0; start < ids.length; start = end) {
        for (let pairs = 0; end < ids.length && pairs < PAIRS_PER_PAGE; end++) pairs += degree[end] + PASSED_GUESS;
        const page: StoredPair[] = [];
        for await (const pairs of this.pairsOf(ids.slice(start, end))) page.push(...pairs);
        yield page;
      }
    }
  }

  async *pairsOf(ids: readonly string[]): AsyncIterable<StoredPair[]> {
    for (const record of await this.connection.run('read/pairs-of-users', { ids })) {
      const user: string = record.get('user');
      const pairs: [string, number, number | null, number, string][] = record.get('pairs');
      const part = pairs.map(([item, weight, lastAt, kinds, events]) => {
        return { user, item, weight, lastAt, kinds, events: parseEvents(events) };
      });
      for (const pair of part.filter(({ events }) => events.some(isStandIn))) {
        pair.events = (await readArchive(this.connection.run, pair)).sort(oldestFirst);
      }
      yield part;
    }
  }

  async pairsAfter(after: PairKey | undefined, limit: number): Promise<ScannedPair[]> {
    return (await this.connection.run('jobs/pairs-after', { user: '', item: '', ...after, limit })).map((record) => {
      const { user, item, kinds, events } = record.toObject();
      return { user, item, kinds, events: parseEvents(events) };
    });
  }

  async *eventsOf(users: readonly UserPart[], perUser = 2 ** 31 - 1): AsyncIterable<SomeEvents> {
    for (const record of await this.connection.run('inspect/events-of-users', { users, perUser })) {
      const user: string = record.get('user');
      for (const [item, text] of record.get('parts') as [string, string][]) {
        const events = parseEvents(text);
        if (!events.some(isStandIn)) yield { user, item, events };
      }
    }
  }

  async usersOfItems(pages: readonly UsersWanted[]): Promise<UserOfItem[][]> {
    const users: UserOfItem[][] = pages.map(() => []);
    const most = pages.reduce((largest, { count }) => Math.max(largest, count), 0);
    for (const record of await this.connection.run('inspect/users-of-items', { pages, most })) {
      users[record.get('row')] = record.get('users');
    }
    return users;
  }

  async *follows(): AsyncIterable<Follow[]> {
    for await (const ids of this.userIds()) {
      const rows = await this.rows('followedByUser', ids);
      yield rows.flatMap(({ targets }, index) => targets.map((followee) => ({ user: ids[index], followee })));
    }
  }

  write<Result>(work: (transaction: Transaction) => Promise<Result>, allowanceMs?: number): Promise<Result> {
    return this.#despiteWipe(() =>
      this.connection.transaction(async (run) => {
        const transaction = new Neo4jTransaction(run);
        const [result] = await Promise.all([work(transaction), transaction.locked]);
        return { result, commit: transaction.appended };
      }, allowanceMs),
    );
  }

  mendIds(): Promise<void> {
    return mendIds(this.connection.run);
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  #readMeta(name: string) {
    return this.#despiteWipe(async () => {
      const [meta] = await this.connection.run(name);
      if (!meta) throw new NotSetUp();
      return meta;
    });
  }

  async #despiteWipe<Result>(call: () => Promise<Result>): Promise<Result> {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof NotSetUp)) throw error;
      await this.prepare();
      return call();
    }
  }

  async *#pages<Page extends { ids: string[] }>(name: string): AsyncIterable<Page> {
    for (let after: string | undefined = ''; after !== undefined; ) {
      const [record] = await this.connection.run(name, { after, limit: NODES_PER_PAGE });
      const page = record.toObject() as Page;
      if (page.ids.length > 0) yield page;
      after = page.ids.at(NODES_PER_PAGE - 1);
    }
  }
}

/** Nodes do not count their passed pairs. */
const PASSED_GUESS = 20;
