import { type Refund, type SimulatedOrder, totalsOf } from './order';
import type { Transaction } from './payments';
import type { Readings } from './readings';

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

export const money = (halalas: number, currency = 'SAR') => ({ amount: halalas / 100, currency });

/** On a foreign order, Salla labels a zero amount SAR. */
export const moneyOf = ({ currency }: SimulatedOrder, minor: number) =>
  money(minor, minor === 0 ? 'SAR' : currency?.code);

export const inHalalas = ({ currency }: SimulatedOrder, minor: number): number =>
  Math.round(minor * (currency?.sarPerUnit ?? 1));

const inOrderCurrency = ({ currency }: SimulatedOrder, halalas: number): number =>
  Math.round(halalas / (currency?.sarPerUnit ?? 1));

export const refundedOf = ({ refunds }: Transaction): number => sum(refunds.map(({ halalas }) => halalas));

const paidTransactions = ({ transactions = [] }: SimulatedOrder): Transaction[] =>
  transactions.filter(({ isVoid }) => !isVoid);

/** Oldest first. */
export const refundsOf = (order: SimulatedOrder): Refund[] =>
  [...paidTransactions(order).flatMap(({ refunds }) => refunds), ...(order.refundsByHand ?? [])].sort(
    (a, b) => a.at - b.at,
  );

function refundRows(order: SimulatedOrder, { refundedTransactions }: Readings): object[] | undefined {
  const row = (halalas: number) => ({ amount: order.currency ? money(halalas) : halalas / 100 });
  switch (refundedTransactions) {
    case 'each_refund':
      return refundsOf(order).map(({ halalas }) => row(halalas));
    case 'sum_by_transaction':
      return [
        ...paidTransactions(order).map(refundedOf),
        ...(order.refundsByHand ?? []).map(({ halalas }) => halalas),
      ]
        .filter((halalas) => halalas > 0)
        .map(row);
    case 'without_amounts':
      return refundsOf(order).map(({ at }) => ({ id: at / 1000 }));
    case 'absent':
      return undefined;
  }
}

/** `refund_amount` is what the store still owes. A transfer shows as paid before the store has checked it. */
export function paymentActions(order: SimulatedOrder, readings: Readings): object {
  const { total } = totalsOf(order);
  const paidAhead =
    inOrderCurrency(order, sum(paidTransactions(order).map(({ halalas }) => halalas))) +
    (order.paidByHand ?? 0);
  const isCash = order.paymentMethod === 'cod';
  const isCashShown =
    readings.cashShowsAsPaid === 'once_delivered'
      ? order.status === 'delivered'
      : readings.cashShowsAsPaid === 'always';
  // A store that counts cash as paid from the start still shows a deposit as a deposit.
  const paid =
    isCash && isCashShown && (paidAhead === 0 || order.status === 'delivered')
      ? Math.max(total, paidAhead)
      : paidAhead;
  const refunded = inOrderCurrency(order, sum(refundsOf(order).map(({ halalas }) => halalas)));
  const owed = Math.max(0, paidAhead - refunded - (order.status === 'canceled' ? 0 : total));
  const paid_amount = moneyOf(
    order,
    readings.paidAmountFallsAfterRefund ? Math.max(0, paid - refunded) : paid,
  );
  const remaining = isCash || order.status === 'canceled' ? 0 : Math.max(0, total - paid);
  return {
    refund_action: {
      has_refund_amount: owed > 0,
      paid_amount,
      refund_amount: moneyOf(order, owed),
      pending_refund_amount: null,
      refunded_transactions: refundRows(order, readings),
    },
    remaining_action: {
      has_remaining_amount: remaining > 0,
      paid_amount,
      remaining_amount: remaining > 0 ? moneyOf(order, remaining) : null,
    },
  };
}

export function exchangeRate({ currency }: SimulatedOrder, { exchangeRateIs }: Readings): object {
  const { code = 'SAR', sarPerUnit = 1 } = currency ?? {};
  const rate = exchangeRateIs === 'sar_per_unit' ? sarPerUnit : 1 / sarPerUnit;
  return { base_currency: 'SAR', exchange_currency: code, rate: rate.toFixed(8) };
}
