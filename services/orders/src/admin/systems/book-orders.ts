import { rowSet } from '@sanad/database';
import { IsId, IsIntInRange, IsText, OptionalField, Problem } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { noteAcknowledged } from '../../lifecycle/note-acknowledged';
import { keyOf, noSuchOrder, type OrderRef } from '../../order/orders.store';
import { addReferences, MAX_REFERENCE_LENGTH } from '../../order/references.store';

export class Booking {
  @IsId('The id that the system is registered under') system!: string;
  @IsId("The order's id") order_id!: string;
  @IsIntInRange(1, 2 ** 31 - 1, 'The highest `aggregate_version` of the order that it has handled')
  version!: number;
  @OptionalField(
    IsText(
      'Its own, such as the number of its sales order. The order can then be found by it',
      MAX_REFERENCE_LENGTH,
    ),
  )
  reference?: string;
}

export type Booked = Booking & { store_id: string; cause: Cause };

export const bookedIn = (
  store_id: string,
  { system, order_id, version, reference }: Booking,
  cause: Cause,
): Booked => ({ store_id, order_id, system, version, reference, cause });

/** Keeps the highest version that each system has acknowledged of each order, so repeats and any order of arrival end alike. */
export async function bookOrders(work: UnitOfWork, booked: Booked[]): Promise<void> {
  if (booked.length === 0) return;
  const { manager } = work;
  const rows = rowSet<Omit<Booked, 'reference' | 'cause'>>(
    { store_id: 'text', order_id: 'text', system: 'text', version: 'int' },
    booked,
  );
  const [wrong] = await manager.query<(Booked & { newest: number | null })[]>(
    `SELECT * FROM (
       SELECT *, (SELECT version FROM orders WHERE store_id = said.store_id AND id = said.order_id) AS newest FROM (${rows.select}) AS said
     ) AS said WHERE newest IS NULL OR version > newest
       OR NOT EXISTS (SELECT FROM systems WHERE store_id = said.store_id AND id = said.system) LIMIT 1`,
    rows.parameters,
  );
  if (wrong) throw refusalOf(wrong);
  const raised = await manager.query<OrderRef[]>(
    `INSERT INTO bookings AS held SELECT store_id, order_id, system, max(version) FROM (${rows.select}) AS said GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
     ON CONFLICT (store_id, order_id, system) DO UPDATE SET version = excluded.version, booked_at = now()
     WHERE held.version < excluded.version RETURNING store_id, order_id`,
    rows.parameters,
  );
  await addReferences(
    manager,
    booked.flatMap(({ store_id, order_id, system, reference: id }) =>
      id
        ? {
            store_id,
            order_id,
            subject_type: 'order',
            subject_id: order_id,
            system,
            type: 'booking',
            id,
            actor: system,
          }
        : [],
    ),
  );
  const changed = new Set(raised.map(keyOf));
  for (const booking of booked)
    if (changed.delete(keyOf(booking))) noteAcknowledged(work, booking, booking.cause);
}

function refusalOf(wrong: Booked & { newest: number | null }): Problem {
  const { order_id, system, version, newest } = wrong;
  if (newest === null) return noSuchOrder(wrong);
  return version > newest
    ? Problem.invalidField('version', `${version} is past order ${order_id}'s newest, ${newest}`)
    : Problem.invalidField('system', `${system} is not registered in this store`);
}
