import type { Handling, Instant, Order, OrderTimes } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { type Allocation, allocationFields } from './allocation';
import { showAmounts } from './amounts/show-amounts';
import type { Changes } from './audit-entry.entity';
import { countryCodeOf } from './country';
import { deriveStates, type Progress } from './derive-states';
import type { Account } from './journal/account';
import { type Collection, postCollection } from './journal/cash-collection';
import { moneyOf } from './journal/order-money';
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
  shipment_conflict:
    "Salla has taken back the order's status, and one of its shipments still shows as shipped or delivered there. The order's newer status is used",
};

/** `payment_conflict` has a finding with its own figures. */
export type Flag = keyof typeof FLAGS | 'payment_conflict';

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
    | 'options'
    | 'charges'
    | 'destination_country'
  > & {
    flags: Flag[];
    options?: Order['options'];
  };
  progress: Progress;
  /** Null for another channel's order until its reservation has been allocated. */
  stock: StockFacts | null;
  contact: Contact;
  /** When Salla gave the address, by its own clock. */
  addressedAt?: Instant | null;
  /** By the channel's own clock, if it has one. */
  times?: OrderTimes;
  handling?: Handling;
  troubles?: Findings;
  /** Posts what depends on all of the captures. The cash of a delivery is known only with the parcels. */
  onceCaptured?: () => Findings;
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
  const changedAt = stock?.changedAt ?? null;
  const deliveredAt = progress.carriage?.deliveredAt ?? changedAt ?? terms.placed_at;
  const collection: Collection = total
    ? postCollection(account, total, progress, { deliveredAt, changedAt })
    : { outcome: 'due' };
  const ofSource = onceCaptured?.();
  const money = moneyOf(account, total, progress, collection);
  const { states, status } = deriveStates(progress, money.state);
  // What is inferred from a status or a delivery counts only while its evidence stands.
  const wasCaptured = account.entries.some(
    ({ kind, source, currency, dispute }) =>
      ['remittance', 'capture', 'match'].includes(kind) &&
      source !== 'delivery' &&
      source !== 'salla_order' &&
      currency === total?.currency &&
      !dispute,
  );
  const snapshot: Order = {
    ...terms,
    ...showAmounts(terms),
    destination_country: countryCodeOf(contact.shipping_address?.country),
    ...(allocation ? allocationFields(allocation, terms.lines) : { allocation: null }),
    ...(terms.channel !== null && progress.proven.delivered && { activity: 'closed' }),
    historical: isHistorical(terms.placed_at, connectedAt),
    status,
    states,
    milestones: {
      paid: progress.proven.paid || collection.outcome === 'collected' || wasCaptured,
      shipped: progress.proven.shipped,
      delivered: progress.proven.delivered,
    },
    amount_to_collect: payment_method === null ? null : money.toCollect,
    payments: money.totals,
    handling: handling ?? null,
  };
  const findings = { ...money.findings, ...ofSource, ...troubles };
  // Both name the same money, and `refund_due` says what to do about it.
  if (findings.refund_due && ofSource?.refund_due) delete findings.overpaid;
  return { snapshot, contact, troubles: findings };
}

/** Leaves out the fields that an order has gained since `stored` was saved by an earlier release. */
function asStored(value: unknown, stored: unknown): unknown {
  if (Array.isArray(value) && Array.isArray(stored))
    return value.map((item, at) => asStored(item, stored[at]));
  if (!value || !stored || typeof value !== 'object' || typeof stored !== 'object') return value;
  return Object.fromEntries(
    Object.entries(stored).map(([field, was]) => [
      field,
      asStored((value as Record<string, unknown>)[field], was),
    ]),
  );
}

/** Empty if nothing differs. A field that a new release adds is no change, so an upgrade makes no version by itself. */
export function changesBetween(before: Revision, after: Revision): Changes {
  const changes: Changes = {};
  for (const field of Object.keys(after.snapshot) as (keyof Order)[]) {
    const [from, to] = [before.snapshot[field], after.snapshot[field]];
    if (!(field in before.snapshot) || isDeepStrictEqual(from, to)) continue;
    if (!isDeepStrictEqual(from, asStored(to, from))) changes[field] = { from, to };
  }
  if (!isDeepStrictEqual(before.contact, after.contact)) changes.contact = {};
  return changes;
}
