import type { Money } from '@sanad/contracts';
import type { DiscrepancyKind, FindingUpdate } from '@sanad/messaging';

export type Finding = Pick<FindingUpdate, 'severity' | 'detail' | 'sides' | 'ref'> & {
  /** For `refund_due`, what the customer is owed. */
  owed?: Money;
};

/** An order's open findings, by kind. */
export type Findings = Partial<Record<DiscrepancyKind, Finding>>;
