import type { Amount, ObservedFields, Proof, SallaPayment } from '@sanad/contracts';
import { PAID_STATUSES } from '@sanad/salla';
import type { Account, Posting } from '../core/journal/account';
import { isPaidByHand } from '../core/journal/amounts';
import { isCash, ofKind, totalOf } from '../core/journal/tally';

/** All that Salla has said of an order's money. */
export interface SallaMoney {
  fields: ObservedFields;
  proven: Proof;
  payments: SallaPayment[];
}

export const paidTransactions = ({ payments }: SallaMoney): SallaPayment[] =>
  payments.filter(({ kind, status }) => kind === 'transaction' && PAID_STATUSES.includes(status ?? ''));

export const tellsOfRefund = ({ proven }: SallaMoney): boolean => proven.refunded || proven.partly_refunded;

/** What the order's own fields say was paid ahead, and whether they give that as a figure. */
function paidByOrder(said: SallaMoney): { minor: number; isStated: boolean } {
  const { total, balance, unpaid, payment_method } = said.fields;
  const [paid, remaining] = [balance?.paid.minor ?? 0, balance?.remaining.minor ?? 0];
  // Whether Salla counts uncollected cash as paid is not documented, so only a part payment is believed.
  if (payment_method === 'cod') return { minor: remaining > 0 ? paid : 0, isStated: true };
  // After a refund, `paid_amount` may be what is left.
  if (tellsOfRefund(said))
    return { minor: Math.max(paid, (total?.minor ?? 0) - (paid && remaining)), isStated: balance !== null };
  if (unpaid) return { minor: 0, isStated: true };
  return paid > 0 ? { minor: paid, isStated: true } : { minor: total?.minor ?? 0, isStated: false };
}

/**
 * A `canceled` transaction is a declined attempt or a void. It is a void if it was seen paid, or if it is all that a
 * cancelled order has. The order's own fields go on claiming its money.
 */
function voidedIn({ entries }: Account, said: SallaMoney): Amount[] {
  const { stage, payment_method } = said.fields;
  const cancelled = said.payments.filter(
    ({ kind, status }) => kind === 'transaction' && status === 'canceled',
  );
  const wasPaid = cancelled.filter(({ id }) => entries.some(({ key }) => key === `transaction:${id}`));
  const isAll = stage === 'canceled' && paidTransactions(said).length === 0;
  const voided =
    isAll && wasPaid.length === 0 ? cancelled.filter(({ method }) => method === payment_method) : wasPaid;
  return voided.flatMap(({ amount }) => amount ?? []);
}

/** Each paid transaction is a capture. What the order says was paid beyond them is one more, until one accounts for it. */
export function inferCaptures(account: Account, said: SallaMoney, currency: string): void {
  const transactions = paidTransactions(said).flatMap(({ id, amount, method, at }): Posting[] => {
    if (!amount) return [];
    const about = { key: `transaction:${id}`, reference: id, method, occurred_at: at ?? undefined };
    const { minor, currency: its } = amount;
    return [{ kind: 'capture', source: 'salla_transaction', actor: 'salla', minor, currency: its, ...about }];
  });
  account.infer(['salla_transaction'], transactions, (posting) => {
    const provisional = account.standing.find(
      ({ source, minor, currency: its }) =>
        source === 'salla_order' && minor === posting.minor && its === posting.currency,
    );
    account.post(provisional ? { ...posting, kind: 'match', concerns: provisional.id } : posting);
  });

  const { payment_method: method, placed_at, placed_at_per_entry } = said.fields;
  const { minor: paid, isStated } = paidByOrder(said);
  const read = [...transactions, ...voidedIn(account, said)].filter((entry) => entry.currency === currency);
  const isRead = read.length > 0;
  // A transfer that somebody recorded is the payment that Salla shows, unless that may be a card's.
  const recorded = ofKind(account.standing, 'capture').filter(
    (entry) => entry.source === 'outside' && !isCash(entry) && (isRead || isPaidByHand(method)),
  );
  const minor = paid - totalOf([...read, ...recorded]);
  const stands = said.proven.paid && minor > 0 && (isStated || !isRead);
  const occurred_at = method === 'bank' ? undefined : (placed_at ?? placed_at_per_entry ?? undefined);
  const rest = { kind: 'capture', key: 'order', source: 'salla_order', actor: 'salla' } as const;
  account.infer(['salla_order'], stands ? [{ ...rest, minor, currency, method, occurred_at }] : []);
}
