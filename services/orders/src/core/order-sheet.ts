import type { Handling, Instant, Order } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { type Allocation, allocationFields } from './allocation';
import type { Changes } from './audit-entry.entity';
import { deriveStates, type Progress } from './derive-states';
import type { Account } from './journal/account';
import { moneyOf, postCollection } from './journal/order-money';
import type { Findings } from './findings';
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
    | 'status'
    | 'states'
    | 'milestones'
    | 'historical'
    | 'amount_to_collect'
    | 'flags'
    | 'allocation'
    | 'payments'
    | 'handling'
  > & {
    flags: Flag[];
  };
  progress: Progress;
  /** Null for another channel's order until its reservation has been allocated. */
  stock: StockFacts | null;
  contact: Contact;
  /** When Salla gave the address, by its own clock. */
  addressedAt?: Instant | null;
  handling?: Handling;
  troubles?: Findings;
  /** Posts what depends on all of the captures. The cash of a delivery is known only with the parcels. */
  onceCaptured?: () => void;
}

export interface Revision {
  snapshot: Order;
  contact: Contact;
}

export function isHistorical(placedAt: Instant | null, connectedAt: Instant | undefined): boolean {
  return connectedAt === undefined || (placedAt !== null && placedAt < connectedAt);
}

/** Also posts to the account the cash that a delivery has collected. */
export function toRevision(
  { terms, progress, contact, stock, handling, troubles, onceCaptured }: OrderSheet,
  account: Account,
  connectedAt: Instant | undefined,
  allocation: Allocation | null = null,
): Revision & { troubles: Findings } {
  const { total, payment_method } = terms;
  if (total)
    postCollection(
      account,
      total,
      progress,
      progress.carriage?.deliveredAt ?? stock?.changedAt ?? terms.placed_at,
    );
  onceCaptured?.();
  const money = moneyOf(account, total, progress);
  const { states, status } = deriveStates(progress, money.state);
  const wasCaptured = account.entries.some(
    ({ kind, source, currency, dispute }) =>
      (kind === 'remittance' || (kind === 'capture' && source !== 'delivery')) &&
      currency === total?.currency &&
      !dispute,
  );
  const snapshot: Order = {
    ...terms,
    ...(allocation ? allocationFields(allocation, terms.lines) : { allocation: null }),
    ...(terms.channel !== null && progress.proven.delivered && { activity: 'closed' }),
    historical: isHistorical(terms.placed_at, connectedAt),
    status,
    states,
    milestones: {
      paid: progress.proven.paid || (progress.cashOnDelivery && progress.proven.delivered) || wasCaptured,
      shipped: progress.proven.shipped,
      delivered: progress.proven.delivered,
    },
    amount_to_collect: payment_method === null ? null : money.toCollect,
    payments: money.totals,
    handling: handling ?? null,
  };
  return { snapshot, contact, troubles: { ...money.troubles, ...troubles } };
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
