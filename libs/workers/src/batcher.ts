interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

export interface BatchLimits {
  items: number;
  concurrency: number;
  /** A batch that is not full starts no sooner than this after the one before. */
  spacingMs?: number;
}

/** Lets concurrent callers share one write. */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private running = 0;
  private scheduled = false;
  private spacing: NodeJS.Timeout | undefined;

  constructor(
    private readonly write: (items: Item[]) => Promise<Result>,
    private readonly limits: BatchLimits,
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
    if (this.spacing && this.waiting.length < this.limits.items) return;
    this.scheduled = true;
    setImmediate(() => void this.writeNext());
  }

  private holdBackPartialBatches(): void {
    if (!this.limits.spacingMs) return;
    clearTimeout(this.spacing);
    this.spacing = setTimeout(() => {
      this.spacing = undefined;
      this.schedule();
    }, this.limits.spacingMs);
  }

  private async writeNext(): Promise<void> {
    const batch = this.waiting.splice(0, this.limits.items);
    this.scheduled = false;
    this.running++;
    this.holdBackPartialBatches();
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
