import type { OrderObservation } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { OrderRef } from './orders.store';

export interface Concerned extends OrderRef {
  cause: Cause;
}

export interface Observed extends Concerned {
  observation: OrderObservation;
}

export type ReviewAction = 'order.reviewed' | 'statuses.mapped' | 'order.allocated' | 'shipment.changed';

/** How another feature has a Salla order derived, in its own transaction. */
export abstract class SallaOrders {
  abstract observe(work: UnitOfWork, observed: Observed[]): Promise<void>;
  abstract review(work: UnitOfWork, orders: Concerned[], action: ReviewAction): Promise<void>;
}
