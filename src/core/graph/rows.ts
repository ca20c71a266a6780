import { grown, type Nodes } from './nodes.js';

/** One row's entries as parallel lists, in any order. Weights default to 1, times and kinds to 0. */
export interface RowEntries {
  readonly targets: ArrayLike<number>;
  readonly weights?: ArrayLike<number>;
  readonly times?: ArrayLike<number>;
  readonly kinds?: ArrayLike<number>;
}

const ABSENT = 0;
const NEVER_USED = 1;
const BYTES_PER_ROW = 21;

/**
 * One direction of one relation, such as user → items. Rows are sorted by target and share one set of columns:
 * a row spans `starts[node]` to `starts[node] + lengths[node]`. An absent row reads as empty.
 * Writes and fills move rows and replace columns, so work reads them afresh after every `yield`.
 */
export class Rows {
  starts = new Int32Array(0);
  lengths = new Int32Array(0);
  /** 0 where every weight in the row is 1, so that loops can skip the weights. */
  graded = new Uint8Array(0);
  targets = new Int32Array(0);
  weights = new Float32Array(0);
  /** Seconds since 1970, or 0 if undated. Only `detailed` tables have times and kinds. */
  times = new Uint32Array(0);
  kinds = new Int32Array(0);
  /** Every row is here, so nothing needs fetching and a new node's row is known to be empty. */
  complete = false;
  #capacities = new Int32Array(0);
  /** For eviction: ABSENT, NEVER_USED, or the tick of the last request that asked for the row. */
  #lastUsed = new Float64Array(0);
  #end = 0;

