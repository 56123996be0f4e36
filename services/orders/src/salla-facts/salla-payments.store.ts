import type { SallaPayment } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { PAID_STATUSES } from '@sanad/salla';
import type { EntityManager, MigrationInterface, QueryRunner } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../core/orders.store';

export class AddSallaPayments1799020800100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE salla_payments (
        store_id text COLLATE "C" NOT NULL,
        kind text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        -- Empty for a transaction that has no order.
        order_id text COLLATE "C" NOT NULL,
        status text,
        rank int NOT NULL,
        payment json NOT NULL,
        PRIMARY KEY (store_id, kind, id)
      );
      CREATE INDEX salla_payments_of_order ON salla_payments (store_id, order_id);

      CREATE TABLE payment_sweeps (
        store_id text COLLATE "C" PRIMARY KEY,
        due_at timestamptz NOT NULL DEFAULT now(),
        -- News came while it was under way, so another follows at once.
        again boolean NOT NULL DEFAULT false,
        list int NOT NULL DEFAULT 0,
        page int NOT NULL DEFAULT 1,
        -- As the list's first page gave it.
        total int NOT NULL DEFAULT 0,
        -- By list: the rows that Salla counted and that a whole walk did not find.
        unfound json NOT NULL DEFAULT '{}'
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE salla_payments, payment_sweeps');
  }
}

/** A transaction only moves on, and an invoice only gains its number. So a stale read changes nothing. */
function rankOf({ kind, status, number }: SallaPayment): number {
  if (kind !== 'transaction') return Number(number !== null);
  return status === 'canceled' ? 2 : 2 * PAID_STATUSES.indexOf(status ?? '') + 1;
}

/** Gives the orders of those that are news. */
export async function keepPayments(
  manager: EntityManager,
  heard: (OrderRef & { payment: SallaPayment })[],
): Promise<OrderRef[]> {
  const rows = rowSet(
    {
      store_id: 'text',
      kind: 'text',
      id: 'text',
      order_id: 'text',
      status: 'text',
      rank: 'int',
      payment: 'json',
    },
    heard.map(({ store_id, order_id, payment }) => {
      const { kind, id, status } = payment;
      return {
        store_id,
        kind,
        id,
        order_id,
        status,
        rank: rankOf(payment),
        payment: JSON.stringify(payment),
      };
    }),
  );
  return manager.query(
    `INSERT INTO salla_payments AS held SELECT DISTINCT ON (store_id, kind, id) * FROM (${rows.select}) AS heard
     ORDER BY store_id, kind, id, rank DESC
     ON CONFLICT (store_id, kind, id) DO UPDATE
       SET order_id = excluded.order_id, status = excluded.status, rank = excluded.rank, payment = excluded.payment
     WHERE (excluded.rank, excluded.order_id <> '') > (held.rank, held.order_id <> '') RETURNING store_id, order_id`,
    rows.parameters,
  );
}

/** Oldest first. */
export async function paymentsOf(
  manager: EntityManager,
  refs: OrderRef[],
): Promise<Map<string, SallaPayment[]>> {
  const wanted = refSet(refs);
  const rows = await manager.query<(OrderRef & { payments: SallaPayment[] })[]>(
    `SELECT wanted.*, held.payments FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
     LATERAL (
       SELECT json_agg(payment ORDER BY payment ->> 'at', id) AS payments FROM salla_payments
       WHERE store_id = wanted.store_id AND order_id = wanted.order_id
     ) AS held WHERE held.payments IS NOT NULL`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), row.payments]));
}

/** After a moment, so that a run of refunds shares one sweep. */
export async function sweepSoon(manager: EntityManager, storeIds: string[]): Promise<void> {
  await manager.query(
    `UPDATE payment_sweeps SET again = due_at <= now(), due_at = least(due_at, now() + interval '5 seconds')
     WHERE store_id = ANY ($1)`,
    [storeIds],
  );
}
