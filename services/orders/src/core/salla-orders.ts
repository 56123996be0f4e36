import type { Instant, OrderObservation, SallaPayment } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { OrderRef } from './orders.store';

export interface Concerned extends OrderRef {
  cause: Cause;
}

export interface Observed extends Concerned {
  observation: OrderObservation | null;
  payment: SallaPayment | null;
}

/** What a read of one order's history and transactions found. */
export interface PaymentCheck {
  startedAt: Instant;
  payments: SallaPayment[];
}

/** How another feature passes on what it has read from Salla, in its own transaction. */
export abstract class SallaOrders {
  /** Gives the number of payments that were news. */
  abstract observe(work: UnitOfWork, observed: Observed[]): Promise<number>;

  abstract observeCheck(work: UnitOfWork, order: Concerned, check: PaymentCheck): Promise<void>;
}
