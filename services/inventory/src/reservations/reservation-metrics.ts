import type { Reservation } from '@sanad/contracts';
import { atFirstUse, LONG_SECONDS } from '@sanad/telemetry';
import type { StockBatch } from '../stock/stock-batch';

const OUTCOMES = ['held', 'used', 'released', 'expired', 'short'] as const;

const instruments = atFirstUse((meter) => ({
  outcomes: meter.createCounter('sanad_reservations', {
    description:
      'Reservations as they are held, used, released or expire, and requests that found stock short',
  }),
  lifetime: meter.createHistogram('sanad_reservation_seconds', {
    description: 'From making a reservation to its end',
    ...LONG_SECONDS,
  }),
}));

/** Prometheus sees no increase in a series' first sample, so each starts at zero. */
export function startCountingReservations(store: string): void {
  for (const outcome of OUTCOMES) instruments().outcomes.add(0, { store, outcome });
}

export function countShortage({ work, storeId }: StockBatch): void {
  work.afterCommit(() => instruments().outcomes.add(1, { store: storeId, outcome: 'short' }));
}

/** For a reservation that has just entered its state. */
export function countReservation(
  { work, storeId, ledger }: StockBatch,
  { state, created_at }: Reservation,
): void {
  const labels = { store: storeId, outcome: state };
  work.afterCommit(() => {
    instruments().outcomes.add(1, labels);
    if (state !== 'held')
      instruments().lifetime.record((Date.parse(ledger.now) - Date.parse(created_at)) / 1000, labels);
  });
}
