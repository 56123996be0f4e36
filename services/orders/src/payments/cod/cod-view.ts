import type { CashOnDelivery } from '@sanad/contracts';
import type { CodView } from '@sanad/extracts';
import { minorOf, toMoney } from '@sanad/money';
import { IS_BEFORE_CONNECTION } from './cod-policy';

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
export const ITS_PARCELS = `parcels.store_id = orders.store_id AND parcels.order_id = orders.id
  AND parcel ->> 'direction' = 'outbound' AND parcel ->> 'status' <> 'cancelled'`;

/** The names of the order's carriers together. Null if it has none. */
export const CARRIER = `(SELECT string_agg(DISTINCT parcel ->> 'carrier_name', ', ') FROM parcels WHERE ${ITS_PARCELS})`;

export const SELECT_COD = `SELECT id, reference, snapshot #> '{payments,cod}' AS cash, listed_at, collected_at, ${IS_BEFORE_CONNECTION} AS before_connection,
  ARRAY(SELECT DISTINCT parcel ->> 'carrier_name' FROM parcels WHERE ${ITS_PARCELS} AND parcel ->> 'carrier_name' IS NOT NULL) AS carriers,
  ARRAY(SELECT DISTINCT r.id FROM outside_references AS r WHERE r.store_id = orders.store_id AND r.order_id = orders.id AND type = 'waybill') AS waybills
  FROM orders`;

export function showCod({
  id,
  reference,
  cash,
  collected_at,
  before_connection,
  carriers,
  waybills,
}: CodRow): CodView {
  const { state, amount, remitted } = cash;
  const outstanding = toMoney({
    minor: state === 'collected' && !before_connection ? minorOf(amount) - minorOf(remitted) : 0,
    currency: amount.currency,
  });
  return {
    order_id: id,
    reference,
    state,
    amount,
    remitted,
    outstanding,
    before_connection,
    collected_at: collected_at?.toISOString() ?? null,
    carriers,
    waybills,
  };
}
