import { Inject, Injectable } from '@nestjs/common';
import { Outbox } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import { commitStep, type Run } from '../backfills/run';
import { Peers } from '../common/peers';
import { deleteMarks } from '../observing/order-marks.store';
import { ListedOrders } from './listed-orders';
import { WindowReader } from './window-reader';
import { type Reading, Window } from './window.entity';
import { findOldestOutboxRow } from './windows.store';

const ASK_AGAIN_MS = 300;

/** The last step of a window's proof: the orders service holds each order that was listed. */
@Injectable()
export class WindowProof {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    private readonly listedOrders: ListedOrders,
    private readonly reader: WindowReader,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
  ) {}

  async confirm(run: Run, window: Window, reading: Reading): Promise<void> {
    const save = (changes: Partial<Window>): Promise<unknown> =>
      commitStep(this.outbox, run, ({ manager }) => manager.update(Window, window.id, changes));
    let count = 0;
    for await (const ids of this.absentIds(run, reading)) count += ids.length;
    if (count === 0) {
      const { unreadable } = window;
      const cause = `${unreadable} of its orders could not be read; "sanad dead-letters list" says why`;
      await save(unreadable > 0 ? { state: 'incomplete', cause } : { state: 'proven', cause: null });
      return;
    }

    const cause = `The orders service lacks ${count} of the orders that were listed`;
    const isMoving = count !== reading.absent?.count || (await this.isStillSending());
    const absent = isMoving || !reading.absent ? { count, since: Date.now() } : reading.absent;
    const stillMs = Date.now() - absent.since;
    if (stillMs < this.settings.pageCacheMs / 3) {
      await save({
        reading: { ...reading, absent },
        cause,
        due_at: new Date(Date.now() + ASK_AGAIN_MS + stillMs / 4),
      });
      return;
    }
    // They are not on their way, so the next reading must publish them again.
    for await (const ids of this.absentIds(run, reading))
      await deleteMarks(this.database.manager, run.store.id, ids);
    await this.reader.restart(run, window, cause);
  }

  private async *absentIds(run: Run, reading: Reading): AsyncGenerator<string[]> {
    for await (const ids of this.listedOrders.readableIds(reading))
      yield this.peers.absentOrders(run.store.id, ids);
  }

  /** True while the bus is down. */
  private async isStillSending(): Promise<boolean> {
    const oldest = await findOldestOutboxRow(this.database.manager);
    return oldest !== undefined && Date.now() - Date.parse(oldest.time) > 5_000;
  }
}
