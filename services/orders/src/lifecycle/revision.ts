import { type Instant, type Order, salesChannelOf } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { type Allocation, allocationFields } from '../order/allocation';
import { showAmounts } from '../order/amounts/show-amounts';
import type { Changes } from '../order/audit-entry.entity';
import type { ChannelOrder, Revision } from '../order/channel-order';
import { countryCodeOf } from '../order/country';
import { deriveStates } from '../order/derive-states';
import type { Findings } from '../order/findings';
import { type Collection, postCollection } from '../payments/journal/cash-collection';
import type { Journal } from '../payments/journal/journal';
import { moneyOf } from '../payments/journal/order-money';

export function isHistorical(placedAt: Instant | null, connectedAt: Instant | undefined): boolean {
  return connectedAt === undefined || (placedAt !== null && placedAt < connectedAt);
}

/** Derives the order's snapshot and findings. It also posts to the journal any cash that was collected on delivery. */
export function toRevision(
  { terms, progress, contact, stock, handling, findings: custodyFindings, onceCaptured }: ChannelOrder,
  journal: Journal,
  connectedAt: Instant | undefined,
  allocation: Allocation | null = null,
): Revision & { findings: Findings } {
  const { total, payment_method } = terms;
  const changedAt = stock?.changedAt ?? null;
  const deliveredAt = progress.carriage?.deliveredAt ?? changedAt ?? terms.placed_at;
  const collection: Collection = total
    ? postCollection(journal, total, progress, { deliveredAt, changedAt })
    : { outcome: 'due' };
  const ofSource = onceCaptured?.();
  const money = moneyOf(journal, total, progress, collection);
  const { states, status } = deriveStates(progress, money.state);
  // A payment that is inferred from a status or a delivery counts only while that status or delivery holds.
  const wasCaptured = journal.entries.some(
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
    ...(!salesChannelOf(terms).ownsOrder && progress.proven.delivered && { activity: 'closed' }),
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
  const findings = { ...money.findings, ...ofSource, ...custodyFindings };
  // Both name the same money, and `refund_due` says what to do about it.
  if (findings.refund_due && ofSource?.refund_due) delete findings.overpaid;
  return { snapshot, contact, findings };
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
