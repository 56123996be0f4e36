import type { EntityManager } from 'typeorm';
import { findOrderIds } from '../../order/find-order-ids.store';
import { OrderRow } from '../../order/order.entity';
import { periodOf, placeIn } from '../../order/period';
import type { OrdersQuery } from './order-requests';

const STATE_FILTERS = ['status', 'commercial', 'payment', 'fulfillment', 'shipping', 'return'] as const;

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
  if (query.search) {
    const ids = await findOrderIds(manager, store, query.search.trim().replace(/^#/, ''));
    select.andWhere('o.id = ANY (:ids)', { ids });
  }

  const { start, end } = await periodOf(manager, store, query);
  if (start ?? end) select.andWhere('o.placed_at IS NOT NULL');
  if (start) select.andWhere('o.listed_at >= :start', { start });
  if (end) select.andWhere('o.listed_at < :end', { end });
  const place = placeIn(query.cursor);
  if (place) select.andWhere('(o.listed_at, o.id) < (:at, :id)', place);
  return select
    .orderBy('o.listed_at', 'DESC')
    .addOrderBy('o.id', 'DESC')
    .limit(query.limit + 1)
    .getMany();
}
