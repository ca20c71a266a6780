/** A running mean, with its standard error. */
export class Mean {
  count = 0;
  value = 0;
  #squares = 0;

  static of(samples: Iterable<number>): Mean {
    const mean = new Mean();
    for (const sample of samples) mean.add(sample);
    return mean;
  }

  add(sample: number): void {
    const before = this.value;
    this.value += (sample - before) / ++this.count;
    this.#squares += (sample - before) * (sample - this.value);
  }

  get error(): number {
    return this.count > 1 ? Math.sqrt(this.#squares / (this.count - 1) / this.count) : 0;
  }
}
