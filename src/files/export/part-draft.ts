import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { appendFile, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { PartSummary } from './export-format.js';
import { readLines } from './read-lines.js';

/** One file of an export while it is gathered. The records of a user or item that is read again replace the earlier ones. */
export class PartDraft<R extends object> {
  #round = 0;
  readonly #written = new Set<number>();
  /** For each key that was read again, the round that last read it. */
  readonly #latest = new Map<string, number>();

  constructor(
    private readonly stem: string,
    private readonly keyOf: (record: R) => string,
  ) {}

  async add(records: Iterable<R>): Promise<void> {
    let text = '';
    for (const record of records) text += `${JSON.stringify(record)}\n`;
    if (text === '') return;
    this.#written.add(this.#round);
    await appendFile(this.#pathOf(this.#round), text);
  }

  /** Voids what has been added under these keys. */
  revise(keys: readonly string[]): void {
    this.#round++;
    for (const key of keys) this.#latest.set(key, this.#round);
  }

  async finish(path: string, stands: (record: R) => boolean = () => true): Promise<PartSummary> {
    const hash = createHash('sha256');
    let rows = 0;
    async function* measure(blocks: AsyncIterable<string[]>) {
      for await (const lines of blocks) {
        const text = lines.map((line) => `${line}\n`).join('');
        rows += lines.length;
        hash.update(text);
        yield text;
      }
    }
    await pipeline(measure(this.#currentLines(stands)), createWriteStream(path, { mode: 0o600, flush: true }));
    return { rows, sha256: hash.digest('hex') };
  }

  async *#currentLines(stands: (record: R) => boolean): AsyncGenerator<string[]> {
    for (const round of this.#written) {
      const isCurrent = (record: R) => (this.#latest.get(this.keyOf(record)) ?? 0) === round && stands(record);
      for await (const lines of readLines(createReadStream(this.#pathOf(round)))) {
        yield this.#latest.size === 0 ? lines : lines.filter((line) => isCurrent(JSON.parse(line)));
      }
      await rm(this.#pathOf(round));
    }
  }

  #pathOf(round: number): string {
    return `${this.stem}.${round}`;
  }
}
