import { LRUCache } from 'lru-cache';

/** How many seconds' worth of requests may come at once. */
const BURST_SECONDS = 2;

/** A token bucket for each caller. */
export class TokenRates {
  /** Hears of each request let through, to tell other workers. */
  onTaken: ((key: string) => void) | undefined;
  readonly #buckets = new LRUCache<string, { left: number; at: number }>({ max: 100_000 });

  constructor(readonly perSecond: number) {}

  /** False if the caller has no request left for now. */
  take(key: string): boolean {
    const bucket = this.#refilled(key);
    if (bucket.left < 1) return false;
    bucket.left--;
    this.onTaken?.(key);
    return true;
  }

  /** Counts requests that other workers have let through. */
  debit(key: string, requests: number): void {
    this.#refilled(key).left -= requests;
  }

  #refilled(key: string) {
    const now = performance.now();
    const full = Math.max(1, this.perSecond * BURST_SECONDS);
    const before = this.#buckets.get(key) ?? { left: full, at: now };
    const bucket = { left: Math.min(full, before.left + ((now - before.at) / 1000) * this.perSecond), at: now };
    this.#buckets.set(key, bucket);
    return bucket;
  }
}
