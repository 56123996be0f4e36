import { type Logger, messageOf } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import type { DataSource } from 'typeorm';
import { type Mark, OutboxSlot } from './outbox-slot';
import { type Drain, publishedCounter } from './relay';

const POLL_MS = 500;

/** The connector's heartbeat moves even an idle slot every second. */
const CONFIRM_PATIENCE_MS = 60_000;

/** Where Debezium drains the outbox: keeps its slot whole, and deletes the rows that it has confirmed. */
export class SlotKeeper implements Drain {
  private readonly published = publishedCounter();
  private readonly loop: WorkerLoop;
  private awaited: (Mark & { since: number }) | undefined;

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
    const { name, is_handed_over, is_whole, is_read, is_fed } = await slot.state();
    if (!is_handed_over) throw new Error('An instance with SANAD_OUTBOX=relay has taken the outbox back');
    if (!is_whole) {
      this.logger.warn({ slot: name }, 'the replication slot was lost; making a new one');
      await slot.replace();
      return true;
    }
    if (!is_read) {
      this.awaited = undefined;
      throw new Error(`Debezium is not reading the replication slot ${name}`);
    }
    // Only for a reader: a long backlog, written again and left unread, could lose the slot once more.
    if (!is_fed) await slot.feed();

    const cleared = this.awaited ? await slot.clear(this.awaited) : 0;
    if (cleared !== null) {
      this.published.add(cleared, { service: this.service });
      this.awaited = { ...(await slot.mark()), since: Date.now() };
    } else if (Date.now() - (this.awaited?.since ?? 0) > CONFIRM_PATIENCE_MS) {
      throw new Error(`Debezium has confirmed nothing on the replication slot ${name} for over a minute`);
    }
    return false;
  }
}
