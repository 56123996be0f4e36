import type { Order } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { Account } from '../core/journal/account';
import { currencyOf, isPaidByHand } from '../core/journal/amounts';
import { type Entry, isInferred } from '../core/journal/entry';
import { isDisowned, isOpen, type Operation } from '../core/journal/operation';
import { tally, totalOf } from '../core/journal/tally';
import { minorIn } from '../core/money-fields';
import { pastInstantOf } from '../core/time-fields';
import type { RecordPayment, ReviewOperation } from './payment-requests';

// What a person may put into an order's journal, or take back. Each throws its refusal before it changes anything.

export function recordPayment(order: Order, account: Account, asked: RecordPayment): void {
  const { kind = 'capture', reference, actor = 'api' } = asked;
  if (!order.total)
    throw new Problem(409, 'order_incomplete', `The total of order ${order.id} is not known yet`);
  const { currency } = order.total;
  const minor = minorIn(currency, asked.amount, 'amount');
  if (minor === 0) throw Problem.invalidField('amount', 'must be more than zero');
  if (kind === 'remittance' && order.payment_method !== 'cod')
    throw Problem.invalidField('kind', 'is remittance, and the order is not paid on delivery');
  const occurred_at = pastInstantOf(asked.paid_at, 'paid_at', account.now);
  const key = `outside:${kind}:${reference}`;
  const earlier = account.standing.find((entry) => entry.key === key);
  if (earlier && earlier.minor !== minor)
    throw Problem.invalidField('reference', 'has been recorded with another amount');
  if (earlier) return;
  account.mustHaveRoom();
  const { method = kind === 'capture' ? 'bank' : 'cod' } = asked;
  account.post({ kind, key, minor, currency, method, source: 'outside', reference, occurred_at, actor });
}

export function checkReversible(order: Order, account: Account, entry: Entry): void {
  const before = tally(account, currencyOf(order));
  const isRefunded = before.captured - (entry.minor ?? 0) < before.refunded + totalOf(before.refunding);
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
    account.operations.some((one) => one.id === entry.id && !isDisowned(one)) &&
    !before.setAside.has(entry)
  )
    throw new Problem(
      409,
      'not_allowed',
      'The provider did this when Sanad asked, and only its own report can undo it',
    );
}

/** Undoes a person's reversal of an entry that Sanad booked from Salla or from a delivery. */
export function restoreEntry(account: Account, entryId: string, by: Pick<Entry, 'actor' | 'reason'>): void {
  if (account.entries.some(({ restores }) => restores === entryId)) return;
  const entry = account.dismissed.find(({ id }) => id === entryId);
  if (!entry) throw Problem.notFound(`entry ${entryId} that was reversed by hand`);
  if (!isInferred(entry))
    throw new Problem(
      409,
      'not_allowed',
      'Sanad did not book this entry from Salla or a delivery. Record it again instead',
    );
  account.mustHaveRoom();
  account.restore(entry, by);
}

/** Settles an operation whose outcome is unknown, by what the provider's or Salla's own records show. */
export function reviewOperation(
  account: Account,
  operation: Operation,
  { succeeded, reference, reason }: ReviewOperation,
): void {
  if (operation.state !== 'unknown')
    throw new Problem(
      409,
      'not_allowed',
      `It is ${operation.state}${isOpen(operation) ? ', and may yet be answered' : ''}`,
    );
  const occurred_at = operation.via === 'salla' ? (operation.sent_at ?? account.now) : account.now;
  if (succeeded) account.succeed(operation, { reference, occurred_at });
  else account.fail(operation, 'failed', reason);
}
