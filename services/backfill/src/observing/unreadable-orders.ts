import { Injectable } from '@nestjs/common';
import {
  type Cause,
  type DeadLetter,
  deadLetterFinding,
  DeadLetters,
  type Discard,
  firstCause,
  type InspectedDeadLetter,
  ParkedMessages,
  type Replay,
  type UnitOfWork,
} from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { queueReads } from '../reads/read-queue';

interface Unreadable {
  store_id: string;
  order_id: string;
  /** `order.listed` or `order.read`. */
  event: string;
  cause: string;
}

type Row = Unreadable & { id: string; attempts: number; parked_at: Date };

const findingFor = ({ id, cause, order_id }: Row) => deadLetterFinding(id, cause, order_id || null);

const letterOf = ({ id, store_id, order_id, event, cause, attempts, parked_at }: Row): DeadLetter => ({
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

/** The reply itself is not kept: it holds a customer's details, and Salla still has it. */
export async function park(work: UnitOfWork, order: Unreadable, because: Cause): Promise<void> {
  const [row] = await work.manager.query<[Row]>(
    `INSERT INTO unreadable_orders AS held (id, store_id, order_id, event, cause) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (store_id, order_id, event) DO UPDATE SET cause = $5, attempts = held.attempts + 1 RETURNING *`,
    [uuidv7(), order.store_id, order.order_id, order.event, order.cause],
  );
  if (row.attempts === 1) work.report('raised', row.store_id, findingFor(row), because);
}

async function release(
  work: UnitOfWork,
  where: string,
  values: unknown[],
  because: Cause,
  outcome?: string,
): Promise<Row[]> {
  const [rows] = await work.manager.query<[Row[], number]>(
    `DELETE FROM unreadable_orders WHERE ${where} RETURNING *`,
    values,
  );
  for (const row of rows) work.report('cleared', row.store_id, { ...findingFor(row), outcome }, because);
  return rows;
}

/** For orders that have now been read in the way that failed before. */
export async function unpark(
  work: UnitOfWork,
  storeId: string,
  event: string,
  ids: string[],
  because: Cause,
): Promise<void> {
  await release(work, 'store_id = $1 AND event = $2 AND order_id = ANY ($3)', [storeId, event, ids], because);
}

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
    const [{ count }] = await this.database.query<[{ count: number }]>(
      'SELECT count(*)::int FROM unreadable_orders',
    );
    return count + (await this.messages.count());
  }

  async list(afterId: string | null, limit: number): Promise<DeadLetter[]> {
    const rows = await this.database.query<Row[]>(
      'SELECT * FROM unreadable_orders WHERE $1::uuid IS NULL OR id > $1 ORDER BY id LIMIT $2',
      [afterId, limit],
    );
    return [...rows.map(letterOf), ...(await this.messages.list(afterId, limit))]
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .slice(0, limit);
  }

  async inspect(id: string): Promise<InspectedDeadLetter | null> {
    const [row] = await this.database.query<Row[]>('SELECT * FROM unreadable_orders WHERE id = $1', [id]);
    return row ? { ...letterOf(row), headers: {}, record: null, text: null } : this.messages.inspect(id);
  }

  /** An order that a later read finds unreadable is parked anew. */
  async discard(id: string, why: string, work: UnitOfWork): Promise<Discard> {
    const [order] = await release(work, 'id = $1', [id], firstCause(), why);
    return order ? { outcome: 'discarded', followed_by: 0 } : this.messages.discard(id, why, work);
  }

  /** Has the order read again. If it is still unreadable, it is parked anew. */
  async replay(id: string, work: UnitOfWork): Promise<Replay> {
    const because = firstCause();
    const [order] = await release(work, 'id = $1', [id], because);
    if (!order) return this.messages.replay(id, work);
    const { store_id, order_id } = order;
    if (order_id) await queueReads(work.manager, [{ store_id, order_id, reason: 'needed', cause: because }]);
    return { outcome: 'replayed', followed_by: 0 };
  }
}
