import type { Instant } from '@sanad/contracts';

/** The steps that have a deadline, which the reconciliation service keeps. */
export type TimedStep =
  | 'stock'
  | 'payment_operation'
  | 'refund_approval'
  | 'cancel'
  | 'address_change'
  | 'hold'
  | 'picking'
  | 'return_approval'
  | 'return_arrival'
  | 'return_inspection'
  | 'return_settlement'
  | 'timer';

/** The others may take as long as they take, or are watched by their owner. */
export type WaitStep =
  | TimedStep
  | 'details'
  | 'payment'
  | 'review'
  | 'resume'
  | 'unbarring'
  | 'confirmation'
  | 'release'
  | 'store_shipping'
  | 'warehouse_acceptance'
  | 'label'
  | 'pickup'
  | 'delivery'
  | 'refund'
  | 'news'
  | 'relocation'
  | 'remittance'
  | 'acknowledgement'
  | 'relocation_acknowledgement'
  | 'mapping'
  | 'restock'
  | 'time_write';

/** Something that an order is waiting for. */
export interface Wait<S extends WaitStep = WaitStep> {
  step: S;
  since: Instant;
  /** The return, refund, fulfillment, shipment, line or system concerned. */
  id: string | null;
  /** Its owner's or a person's own words. */
  detail: string | null;
}

export const waitFor = <S extends WaitStep>(
  step: S,
  since: Instant,
  id: string | null = null,
  detail: string | null = null,
): Wait<S> => ({ step, since, id, detail });