  constructor(
    readonly from: Nodes,
    readonly to: Nodes,
    readonly detailed = false,
  ) {
    this.#growIndex();
    from.onGrow(() => this.#growIndex());
  }

  get bytesPerEntry(): number {
    return this.detailed ? 16 : 8;
  }

  get indexBytes(): number {
    return this.starts.length * BYTES_PER_ROW;
  }

  get entryBytes(): number {
    return this.targets.length * this.bytesPerEntry;
  }

  has(node: number): boolean {
    return this.complete || this.#lastUsed[node] !== ABSENT;
  }

  /** A view that the next write may outdate. */
  targetsOf(node: number): Int32Array {
    return this.targets.subarray(this.starts[node], this.starts[node] + this.lengths[node]);
  }

  /** The entry's position in the columns, as `locateIn` gives it. */
  locate(node: number, target: number): number {
    return locateIn(this.targets, target, this.starts[node], this.starts[node] + this.lengths[node]);
  }

  weightOf(node: number, target: number): number {
    const position = this.locate(node, target);
    return position < 0 ? 0 : this.weights[position];
  }

  /** Replaces a whole row. Of entries with the same target, one is kept. */
  put(node: number, { targets, weights, times, kinds }: RowEntries): void {
    const count = targets.length;
    this.lengths[node] = 0;
    if (count > this.#capacities[node]) this.#relocate(node, withSlack(count));
    const start = this.starts[node];
    let position = start;
    let graded = 0;
    for (const index of orderOf(targets)) {
      if (position > start && this.targets[position - 1] === targets[index]) continue;
      this.#write(position, targets[index], weights?.[index] ?? 1, times?.[index] ?? 0, kinds?.[index] ?? 0);
      if (this.weights[position++] !== 1) graded = 1;
    }
    this.lengths[node] = position - start;
    this.graded[node] = graded;
    this.#lastUsed[node] ||= NEVER_USED;
  }

  /** Adds or changes one entry. An absent row stays absent: its fill will bring the entry. */
  set(node: number, target: number, weight: number, time = 0, kinds = 0): void {
    if (!this.has(node)) return;
    let position = this.locate(node, target);
    if (position < 0) {
      const offset = -1 - position - this.starts[node];
      const length = this.lengths[node];
      if (length === this.#capacities[node]) this.#relocate(node, length + (length >> 3) + 2);
      position = this.starts[node] + offset;
      this.#move(position + 1, position, length - offset);
      this.lengths[node]++;
    }
    this.#write(position, target, weight, time, kinds);
    if (weight !== 1) this.graded[node] = 1;
  }

  remove(node: number, target: number): void {
    const position = this.locate(node, target);
    if (position < 0) return;
    this.#move(position, position + 1, this.starts[node] + --this.lengths[node] - position);
  }

  /** Targets by node. Each entry moves once, where removing one at a time from a hub's row would move it every time. */
  removeAll(entries: ReadonlyMap<number, readonly number[]>): void {
    for (const [node, targets] of entries) {
      const gaps = targets.map((target) => this.locate(node, target)).filter((position) => position >= 0);
      const end = this.starts[node] + this.lengths[node];
      gaps.sort((a, b) => a - b);
      for (const [index, gap] of gaps.entries()) this.#move(gap - index, gap + 1, (gaps[index + 1] ?? end) - gap - 1);
      this.lengths[node] -= gaps.length;
    }
  }

  /** Makes this table the whole reverse of a complete one. */
  transpose(source: Rows): void {
    const sources = source.from.ids.length;
    this.#capacities.fill(0);
    this.lengths.fill(0);
    for (let node = 0; node < sources; node++) {
      const end = source.starts[node] + source.lengths[node];
      for (let at = source.starts[node]; at < end; at++) this.#capacities[source.targets[at]]++;
    }
    this.#capacities = this.#capacities.map(withSlack);
    this.compact();
    for (let node = 0; node < sources; node++) {
      const end = source.starts[node] + source.lengths[node];
      for (let at = source.starts[node]; at < end; at++) {
        const row = source.targets[at];
        this.#write(this.starts[row] + this.lengths[row]++, node, source.weights[at], 0, 0);
        if (source.weights[at] !== 1) this.graded[row] = 1;
      }
    }
    this.complete = true;
  }

  /** Marks a present row as used at `tick`, which is above 1. */
  touch(node: number, tick: number): void {
    this.#lastUsed[node] = tick;
  }

  /** Adds the bytes of each row to the entry for its last use. */
  tallyUse(bytesByTick: Map<number, number>): void {
    this.#capacities.forEach((capacity, node) => {
      if (capacity === 0) return;
      const tick = this.#lastUsed[node] || NEVER_USED;
      bytesByTick.set(tick, (bytesByTick.get(tick) ?? 0) + capacity * this.bytesPerEntry);
    });
  }

  /** Drops the rows last used before `tick`. Empty rows cost nothing, and stay. */
  evictBefore(tick: number): void {
    const wasComplete = this.complete;
    for (let node = 0; node < this.from.ids.length; node++) {
      if (wasComplete) this.#lastUsed[node] ||= NEVER_USED;
      if (this.#capacities[node] === 0 || this.#lastUsed[node] >= tick) continue;
      this.#lastUsed[node] = ABSENT;
      this.lengths[node] = 0;
      this.#capacities[node] = 0;
      this.complete = false;
    }
    this.compact();
  }

  /** Closes the gaps between rows, leaving room for at least `extra` entries at the end. */
  compact(extra = 0): void {
    const live = this.#capacities.reduce((sum, capacity) => sum + capacity, 0);
    const size = live + Math.max(extra, live >> 5);
    const { targets, weights, times, kinds } = this;
    this.targets = new Int32Array(size);
    this.weights = new Float32Array(size);
    this.times = new Uint32Array(this.detailed ? size : 0);
    this.kinds = new Int32Array(this.detailed ? size : 0);
    this.#end = 0;
    for (let node = 0; node < this.from.ids.length; node++) {
      const start = this.starts[node];
      const shift = this.#end - start;
      for (let at = start, end = start + this.lengths[node]; at < end; at++) {
        this.targets[at + shift] = targets[at];
        this.weights[at + shift] = weights[at];
        if (!this.detailed) continue;
        this.times[at + shift] = times[at];
        this.kinds[at + shift] = kinds[at];
      }
      this.starts[node] = this.#end;
      this.#end += this.#capacities[node];
    }
  }

  #relocate(node: number, capacity: number): void {
    // Growing by a fraction keeps the cost of compaction in proportion to the entries added.
    if (this.#end + capacity > this.targets.length) this.compact(capacity + ((this.#end + this.starts.length) >> 3));
    this.#move(this.#end, this.starts[node], this.lengths[node]);
    this.starts[node] = this.#end;
    this.#capacities[node] = capacity;
    this.#end += capacity;
  }

  #move(to: number, from: number, count: number): void {
    if (count === 0) return;
    this.targets.copyWithin(to, from, from + count);
    this.weights.copyWithin(to, from, from + count);
    if (!this.detailed) return;
    this.times.copyWithin(to, from, from + count);
    this.kinds.copyWithin(to, from, from + count);
  }

  #write(position: number, target: number, weight: number, time: number, kinds: number): void {
    this.targets[position] = target;
    this.weights[position] = weight;
    if (!this.detailed) return;
    this.times[position] = time;
    this.kinds[position] = kinds;
  }

  #growIndex(): void {
    const { capacity } = this.from;
    this.starts = grown(this.starts, capacity);
    this.lengths = grown(this.lengths, capacity);
    this.graded = grown(this.graded, capacity);
    this.#capacities = grown(this.#capacities, capacity);
    this.#lastUsed = grown(this.#lastUsed, capacity);
  }
}

/** Binary search: the value's position or, if it is not there, -1 less the position at which it would go. */
export function locateIn(sorted: Int32Array, value: number, start: number, end: number): number {
  let low = start;
  let high = end - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else if (sorted[middle] > value) high = middle - 1;
    else return middle;
  }
  return -1 - low;
}

/** Long rows are dear to move, so they get room to grow in place. */
function withSlack(length: number): number {
  return length + (length >> 5);
}

/** The indexes of `targets` by rising target. Packing both into one double lets the native sort do the work. */
function orderOf(targets: ArrayLike<number>): Float64Array {
  const count = targets.length;
  const order = new Float64Array(count);
  for (let index = 0; index < count; index++) order[index] = targets[index] * count + index;
  order.sort();
  for (let index = 0; index < count; index++) order[index] -= Math.floor(order[index] / count) * count;
  return order;
}
