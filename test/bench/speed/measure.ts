export interface Timing {
  median: number;
  p99: number;
  perSecond: number;
  calls: number;
}

export interface Effort {
  clients?: number;
  seconds?: number;
  /** The most calls to time, and the most to make first, untimed. */
  calls?: number;
  warmUp?: number;
}

export function summarize(milliseconds: number[], seconds = 0): Timing {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
  return { median: at(0.5), p99: at(0.99), perSecond: sorted.length / seconds, calls: sorted.length };
}

/** Calls `work` with a new number each time, from clients that each wait for their answer. */
export async function measure(work: (call: number) => unknown, effort: Effort = {}): Promise<Timing> {
  const { clients = 1, seconds = 1.5, calls = 100_000, warmUp = 100_000 } = effort;
  let next = 0;
  const run = async (limit: number, duration: number) => {
    const times: number[] = [];
    const [start, last] = [performance.now(), next + limit];
    const client = async () => {
      while (next < last && performance.now() - start < duration * 1000) {
        const begun = performance.now();
        await work(next++);
        times.push(performance.now() - begun);
      }
    };
    await Promise.all(Array.from({ length: clients }, client));
    return summarize(times, (performance.now() - start) / 1000);
  };
  await run(warmUp, seconds / 2);
  return run(calls, seconds);
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
