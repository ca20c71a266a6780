import DataLoader from 'dataloader';
import { rowTime } from '../core/graph/change.js';
import type { Graph } from '../core/graph/graph.js';
import type { Rows } from '../core/graph/rows.js';
import { SerialQueue } from './serial-queue.js';
import type { RowTable, Store } from './store.js';

const TABLES: readonly RowTable[] = ['itemsOfUser', 'usersOfItem', 'passedByUser', 'followedByUser'];
/** Catch-up waits while a fill is under way, so a fill is kept to a few tens of milliseconds. */
const EDGES_PER_STATEMENT = 12_000;
const ROWS_PER_STATEMENT = 2000;
/** Neo4j reads for one statement while this process decodes another. */
const STATEMENTS_AT_ONCE = 3;

/** Fetches rows into a graph. Rows that requests ask for at the same moment share their statements. */
export class RowFiller {
  readonly #loaders = new Map<Rows, DataLoader<readonly number[], undefined>>();
  /** Only one fill at a time waits in the shared queue, so catch-up never waits for more than one. */
  readonly #turns = new SerialQueue();

  /**
   * A fill that overlapped catch-up could put back a row from before a change that has just been applied,
   * and it would stay wrong. So both go through `queue`. `onRow` hears of each row once it is there.
   */
  constructor(
    private readonly store: Store,
    private readonly graph: Graph,
    private readonly queue: SerialQueue,
    private readonly onRow: (rows: Rows, node: number) => void,
  ) {
    for (const table of TABLES) {
      const batch = async (requests: readonly (readonly number[])[]) => {
        await this.#fill(table, [...new Set(requests.flat())]);
        return requests.map(() => undefined);
      };
      this.#loaders.set(graph[table], new DataLoader(batch, { cache: false }));
    }
  }

  async fill(rows: Rows, nodes: readonly number[]): Promise<void> {
    await this.#loaders.get(rows)?.load(nodes);
  }

  async #fill(table: RowTable, nodes: number[]): Promise<void> {
    const waiting = nodes.reverse();
    while (waiting.length > 0) {
      await this.#turns.add(() =>
        this.queue.add(async () => {
          const batches = Array.from({ length: STATEMENTS_AT_ONCE }, () => this.#takeBatch(table, waiting));
          const results = await Promise.allSettled(batches.map((batch) => this.#fetch(table, batch)));
          // Not Promise.all: after one failure the others must still end before catch-up may run.
          for (const result of results) if (result.status === 'rejected') throw result.reason;
        }),
      );
    }
  }

  #takeBatch(table: RowTable, waiting: number[]): number[] {
    const rows = this.graph[table];
    const sizeKnown = table === 'itemsOfUser' || table === 'usersOfItem';
    const batch: number[] = [];
    for (let edges = 0; waiting.length > 0 && edges < EDGES_PER_STATEMENT && batch.length < ROWS_PER_STATEMENT; ) {
      const node = waiting.pop() as number;
      const empty = rows.from.ids[node] === '' || (sizeKnown && rows.from.degree[node] === 0);
      if (empty && !rows.has(node)) rows.put(node, { targets: [] });
      if (rows.has(node)) {
        this.onRow(rows, node);
      } else {
        batch.push(node);
        edges += sizeKnown ? rows.from.degree[node] : 1;
      }
    }
    return batch;
  }

  async #fetch(table: RowTable, batch: readonly number[]): Promise<void> {
    if (batch.length === 0) return;
    const rows = this.graph[table];
    const stored = await this.store.rows(
      table,
      batch.map((node) => rows.from.ids[node]),
    );
    stored.forEach(({ targets, weights, lastAt, kinds }, index) => {
      const times = lastAt?.map((at) => rowTime(at === false ? null : at));
      rows.put(batch[index], { targets: targets.map((id) => rows.to.intern(id)), weights, times, kinds });
      this.onRow(rows, batch[index]);
    });
  }
}
