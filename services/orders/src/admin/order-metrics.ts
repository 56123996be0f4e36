import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { Placements } from '../channels/direct/placements';
import { selectGauges } from './order-metrics.store';

const DESCRIPTIONS = {
  sanad_orders_last_hour: 'Orders that were placed in the last hour',
  sanad_orders_open: 'Orders of the last 30 days that are pending, on hold or confirmed',
  sanad_orders_authorized_unconfirmed:
    'Orders of the last 30 days that are pending or on hold with their payment authorized',
  sanad_placements_waiting: "Other channels' orders that wait for inventory or a payment provider",
  sanad_placements_oldest_seconds: 'How long the oldest waiting placement has waited',
  sanad_payments_unknown: 'Payment operations that a provider may or may not have carried out',
  sanad_fulfillments_waiting: 'Fulfillment orders that no warehouse has accepted yet',
  sanad_fulfillments_oldest_seconds: 'How long the oldest unaccepted fulfillment order has waited',
  sanad_parcels_unlabelled: 'Packed parcels that wait for a label',
};

@Injectable()
export class OrderMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const rows = await selectGauges(this.database.manager);
    // Prometheus sees no increase in a series' first sample.
    for (const { store } of rows) this.placements.metrics.refused.add(0, { store });
    return rows;
  });

  constructor(
    private readonly database: DataSource,
    private readonly placements: Placements,
  ) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
