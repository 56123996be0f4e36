import type { Order } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { minorIn } from '../../order/money-fields';
import { pastInstantOf } from '../../order/time-fields';
import { currencyOf, isPaidByHand } from '../journal/amounts';
import { type Entry, isInferred } from '../journal/entry';
import type { Journal } from '../journal/journal';
import { journalTotals, sumAmounts } from '../journal/journal-totals';
import { isDeniedByProvider, isOpen, type Operation } from '../journal/operation';
import type { RecordPayment, ReviewOperation } from './payment-requests';

// What a person may put into an order's journal, or take back. Each throws its refusal before it changes anything.

export function recordPayment(order: Order, journal: Journal, asked: RecordPayment): void {
  const { kind = 'capture', reference, actor = 'api' } = asked;
  if (!order.total)
    throw new Problem(409, 'order_incomplete', `The total of order ${order.id} is not known yet`);
  const { currency } = order.total;
  const minor = minorIn(currency, asked.amount, 'amount');
  if (minor === 0) throw Problem.invalidField('amount', 'must be more than zero');
  if (kind === 'remittance' && order.payment_method !== 'cod')
    throw Problem.invalidField('kind', 'is remittance, and the order is not paid on delivery');
  const occurred_at = pastInstantOf(asked.paid_at, 'paid_at', journal.now);
  const key = `outside:${kind}:${reference}`;
  const earlier = journal.standing.find((entry) => entry.key === key);
  if (earlier && earlier.minor !== minor)
    throw Problem.invalidField('reference', 'has been recorded with another amount');
  if (earlier) return;
  journal.assertNotFull();
  const { method = kind === 'capture' ? 'bank' : 'cod' } = asked;
  journal.post({ kind, key, minor, currency, method, source: 'outside', reference, occurred_at, actor });
}

export function checkReversible(order: Order, journal: Journal, entry: Entry): void {
  const before = journalTotals(journal, currencyOf(order));
  const isRefunded = before.captured - (entry.minor ?? 0) < before.refunded + sumAmounts(before.refunding);
  if (entry.kind === 'capture' && before.counted.some(({ id }) => id === entry.id) && isRefunded)
    throw new Problem(409, 'exceeds_captured', 'Without this capture, the refunds would exceed the captures');
  const isGatewayPayment =
    entry.source === 'salla_transaction' ||
    (entry.source === 'salla_order' && !isPaidByHand(entry.method ?? null));
  if (isGatewayPayment && before.counted.some(({ id }) => id === entry.id))
    throw new Problem(
      409,
      'not_allowed',
      'Salla reports this payment, so it cannot be reversed here. To give the money back, refund it',
    );
  // The saga would find the step undone, and ask for it a second time.
  if (
    entry.source === 'provider' &&
    journal.operations.some((operation) => operation.id === entry.id && !isDeniedByProvider(operation)) &&
    !before.setAside.has(entry)
  )
    throw new Problem(
      409,
      'not_allowed',
      'The provider did this when Sanad asked, and only its own report can undo it',
    );
}

/** Undoes a person's reversal of an entry that Sanad booked from Salla or from a delivery. */
export function restoreEntry(journal: Journal, entryId: string, by: Pick<Entry, 'actor' | 'reason'>): void {
  if (journal.entries.some(({ restores }) => restores === entryId)) return;
  const entry = journal.dismissed.find(({ id }) => id === entryId);
  if (!entry) throw Problem.notFound(`entry ${entryId} that was reversed by hand`);
  if (!isInferred(entry))
    throw new Problem(
      409,
      'not_allowed',
      'Sanad did not book this entry from Salla or a delivery. Record it again instead',
    );
  journal.assertNotFull();
  journal.restore(entry, by);
}

/** Settles an operation whose outcome is unknown, by what the provider's or Salla's own records show. */
export function reviewOperation(
  journal: Journal,
  operation: Operation,
  { succeeded, reference, reason }: ReviewOperation,
): void {
  if (operation.state !== 'unknown')
    throw new Problem(
      409,
      'not_allowed',
      `It is ${operation.state}${isOpen(operation) ? ', and may yet be answered' : ''}`,
    );
  const occurred_at = operation.via === 'salla' ? (operation.sent_at ?? journal.now) : journal.now;
  if (succeeded) journal.succeed(operation, { reference, occurred_at });
  else journal.fail(operation, 'failed', reason);
}
