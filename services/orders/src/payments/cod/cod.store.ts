import type { CashOnDelivery, Instant, Money } from '@sanad/contracts';
import { queryInIndexOrder } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { afterPlace } from '../../order/period';

export const AMOUNT = `(snapshot #>> '{payments,cod,amount,amount}')::numeric`;

export const REMITTED = `(snapshot #>> '{payments,cod,remitted,amount}')::numeric`;

export const HAS_REMITTANCE = `${REMITTED} > 0`;

/** Cash that was collected before the store was connected may have been remitted then too, unless a statement has named it. */
export const IS_OWED = `cod = 'collected' AND (saw_collection OR NOT (snapshot ->> 'historical')::boolean OR ${HAS_REMITTANCE})`;

export const IS_BEFORE_CONNECTION = `cod = 'collected' AND NOT (${IS_OWED})`;

export const OUTSTANDING = `${AMOUNT} - ${REMITTED}`;

export const isOverdue = (days: string): string =>
  `${IS_OWED} AND collected_at < now() - ${days} * interval '1 day'`;

export interface CodRow {
  id: string;
  reference: string | null;
  cash: CashOnDelivery;
  listed_at: Date;
  collected_at: Date | null;
  before_connection: boolean;
  carriers: string[];
  waybills: string[];
}

/** A condition on `parcels`, within a query on `orders`. */
export const ORDER_PARCELS = `parcels.store_id = orders.store_id AND parcels.order_id = orders.id
  AND parcel ->> 'direction' = 'outbound' AND parcel ->> 'status' <> 'cancelled'`;

/** The names of the order's carriers together. Null if it has none. */
export const CARRIER = `(SELECT string_agg(DISTINCT parcel ->> 'carrier_name', ', ') FROM parcels WHERE ${ORDER_PARCELS})`;

export const SELECT_COD = `SELECT id, reference, snapshot #> '{payments,cod}' AS cash, listed_at, collected_at, ${IS_BEFORE_CONNECTION} AS before_connection,
  ARRAY(SELECT DISTINCT parcel ->> 'carrier_name' FROM parcels WHERE ${ORDER_PARCELS} AND parcel ->> 'carrier_name' IS NOT NULL) AS carriers,
  ARRAY(SELECT DISTINCT r.id FROM outside_references AS r WHERE r.store_id = orders.store_id AND r.order_id = orders.id AND type = 'waybill') AS waybills
  FROM orders`;

/** What has been remitted grows for ever, so only the orders of these last days are added up. */
const REMITTED_DAYS = 30;

const STAGES = {
  due: [`cod = 'due'`, AMOUNT],
  collected: [IS_OWED, OUTSTANDING],
  overdue: [isOverdue('$2'), OUTSTANDING],
  remitted: [`${HAS_REMITTANCE} AND listed_at > now() - interval '${REMITTED_DAYS} days'`, REMITTED],
} as const;

export type CodByCarrier = { carrier: string | null } & Record<
  keyof typeof STAGES,
  { orders: number; amount: Money }
>;

/** An order with several carriers is counted once, under their names together. */
export function codByCarrier(
  manager: EntityManager,
  storeId: string,
  overdueDays: number,
): Promise<CodByCarrier[]> {
  // Adding a zero with the currency's decimals keeps those where nothing is summed.
  const totals = Object.entries(STAGES).map(
    ([stage, [which, amount]]) => `json_build_object(
      'orders', count(*) FILTER (WHERE ${which}),
      'amount', json_build_object(
        'amount', (coalesce(sum(${amount}) FILTER (WHERE ${which}), 0) + 0 * min(${AMOUNT}))::text, 'currency', currency
      )) AS ${stage}`,
  );
  return manager.query(
    `SELECT carrier, ${totals.join(', ')} FROM (
       SELECT snapshot, cod, listed_at, collected_at, saw_collection, snapshot #>> '{payments,cod,amount,currency}' AS currency,
         ${CARRIER} AS carrier
       FROM orders WHERE store_id = $1 AND (
         cod = 'due' OR (${IS_OWED}) OR (cod = 'remitted' AND listed_at > now() - interval '${REMITTED_DAYS} days')
       )
     ) AS orders GROUP BY carrier, currency ORDER BY carrier, currency`,
    [storeId, overdueDays],
  );
}

const conditionsFor = (overdueDays: number) => ({
  due: `cod = 'due'`,
  collected: IS_OWED,
  remitted: `cod = 'remitted'`,
  overdue: isOverdue(String(overdueDays)),
  has_remittance: `cod IS NOT NULL AND ${HAS_REMITTANCE}`,
  before_connection: IS_BEFORE_CONNECTION,
});

interface CodFilter {
  state?: keyof ReturnType<typeof conditionsFor>;
  carrier?: string;
  overdue_days: number;
  after: ReturnType<typeof afterPlace>;
  end: Instant | null;
  limit: number;
}

export const listCod = (manager: EntityManager, storeId: string, filter: CodFilter): Promise<CodRow[]> =>
  queryInIndexOrder(
    manager,
    `${SELECT_COD} WHERE store_id = $1 AND ${filter.state ? conditionsFor(filter.overdue_days)[filter.state] : 'cod IS NOT NULL'}
       AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND ($6::text IS NULL OR coalesce(${CARRIER}, 'none') = $6)
     ORDER BY listed_at, id LIMIT $5`,
    [storeId, ...filter.after, filter.end ?? 'infinity', filter.limit + 1, filter.carrier ?? null],
  );

export const sumOverdueCash = (
  manager: EntityManager,
  storeId: string,
  overdue_days: number,
): Promise<{ sum: string }[]> =>
  manager.query(
    `SELECT format('%s %s on %s orders', snapshot #>> '{total,currency}', sum(${OUTSTANDING}), count(*)) AS sum
           FROM orders WHERE store_id = $1 AND ${isOverdue('$2')} GROUP BY snapshot #>> '{total,currency}' ORDER BY 1`,
    [storeId, overdue_days],
  );
