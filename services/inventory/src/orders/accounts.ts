import { isDeepStrictEqual } from 'node:util';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { Sheet } from '../reservations/reservations';
import type { Booked, OrderRecord } from './order-record';
import type { Account } from './returns';

/** Joins orders to their reservations for one transaction. Salla's orders have none, and cost no query. */
export class Accounts {
  private constructor(private readonly sheet: Sheet) {}

  static async open(book: Book, reservationIds: string[]): Promise<Accounts> {
    return new Accounts(await Sheet.open(book, reservationIds));
  }

  /** Its reservations are copies, to be given to `keep`. One that is another order's is left alone. */
  of(order: Booked & Pick<OrderRecord, 'order_id' | 'reservation_ids'>): Account {
    const { order_id, reservation_ids, totals, reships, restocks } = order;
    const reservations = reservation_ids
      .flatMap((id) => this.sheet.held.get(id) ?? [])
      .filter((held) => (held.order_id ?? order_id) === order_id)
      .map((held) => ({ ...held, lines: held.lines.map((line) => ({ ...line })) }));
    return { totals, reships, restocks, reservations };
  }

  /** Publishes those of its reservations that have changed. */
  keep({ reservations }: Account, by: Author): void {
    for (const reservation of reservations)
      if (!isDeepStrictEqual(reservation, this.sheet.held.get(reservation.id)))
        this.sheet.record(reservation, by);
  }

  save(): Promise<void> {
    return this.sheet.save();
  }
}
