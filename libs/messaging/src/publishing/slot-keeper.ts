import { type Logger, messageOf } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import type { DataSource } from 'typeorm';
import { type Mark, OutboxSlot } from './outbox-slot';
import { type Drain, publishedCounter } from './relay';

const POLL_MS = 500;

/** Debezium confirms a mark a few polls later. Waiting for each before the next would keep rows twice as long. */
const MARKS_AT_ONCE = 8;

/** The connector's heartbeat moves even an idle slot twice a second. */
const CONFIRM_TIMEOUT_MS = 60_000;

/** Where Debezium drains the outbox: keeps its slot whole, and deletes the rows that it has confirmed. */
export class SlotKeeper implements Drain {
  private readonly published = publishedCounter();
  private readonly loop: WorkerLoop;
  /** Oldest first. */
  private awaited: (Mark & { since: number })[] = [];
  private wasFed = false;

  private constructor(
    private readonly service: string,
    database: DataSource,
    private readonly logger: Logger,
  ) {
    const step = (): Promise<boolean> => OutboxSlot.locked(database, (slot) => this.tend(slot));
    this.loop = new WorkerLoop('slot keeper', step, { pollMs: POLL_MS }, logger);
  }

  static async start(service: string, database: DataSource, logger: Logger): Promise<SlotKeeper> {
    await OutboxSlot.locked(database, (slot) => slot.handOver()).catch((error: unknown) => {
      throw new Error(
        `SANAD_OUTBOX=debezium needs wal_level=logical, a free replication slot and a role with REPLICATION (${messageOf(error)})`,
      );
    });
    return new SlotKeeper(service, database, logger);
  }

  get stalled(): string | null {
    return this.loop.stalled;
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async tend(slot: OutboxSlot): Promise<boolean> {
    const { name, is_handed_over, is_whole, is_read, is_fed, has_same_reader } = await slot.state();
    if (!is_whole || !is_read || is_fed !== this.wasFed) this.awaited = [];
    this.wasFed = is_fed;
    if (!is_handed_over) throw new Error('An instance with SANAD_OUTBOX=relay has taken the outbox back');
    if (!is_whole) {
      this.logger.warn({ slot: name }, 'the replication slot was lost; making a new one');
      await slot.replace();
      return true;
    }
    // Each time that it connects, Debezium skips all before its own offsets, and then confirms that. They may be wrong.
    if (is_fed && !has_same_reader) {
      await slot.stopFeeding();
      return true;
    }
    if (!is_read) throw new Error(`Debezium is not reading the replication slot ${name}`);

    const confirmed = await slot.confirmed();
    const passed = this.awaited.findLast(({ position }) => position <= confirmed);
    this.awaited = this.awaited.filter(({ position }) => position > confirmed);
    // A new slot is fed only once its reader has confirmed something. One with offsets from another
    // server would skip the rows, and a long backlog, written again and left unread, could lose the slot.
    if (passed && !is_fed) await slot.feed();
    else if (passed?.rows) this.published.add(await slot.clear(passed), { service: this.service });

    if (this.awaited.length < MARKS_AT_ONCE) this.awaited.push({ ...(await slot.mark()), since: Date.now() });
    if (Date.now() - (this.awaited[0]?.since ?? Infinity) > CONFIRM_TIMEOUT_MS)
      throw new Error(`Debezium has confirmed nothing on the replication slot ${name} for over a minute`);
    return false;
  }
}
