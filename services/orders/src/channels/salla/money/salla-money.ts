import type { Amount, Instant, ObservedFields, SallaPayment } from '@sanad/contracts';
import { PAID_STATUSES } from '@sanad/salla';
import type { SallaFacts } from '../merge/merge-facts';
import { showsDeposit } from '../merge/status-evidence';

/** Everything that Salla has reported about an order's money. */
export interface SallaMoney {
  facts: SallaFacts;
  fields: ObservedFields;
  payments: SallaPayment[];
  /** Whether the store has accepted a bank transfer. Undefined if no status says. */
  accepted: boolean | undefined;
  /** When the order's own transactions and history were last read. */
  checkedAt: Instant | null;
}

export type Transaction = SallaPayment & { amount: Amount };

export const paymentsOfKind = ({ payments }: SallaMoney, kind: string): SallaPayment[] =>
  payments.filter((payment) => payment.kind === kind);

export const hasAmount = (payment: SallaPayment): payment is Transaction => payment.amount !== null;

export const paidTransactions = (reported: SallaMoney): SallaPayment[] =>
  paymentsOfKind(reported, 'transaction').filter(({ status }) => PAID_STATUSES.includes(status ?? ''));

export const showsRefund = (reported: SallaMoney): boolean =>
  reported.fields.refunds !== null ||
  reported.payments.some(({ kind }) => kind === 'refund_notice' || kind === 'refund_note') ||
  paidTransactions(reported).some(({ status }) => status !== 'paid');

/** The fields of the newest payload that gave a balance. Its total and status are the ones that the balance goes with. */
export const newestWithBalance = ({ facts }: SallaMoney): Partial<ObservedFields> =>
  facts.observations.find(({ fields }) => fields.balance)?.fields ?? {};

/** What a cash order's customer paid ahead. Whether Salla counts uncollected cash as paid is not documented, so only a part is believed. */
export function depositOf(reported: SallaMoney): number {
  const beforeDelivery = reported.facts.observations.find(showsDeposit)?.fields.balance;
  if (beforeDelivery) return beforeDelivery.paid.minor;
  const { balance, total } = newestWithBalance(reported);
  const paid = balance?.paid.minor ?? 0;
  return paid < (total?.minor ?? 0) && !showsRefund(reported) ? paid : 0;
}

/** Whether the order's own fields show that money was taken before the delivery. */
export function isPaidAhead(reported: SallaMoney): boolean {
  const { facts, fields, accepted } = reported;
  if (fields.payment_method === 'cod') return depositOf(reported) > 0;
  if (fields.payment_method !== 'bank' || accepted === undefined) return facts.proven.paid;
  return (accepted || showsRefund(reported)) && (facts.proven.paid || Boolean(fields.balance?.paid.minor));
}
