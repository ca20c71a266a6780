import { grown, type Nodes } from './nodes.js';
import { maximum } from './vector-math.js';

/** Keeps an item that is decades behind the hottest above zero. */
const LEAST_SHARE = 2 ** -900;
/** The powers are taken again once the hottest item is this many half-lives from their base. */
const DRIFT = 64;
const LEAST_POWER = LEAST_SHARE * 2 ** -DRIFT;

/** Each item's recent activity; see `heatOf`. */
export class Heat {
  /** Minus infinity for an item with no dated edge. */
  byItem = new Float64Array(0);
  /** 2^(heat - base), kept once asked for: a power for each item takes five times as long as the rest of a request. */
  #powers = new Float64Array(0);
  #base = Number.NaN;

  constructor(private readonly items: Nodes) {
    const grow = () => {
      this.byItem = grown(this.byItem, items.capacity).fill(Number.NEGATIVE_INFINITY, this.byItem.length);
      this.#base = Number.NaN;
    };
    grow();
    items.onGrow(grow);
  }

  get bytes(): number {
    return this.byItem.byteLength + this.#powers.byteLength;
  }

  set(item: number, heat: number | null): void {
    this.byItem[item] = heat ?? Number.NEGATIVE_INFINITY;
    if (!Number.isNaN(this.#base)) this.#powers[item] = shareOf(this.byItem[item], this.#base, LEAST_POWER);
  }

  /** Writes each item's `shareOf` the hottest, and returns the heat of that. */
  shares(into: Float64Array): number {
    const hottest = maximum(this.byItem);
    if (!Number.isFinite(hottest)) return hottest;
    if (!(Math.abs(hottest - this.#base) < DRIFT)) {
      this.#base = hottest;
      this.#powers = this.byItem.map((heat) => shareOf(heat, hottest, LEAST_POWER));
    }
    scale(this.#powers, 2 ** (this.#base - hottest), this.items.ids.length, into);
    return hottest;
  }
}

export function shareOf(heat: number, hottest: number, least = LEAST_SHARE): number {
  return Number.isFinite(heat) ? Math.max(least, 2 ** (heat - hottest)) : 0;
}

function scale(powers: Float64Array, factor: number, count: number, into: Float64Array): void {
  for (let item = 0; item < count; item++) {
    const share = powers[item] * factor;
    into[item] = share > 0 && share < LEAST_SHARE ? LEAST_SHARE : share;
  }
}
