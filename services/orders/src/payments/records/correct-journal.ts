import type { Order } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { minorIn } from '../../order/money-fields';
import { pastInstantOf } from '../../order/time-fields';
import { currencyOf, isPaidByHand } from '../journal/amounts';
import { type Entry, isInferred } from '../journal/entry';
import type { Journal } from '../journal/journal';
import { journalTotals, sumAmounts } from '../journal/journal-totals';
import { isDeniedByProvider, type Operation } from '../journal/operation';
import type { RecordPayment, ReviewOperation } from './payment-requests';

// What a person may put into an order's journal, or take back.

export function recordPayment(order: Order, journal: Journal, asked: RecordPayment): Refusal | undefined {
  const { kind = 'capture', reference, actor = 'api' } = asked;
  if (!order.total) return refuse('payment_total_unknown', { order: order.reference ?? order.id });
  const { currency } = order.total;
  const minor = minorIn(currency, asked.amount, 'amount');
  if (minor === 0) return refuse('payment_is_zero', { field: 'amount' });
  if (kind === 'remittance' && order.payment_method !== 'cod')
    return refuse('remittance_needs_cod', { field: 'kind' });
  const occurred_at = pastInstantOf(asked.paid_at, 'paid_at', journal.now);
  const key = `outside:${kind}:${reference}`;
  const earlier = journal.standing.find((entry) => entry.key === key);
  if (earlier && earlier.minor !== minor) return refuse('reference_has_other_amount', { field: 'reference' });
  if (earlier) return;
  const full = journal.refusalIfFull();
  if (full) return full;
  const { method = kind === 'capture' ? 'bank' : 'cod' } = asked;
  journal.post({ kind, key, minor, currency, method, source: 'outside', reference, occurred_at, actor });
}

export function checkReversible(order: Order, journal: Journal, entry: Entry): Refusal | undefined {
  const before = journalTotals(journal, currencyOf(order));
  const isRefunded = before.captured - (entry.minor ?? 0) < before.refunded + sumAmounts(before.refunding);
  if (entry.kind === 'capture' && before.counted.some(({ id }) => id === entry.id) && isRefunded)
    return refuse('reversal_exceeds_captured');
  const isGatewayPayment =
    entry.source === 'salla_transaction' ||
    (entry.source === 'salla_order' && !isPaidByHand(entry.method ?? null));
  if (isGatewayPayment && before.counted.some(({ id }) => id === entry.id))
    return refuse('reversal_of_salla_payment');
  // The saga would find the step undone, and ask for it a second time.
  if (
    entry.source === 'provider' &&
    journal.operations.some((operation) => operation.id === entry.id && !isDeniedByProvider(operation)) &&
    !before.setAside.has(entry)
  )
    return refuse('reversal_of_provider_payment');
}

/** Undoes a person's reversal of an entry that Sanad booked from Salla or from a delivery. */
export function restoreEntry(
  journal: Journal,
  entryId: string,
  by: Pick<Entry, 'actor' | 'reason'>,
): Refusal | undefined {
  if (journal.entries.some(({ restores }) => restores === entryId)) return;
  const entry = journal.dismissed.find(({ id }) => id === entryId);
  if (!entry) return refuse('reversed_entry_not_found', { entry: entryId });
  if (!isInferred(entry)) return refuse('restore_of_manual_entry');
  const full = journal.refusalIfFull();
  if (full) return full;
  journal.restore(entry, by);
}

/** Settles an operation whose outcome is unknown, by what the provider's or Salla's own records show. */
export function reviewOperation(
  journal: Journal,
  operation: Operation,
  { succeeded, reference, reason }: ReviewOperation,
): Refusal | undefined {
  if (operation.state !== 'unknown') return refuse('operation_not_unknown', { state: operation.state });
  const occurred_at = operation.via === 'salla' ? (operation.sent_at ?? journal.now) : journal.now;
  if (succeeded) journal.succeed(operation, { reference, occurred_at });
  else journal.fail(operation, 'failed', reason);
}
