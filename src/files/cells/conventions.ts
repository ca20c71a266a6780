import { quoted } from '../printable.js';
import { refusal } from '../refusal.js';

/**
 * How a column writes things, where one cell cannot tell: whether 01/02 is in January, whether 17850.0 is 17850.
 * Cells are read on the evidence so far. If a later cell overturns it, the file is read again, which is rare and
 * keeps memory flat.
 */
class Convention<T> {
  #value: T;
  #used = false;
  #overturned = false;

  constructor(assumed: T) {
    this.#value = assumed;
  }

  use(): T {
    this.#used = true;
    return this.#value;
  }

  learn(value: T): void {
    if (value === this.#value) return;
    this.#value = value;
    this.#overturned ||= this.#used;
  }

  /** Ends a reading, and says whether it must be repeated. */
  endReading(): boolean {
    const overturned = this.#overturned;
    this.#used = this.#overturned = false;
    return overturned;
  }
}

/** A convention that may not be guessed: the file must show one way, and only one. */
export class Choice<T> extends Convention<T> {
  readonly #evidence = new Set<T>();
  #doubt: string | undefined;

  constructor(
    assumed: T,
    /** What to tell the user if the file does not settle it. */
    readonly advice: string,
  ) {
    super(assumed);
  }

  witness(value: T): void {
    if (this.#evidence.size === 0) this.learn(value);
    this.#evidence.add(value);
  }

  decide(text: string, place: string): T {
    this.#doubt ??= `${quoted(text)} (${place})`;
    return this.use();
  }

  /** Refuses the file if a cell depended on evidence that never came. */
  check(safeToAssume: boolean): void {
    if (this.#doubt === undefined || this.#evidence.size === 1 || (safeToAssume && this.#evidence.size === 0)) return;
    const reason = this.#evidence.size === 0 ? 'no other row settles it' : 'other rows use both';
    throw refusal(`${this.#doubt} can be read in two ways, and ${reason}. ${this.advice}`);
  }
}

/** A file's conventions, which outlive each reading of it. */
export class Conventions {
  readonly #all = new Map<string, Convention<unknown>>();

  /** True until a cell shows otherwise. */
  unanimous(key: string): Convention<boolean> {
    return this.#get(key, () => new Convention(true));
  }

  choice<T>(key: string, assumed: T, advice: string): Choice<T> {
    return this.#get(key, () => new Choice(assumed, advice));
  }

  /** Ends a reading, and says whether it must be repeated. */
  endReading(): boolean {
    return Array.from(this.#all.values(), (convention) => convention.endReading()).includes(true);
  }

  #get<C extends Convention<unknown>>(key: string, create: () => C): C {
    if (!this.#all.has(key)) this.#all.set(key, create());
    return this.#all.get(key) as C;
  }
}
