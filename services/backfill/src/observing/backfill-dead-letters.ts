import { Injectable } from '@nestjs/common';
import {
  type DeadLetter,
  DeadLetters,
  type Discard,
  firstCause,
  type InspectedDeadLetter,
  ParkedMessages,
  type Replay,
  UnitOfWork,
} from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { queueReads } from '../queue/read-queue.store';
import {
  countUnreadable,
  findUnreadable,
  listUnreadable,
  unparkById,
  type UnreadableRow,
} from './unreadable-orders.store';

const letterOf = ({
  id,
  store_id,
  order_id,
  event,
  cause,
  attempts,
  parked_at,
}: UnreadableRow): DeadLetter => ({
  id,
  source: 'salla',
  type: event,
  store_id,
  key: order_id || null,
  order_id: order_id || null,
  state: 'parked',
  cause,
  attempts,
  parked_at: parked_at.toISOString(),
});

/** The dead letters of backfill: its consumers', and the orders that Salla gave in a form that could not be read. */
@Injectable()
export class BackfillDeadLetters extends DeadLetters {
  constructor(
    private readonly database: DataSource,
    private readonly messages: ParkedMessages,
  ) {
    super();
  }

  async count(): Promise<number> {
    const { count } = await countUnreadable(this.database.manager);
    return count + (await this.messages.count());
  }

  async list(afterId: string | null, limit: number): Promise<DeadLetter[]> {
    const rows = await listUnreadable(this.database.manager, afterId, limit);
    return [...rows.map(letterOf), ...(await this.messages.list(afterId, limit))]
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .slice(0, limit);
  }

  async inspect(id: string): Promise<InspectedDeadLetter | null> {
    const row = await findUnreadable(this.database.manager, id);
    return row ? { ...letterOf(row), headers: {}, record: null, text: null } : this.messages.inspect(id);
  }

  /** An order that a later read finds unreadable is parked anew. */
  async discard(id: string, why: string, work: UnitOfWork): Promise<Discard> {
    const [order] = await unparkById(work, id, firstCause(), why);
    return order ? { outcome: 'discarded', followed_by: 0 } : this.messages.discard(id, why, work);
  }

  /** Has the order read again. If it is still unreadable, it is parked anew. */
  async replay(id: string, work: UnitOfWork): Promise<Replay> {
    const because = firstCause();
    const [order] = await unparkById(work, id, because);
    if (!order) return this.messages.replay(id, work);
    const { store_id, order_id } = order;
    if (order_id) await queueReads(work.manager, [{ store_id, order_id, reason: 'needed', cause: because }]);
    return { outcome: 'replayed', followed_by: 0 };
  }
}
