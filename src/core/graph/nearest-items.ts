import { outranks, topK } from '../ranking/top-k.js';
import type { Accumulator } from './accumulator.js';
import { totalOf } from './edge-budget.js';
import type { Graph } from './graph.js';
import { pushTo } from './push-to.js';
import { divideByRoots, scatterEvenly, sharedTargets } from './row-math.js';
import { need, PAUSE, type Work } from './work.js';

/**
 * An item's nearest items by cosine, and a few more. It keeps overlaps, not cosines, so that it stays right as degrees
 * rise. Closeness is overlap / sqrt(the other item's degree): the cosine less the factor that all entries share.
 */
export interface NearestList {
  /** Nearest first, as of `sortedAt`. */
  items: number[];
  overlaps: number[];
  /** The nearest item that was left out, as it was then. No item outside the list ranks above it. */
  readonly ceiling: { readonly closeness: number; readonly id: string } | undefined;
  /** How many of the first entries are sure to be the nearest. */
  sure: number;
  sortedAt: number;
}

const SPARE_ENTRIES = 8;
const MAX_GROWN_LENGTH = 64;
const BYTES_PER_ENTRY = 16;
/** With more new edges than this waiting, computing lists as they are needed is cheaper than repairing. */
const MAX_UNREPAIRED = 500;
/** Looking one of a row's entries up in another costs this many steps of a pass. */
const STEPS_PER_MATCH = 8;
/** A repair that would take longer than this is given up. */
const STEPS_PER_BUDGET = 5;

/** ITEM_CF's memo of nearest lists. A new edge changes only its item's overlaps with its user's other items, which are counted again. */
export class NearestItems {
  /** An estimate of the heap that the lists take. */
  bytes = 0;
  #plain = new Map<number, NearestList>();
  /** A new edge changes its user's damping, and so every overlap among that user's items: these are not repaired. */
  #damped = new Map<number, NearestList>();
  /** By item, the users who have joined it since the last repair. */
  #unrepaired = new Map<number, number[]>();
  #version = 0;

  constructor(private readonly graph: Graph) {}

  clear(): void {
    this.#plain = new Map();
    this.#damped = new Map();
    this.#unrepaired = new Map();
    this.bytes = 0;
  }

  edgeAdded(user: number, item: number): void {
    if (this.bytes === 0) return;
    this.#version++;
    if (!this.#repairable() || this.#unrepaired.size >= MAX_UNREPAIRED) {
      this.clear();
      return;
    }
    for (const list of this.#damped.values()) this.bytes -= sizeOf(list);
    this.#damped.clear();
    pushTo(this.#unrepaired, item, user);
  }

  /** The list, if it is known to start with the item's `k` nearest. It is good until the next `yield`. */
  peek(item: number, k: number, damped: boolean): NearestList | undefined {
    const list = (damped ? this.#damped : this.#plain).get(item);
    if (!list || this.#unrepaired.size > 0) return undefined;
    if (list.sortedAt !== this.#version) this.#sort(list);
    return list.sure >= k ? list : undefined;
  }

  /** As `peek`, fetching and computing what it takes. */
  *get(item: number, k: number, damped: boolean, spare: Accumulator): Work<NearestList> {
    const { usersOfItem, itemsOfUser } = this.graph;
    while (this.#unrepaired.size > 0) {
      this.#repairOne(spare);
      yield PAUSE;
    }
    const known = this.peek(item, k, damped);
    if (known) return known;
    yield* need(usersOfItem, [item]);
    // A write may add a user while the others' rows are on their way, and a list built without that row would stay wrong.
    do yield* need(itemsOfUser, usersOfItem.targetsOf(item).slice());
    while (!usersOfItem.targetsOf(item).every((user) => itemsOfUser.has(user)));
    return this.#compute(item, k, damped, spare);
  }

  #repairable(): boolean {
    return this.graph.usersOfItem.complete && this.graph.itemsOfUser.complete;
  }

  #closeness(item: number, overlap: number): number {
    const degree = this.graph.items.degree[item];
    return degree > 0 ? overlap / Math.sqrt(degree) : 0;
  }

  #countOverlaps(item: number, damped: boolean, overlaps: Accumulator): void {
    const { usersOfItem, itemsOfUser, users } = this.graph;
    overlaps.clear();
    for (const user of usersOfItem.targetsOf(item)) {
      const degree = users.degree[user];
      if (degree > 0) scatterEvenly(itemsOfUser, user, damped ? 1 / Math.log(1 + degree) : 1, overlaps);
    }
  }

  #compute(item: number, k: number, damped: boolean, closeness: Accumulator): NearestList {
    const { degree } = this.graph.items;
    this.#countOverlaps(item, damped, closeness);
    const candidates = closeness.nodes;
    divideByRoots(candidates, closeness.values, degree, 1);
    const length = k + SPARE_ENTRIES;
    const nearest = topK(candidates, closeness.values, this.graph.items.ids, length + 1, (other) => other !== item);
    const items = Array.from(nearest.subarray(0, length));
    const cut = nearest.at(length);
    const list = {
      items,
      overlaps: items.map((other) => closeness.values[other] * Math.sqrt(degree[other])),
      ceiling: cut === undefined ? undefined : { closeness: closeness.values[cut], id: this.graph.items.ids[cut] },
      sure: cut === undefined ? Number.POSITIVE_INFINITY : length,
      sortedAt: this.#version,
    };
    this.#store(damped ? this.#damped : this.#plain, item, list);
    return list;
  }

  #store(lists: Map<number, NearestList>, item: number, list: NearestList | undefined): void {
    this.bytes += sizeOf(list) - sizeOf(lists.get(item));
    if (list) lists.set(item, list);
    else lists.delete(item);
  }

