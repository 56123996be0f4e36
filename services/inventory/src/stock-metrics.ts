import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { startCountingReservations } from './reservations/reservation-metrics';

const DESCRIPTIONS = {
  sanad_reservations_held: 'Reservations that hold stock now',
  sanad_reservations_unbought_units: 'Units that are held for a basket or an order that is not confirmed',
  sanad_reservations_overdue: 'Reservations that have expired and still hold their stock',
  sanad_reservations_overdue_seconds: 'How long ago the first of them expired',
  sanad_stock_unmatched_orders: 'Orders with a line that matches no item or branch',
  sanad_stock_unpushed: 'Balances with a change that has yet to be sent to Salla',
  sanad_stock_sweep_age_seconds: "Since Salla's quantities were last read",
  sanad_ledger_breaks: 'What the last check of the ledger found not to add up',
  sanad_ledger_check_age_seconds: 'Since that check; or since the store got its stock, if it has had none',
};

/** Each count has a partial index of just its rows. Checks are few: one a night, kept for 90 days. */
const OF_EACH_STORE = `
  SELECT store_id AS store, held.*,
    (SELECT count(*) FROM order_stock WHERE store_id = copy.store_id AND unmatched_at IS NOT NULL)
      AS sanad_stock_unmatched_orders,
    (SELECT count(*) FROM balances WHERE store_id = copy.store_id AND pushable) AS sanad_stock_unpushed,
    CASE WHEN can_call THEN extract(epoch FROM now() - swept_at) END AS sanad_stock_sweep_age_seconds,
    breaks AS sanad_ledger_breaks,
    extract(epoch FROM now() - coalesce(finished_at, stocked_since)) AS sanad_ledger_check_age_seconds
  FROM store_copies AS copy
  LEFT JOIN (
    SELECT DISTINCT ON (store_id) store_id, breaks, finished_at FROM reconciliations
    WHERE finished_at IS NOT NULL ORDER BY store_id, finished_at DESC
  ) AS checked USING (store_id), LATERAL (
    SELECT count(*) AS sanad_reservations_held,
      coalesce(sum((SELECT sum((line ->> 'quantity')::bigint) FROM json_array_elements(lines) AS line))
        FILTER (WHERE expires_at IS NOT NULL), 0) AS sanad_reservations_unbought_units,
      count(*) FILTER (WHERE expires_at < now()) AS sanad_reservations_overdue,
      greatest(0, extract(epoch FROM now() - min(expires_at))) AS sanad_reservations_overdue_seconds
    FROM reservations WHERE store_id = copy.store_id AND state = 'held'
  ) AS held`;

@Injectable()
export class StockMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const rows = await this.database.query<{ store: string }[]>(OF_EACH_STORE);
    for (const { store } of rows) startCountingReservations(store);
    return rows;
  });

  constructor(private readonly database: DataSource) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
