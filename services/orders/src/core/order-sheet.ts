import type { Instant, Order } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { isDeepStrictEqual } from 'node:util';
import { type Allocation, allocationFields } from './allocation';
import type { Changes } from './audit-entry.entity';
import { deriveStates, isCalledOff, type Progress, wasEverPaid } from './derive-states';
import type { StockFacts } from './order-stock';
import type { Contact } from './order.entity';

/** The flags that an order can carry. Each is also a finding while it stands. */
export const FLAGS = {
  total_mismatch: "The order's parts do not add up to Salla's total, which is taken as true",
  amount_rounded: 'Salla gave an amount with more decimals than its currency has, and it was rounded',
  unknown_status: 'Salla gave a status that Sanad does not know; the states follow the last known one',
  missing_in_salla:
    'Salla says that it has no such order. It may have been deleted; nothing has been cancelled',
};

export type Flag = keyof typeof FLAGS;

/** What a feature knows about an order. The core derives the rest. */
export interface OrderSheet {
  terms: Omit<
    Order,
    'status' | 'states' | 'milestones' | 'historical' | 'amount_to_collect' | 'flags' | 'allocation'
  > & {
    flags: Flag[];
  };
  progress: Progress;
  stock: StockFacts;
  contact: Contact;
}

export interface Revision {
  snapshot: Order;
  contact: Contact;
}

export function isHistorical(placedAt: Instant | null, connectedAt: Instant | undefined): boolean {
  return connectedAt === undefined || (placedAt !== null && placedAt < connectedAt);
}

export function toRevision(
  { terms, progress, contact }: OrderSheet,
  connectedAt: Instant | undefined,
  allocation: Allocation | null = null,
): Revision {
  const { states, status } = deriveStates(progress);
  const { total, payment_method } = terms;
  const collects = progress.cashOnDelivery && !isCalledOff(progress);
  const toCollect =
    total && (collects ? (progress.stillOwed ?? total) : toMoney({ minor: 0, currency: total.currency }));
  const snapshot: Order = {
    ...terms,
    ...(allocation ? allocationFields(allocation, terms.lines) : { allocation: null }),
    historical: isHistorical(terms.placed_at, connectedAt),
    status,
    states,
    milestones: {
      paid: wasEverPaid(progress),
      shipped: progress.proven.shipped,
      delivered: progress.proven.delivered,
    },
    amount_to_collect: payment_method === null ? null : toCollect,
  };
  return { snapshot, contact };
}

/** Empty if nothing differs. */
export function changesBetween(before: Revision, after: Revision): Changes {
  const changes: Changes = {};
  for (const field of Object.keys(after.snapshot) as (keyof Order)[]) {
    const [from, to] = [before.snapshot[field], after.snapshot[field]];
    if (!isDeepStrictEqual(from, to)) changes[field] = { from, to };
  }
  if (!isDeepStrictEqual(before.contact, after.contact)) changes.contact = {};
  return changes;
}
