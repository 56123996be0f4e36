import { fromCursor, Problem } from '@sanad/http';
import { parseInstant, parseRangeEnd, RIYADH } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { OrderRow } from '../core/order.entity';
import { StoreCopy } from '../core/store-copy.entity';
import type { OrdersQuery } from './order-requests';

const STATE_FILTERS = ['status', 'commercial', 'payment', 'fulfillment', 'shipping', 'return'] as const;

export const placeOf = (row: OrderRow): string => `${row.listed_at.getTime()} ${row.id}`;

/** Newest first, with one row beyond the limit. */
export async function listOrders(
  manager: EntityManager,
  store: string,
  query: OrdersQuery,
): Promise<OrderRow[]> {
  const select = manager.createQueryBuilder(OrderRow, 'o').where('o.store_id = :store', { store });
  for (const name of STATE_FILTERS) {
    if (query[name]) select.andWhere(`o.${name} IN (:...${name})`, { [name]: query[name] });
  }
  if (query.reference) select.andWhere('o.reference = :reference', { reference: query.reference });

  if (query.from ?? query.to) {
    const zone = (await manager.findOneBy(StoreCopy, { id: store }))?.timezone ?? RIYADH;
    const start = query.from && (parseInstant(query.from, zone) ?? refuseTime('from'));
    const end = query.to && (parseRangeEnd(query.to, zone) ?? refuseTime('to'));
    if (start && end && start >= end)
      throw Problem.invalid({ field: 'from', message: 'from must not be after to' });
    select.andWhere('o.placed_at IS NOT NULL');
    if (start) select.andWhere('o.listed_at >= :start', { start });
    if (end) select.andWhere('o.listed_at < :end', { end });
  }

  const [millis, id] = fromCursor(query.cursor, /^-?\d{1,14} [\w.-]{1,64}$/)?.split(' ') ?? [];
  if (id) select.andWhere('(o.listed_at, o.id) < (:at, :id)', { at: new Date(Number(millis)), id });
  return select
    .orderBy('o.listed_at', 'DESC')
    .addOrderBy('o.id', 'DESC')
    .limit(query.limit + 1)
    .getMany();
}

function refuseTime(field: string): never {
  const message = `${field} must be a day such as 2026-01-31, or an RFC 3339 time (in a URL, write + as %2B)`;
  throw Problem.invalid({ field, message });
}
