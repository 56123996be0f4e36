import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { startCountingReservations } from '../reservations/reservation-metrics';
import { readStockMetrics } from './maintenance.store';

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

@Injectable()
export class StockMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const rows = await readStockMetrics(this.database.manager);
    for (const { store } of rows) startCountingReservations(store);
    return rows;
  });

  constructor(private readonly database: DataSource) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
