import type { TimedStep } from '@sanad/extracts';

const HOUR = 3_600;
const DAY = 24 * HOUR;

/** In seconds, how long each thing may take before it is a discrepancy. */
export type Deadlines = Record<
  TimedStep | 'acknowledgement' | 'dispatch_report' | 'reservation_release',
  number
>;

export const DEFAULT_DEADLINES: Deadlines = {
  acknowledgement: 900,
  dispatch_report: 4 * HOUR,
  reservation_release: 900,
  stock: HOUR,
  payment_operation: HOUR,
  refund_approval: DAY,
  cancel: HOUR,
  address_change: HOUR,
  hold: 7 * DAY,
  picking: 3 * DAY,
  return_approval: 3 * DAY,
  return_arrival: 30 * DAY,
  return_inspection: 3 * DAY,
  return_settlement: 3 * DAY,
  timer: 300,
};
