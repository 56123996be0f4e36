import type { SallaPayment } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { PAID_STATUSES } from '@sanad/salla';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../../../order/orders.store';

/** A transaction only moves on, and an invoice only gains its number and its `slug`. So a stale read changes nothing. */
function rankOf({ kind, status, number, is_credit_note }: SallaPayment): number {
  if (kind !== 'transaction') return number === null ? 0 : 1 + Number(is_credit_note === true);
  return status === 'canceled' ? 2 : 2 * PAID_STATUSES.indexOf(status ?? '') + 1;
}

/** Returns the order of each payment that was new or changed. */
export async function keepPayments(
  manager: EntityManager,
  received: (OrderRef & { payment: SallaPayment })[],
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
    received.map(({ store_id, order_id, payment }) => ({
      store_id,
      kind: payment.kind,
      id: payment.id,
      order_id,
      status: payment.status,
      rank: rankOf(payment),
      payment: JSON.stringify(payment),
    })),
  );
  return manager.query(
    `INSERT INTO salla_payments AS stored SELECT DISTINCT ON (store_id, kind, id) * FROM (${rows.select}) AS observed
     ORDER BY store_id, kind, id, rank DESC
     ON CONFLICT (store_id, kind, id) DO UPDATE
       SET order_id = excluded.order_id, status = excluded.status, rank = excluded.rank, payment = excluded.payment
     WHERE (excluded.rank, excluded.order_id <> '', excluded.payment ->> 'amount' IS NOT NULL)
       > (stored.rank, stored.order_id <> '', stored.payment ->> 'amount' IS NOT NULL) RETURNING store_id, order_id`,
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
    `SELECT wanted.*, stored.payments FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
     LATERAL (
       SELECT json_agg(payment ORDER BY payment ->> 'at', id) AS payments FROM salla_payments
       WHERE store_id = wanted.store_id AND order_id = wanted.order_id
     ) AS stored WHERE stored.payments IS NOT NULL`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), row.payments]));
}
