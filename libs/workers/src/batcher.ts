interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets concurrent callers share one write. There is no timer: a batch is whatever arrived in the same turn
 * of the event loop, or while earlier batches were being written.
 */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private running = 0;
  private scheduled = false;

  constructor(
    private readonly write: (items: Item[]) => Promise<Result>,
    private readonly limits: { items: number; concurrency: number },
  ) {}

  /** Settles with the result of the batch that `item` went in. */
  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled || this.waiting.length === 0 || this.running >= this.limits.concurrency) return;
    this.scheduled = true;
    setImmediate(() => void this.writeNext());
  }

  private async writeNext(): Promise<void> {
    const batch = this.waiting.splice(0, this.limits.items);
    this.scheduled = false;
    this.running++;
    this.schedule();
    try {
      const result = await this.write(batch.map(({ item }) => item));
      for (const { resolve } of batch) resolve(result);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.running--;
    this.schedule();
  }
}
