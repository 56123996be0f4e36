/** When a service last changed anything. Its polls slow down while it is quiet, so that an idle Sanad costs next to nothing. */
export class Activity {
  private lastAt = performance.now();
  private readonly sleepers = new Set<() => void>();

  get quietMs(): number {
    return performance.now() - this.lastAt;
  }

  /** Notes a change, and wakes the loops that had slowed down. */
  notify(): void {
    this.lastAt = performance.now();
    for (const listener of this.sleepers) listener();
  }

  /** Returns a function that removes the listener. */
  onActivity(listener: () => void): () => void {
    this.sleepers.add(listener);
    return () => this.sleepers.delete(listener);
  }
}
