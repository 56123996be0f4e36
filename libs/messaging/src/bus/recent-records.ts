import type { BusRecord } from './bus';

const MAX_BYTES = 8_000_000;
/** An estimate of the memory that a record takes beside its value. */
const OVERHEAD_BYTES = 1_000;

/** The records that this process has appended last, so that its readers need not fetch them from the log again. */
export class RecentRecords {
  private readonly records = new Map<string, BusRecord>();
  private bytes = 0;

  add(id: string, record: BusRecord): void {
    this.records.set(id, record);
    this.bytes += record.value.length + OVERHEAD_BYTES;
    if (this.bytes <= MAX_BYTES) return;
    // A quarter at a time, since a map is slow to reach its first entry after many deletions.
    for (const [oldest, { value }] of this.records) {
      if (this.bytes <= 0.75 * MAX_BYTES) break;
      this.records.delete(oldest);
      this.bytes -= value.length + OVERHEAD_BYTES;
    }
  }

  /** Null unless it has every one of them. */
  all(ids: string[]): BusRecord[] | null {
    const found = ids.flatMap((id) => this.records.get(id) ?? []);
    return found.length === ids.length ? found : null;
  }
}
