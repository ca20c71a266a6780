import type { RowEntry, Rows } from './rows.js';

/** An edit to a shorter row moves so little that it is made at once. */
const LONG_ROW = 1024;

/** Edits to one table. Those to long rows wait for `settle`, so that a hub's entries move once and not once an edit. */
export class RowEdits {
  /** By node, then target; null removes. */
  readonly #waiting = new Map<number, Map<number, RowEntry | null>>();

  constructor(private readonly rows: Rows) {}

  set(node: number, target: number, weight: number, time = 0, kinds = 0): void {
    if (this.rows.lengths[node] < LONG_ROW) this.rows.set(node, [{ target, weight, time, kinds }]);
    else this.#waitingFor(node).set(target, { target, weight, time, kinds });
  }

  remove(node: number, target: number): void {
    if (this.rows.lengths[node] >= LONG_ROW) this.#waitingFor(node).set(target, null);
    else if (this.rows.locate(node, target) >= 0) this.rows.remove(node, [target]);
  }

  settle(): void {
    for (const [node, edits] of this.#waiting) {
      this.rows.remove(
        node,
        [...edits.keys()].filter((target) => !edits.get(target)),
      );
      this.rows.set(
        node,
        [...edits.values()].filter((entry) => entry !== null),
      );
    }
    this.#waiting.clear();
  }

  #waitingFor(node: number): Map<number, RowEntry | null> {
    const edits = this.#waiting.get(node) ?? new Map();
    this.#waiting.set(node, edits);
    return edits;
  }
}