  #repairOne(overlaps: Accumulator): void {
    if (!this.#repairable()) {
      this.clear();
      return;
    }
    const [[item, users]] = this.#unrepaired;
    this.#unrepaired.delete(item);
    const { itemsOfUser, usersOfItem, items, limits } = this.graph;
    const others = [...new Set(users.flatMap((user) => [...itemsOfUser.targetsOf(user)]))].filter(
      (other) => other !== item && (this.#mayHold(item, other) || this.#mayHold(other, item)),
    );
    const { degree } = items;
    const oneByOne = STEPS_PER_MATCH * others.reduce((sum, other) => sum + Math.min(degree[item], degree[other]), 0);
    const inOnePass =
      degree[item] < oneByOne ? totalOf(usersOfItem.targetsOf(item), this.graph.users.degree) : oneByOne;
    if (Math.min(oneByOne, inOnePass) > STEPS_PER_BUDGET * limits.edgeBudget) {
      this.clear();
      return;
    }
    if (inOnePass < oneByOne) this.#countOverlaps(item, false, overlaps);
    for (const other of others) {
      const overlap = inOnePass < oneByOne ? overlaps.values[other] : sharedTargets(usersOfItem, item, other).length;
      this.#revise(other, item, overlap);
      this.#revise(item, other, overlap);
    }
  }

  /** Whether the owner has a list that would hold the entry, were the overlap as given or as large as it can be. */
  #mayHold(owner: number, entry: number, overlap?: number): boolean {
    const list = this.#plain.get(owner);
    if (!list) return false;
    const { lengths } = this.graph.usersOfItem;
    const closeness = this.#closeness(entry, overlap ?? Math.min(lengths[owner], lengths[entry]));
    return closeness >= (list.ceiling?.closeness ?? 0) * 0.999999 || list.items.includes(entry);
  }

  #revise(owner: number, entry: number, overlap: number): void {
    const list = this.#plain.get(owner);
    if (!list || !this.#mayHold(owner, entry, overlap)) return;
    const position = list.items.indexOf(entry);
    list.sortedAt = -1;
    if (position >= 0) {
      list.overlaps[position] = overlap;
    } else if (list.items.length > MAX_GROWN_LENGTH) {
      this.#store(this.#plain, owner, undefined);
    } else {
      list.items.push(entry);
      list.overlaps.push(overlap);
      this.bytes += BYTES_PER_ENTRY;
    }
  }

  #sort(list: NearestList): void {
    const { items, overlaps, ceiling } = list;
    const { ids } = this.graph.items;
    const closeness = items.map((item, index) => this.#closeness(item, overlaps[index]));
    // An insertion sort, because a few writes leave a list all but sorted.
    for (let next = 1; next < items.length; next++) {
      for (
        let at = next;
        at > 0 && outranks(closeness[at], ids[items[at]], closeness[at - 1], ids[items[at - 1]]);
        at--
      ) {
        for (const column of [items, overlaps, closeness]) [column[at], column[at - 1]] = [column[at - 1], column[at]];
      }
    }
    if (ceiling) {
      list.sure =
        1 + items.findLastIndex((item, at) => outranks(closeness[at], ids[item], ceiling.closeness, ceiling.id));
    }
    list.sortedAt = this.#version;
  }
}

function sizeOf(list: NearestList | undefined): number {
  return list ? 200 + list.items.length * BYTES_PER_ENTRY : 0;
}
