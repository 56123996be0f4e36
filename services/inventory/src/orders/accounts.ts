import { isDeepStrictEqual } from 'node:util';
import type { Author } from '../ledger/ledger';
import { ReservationBatch } from '../reservations/reservation-batch';
import type { StockBatch } from '../stock/stock-batch';
import type { Booked, OrderRecord } from './order-record';
import type { Account } from './returns';

/** Joins orders to their reservations for one transaction. Salla's orders have none, and cost no query. */
export class Accounts {
  private constructor(private readonly reservations: ReservationBatch) {}

  static async open(batch: StockBatch, reservationIds: string[]): Promise<Accounts> {
    return new Accounts(await ReservationBatch.open(batch, reservationIds));
  }

  /** Its reservations are copies, to be given to `keep`. One that is another order's is left alone. */
  of(order: Booked & Pick<OrderRecord, 'order_id' | 'reservation_ids'>): Account {
    const { order_id, reservation_ids, totals, reships, restocks } = order;
    const reservations = reservation_ids
      .flatMap((id) => this.reservations.stored.get(id) ?? [])
      .filter((stored) => (stored.order_id ?? order_id) === order_id)
      .map((stored) => ({ ...stored, lines: stored.lines.map((line) => ({ ...line })) }));
    return { totals, reships, restocks, reservations };
  }

  /** Publishes those of its reservations that have changed. */
  keep({ reservations }: Account, by: Author): void {
    for (const reservation of reservations)
      if (!isDeepStrictEqual(reservation, this.reservations.stored.get(reservation.id)))
        this.reservations.record(reservation, by);
  }

  save(): Promise<void> {
    return this.reservations.save();
  }
}
