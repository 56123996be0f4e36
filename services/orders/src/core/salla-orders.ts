import type { OrderObservation } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { OrderRef } from './orders.store';

export interface Observed extends OrderRef {
  observation: OrderObservation;
  cause: Cause;
}

export type ReviewAction = 'order.reviewed' | 'statuses.mapped' | 'order.allocated';

/** How another feature has a Salla order derived, in its own transaction. */
export abstract class SallaOrders {
  abstract observe(work: UnitOfWork, observed: Observed[]): Promise<void>;
  abstract review(work: UnitOfWork, refs: OrderRef[], action: ReviewAction, cause: Cause): Promise<void>;
}
