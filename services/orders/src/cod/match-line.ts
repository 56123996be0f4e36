import type { Order } from '@sanad/contracts';
import { InvalidMoney, toMinor } from '@sanad/money';
import type { Account } from '../core/journal/account';
import { minorOf } from '../core/journal/amounts';

/** Only the first three count as remitted. */
export const OUTCOMES = [
  'matched',
  'short',
  'over',
  'repeated',
  'unknown',
  'ambiguous',
  'not_cod',
  'wrong_amount',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Line {
  seq: number;
  row: number;
  waybill: string;
  key: string;
  /** In the order's currency, unless the statement names one. */
  amount: string;
  currency: string | null;
  outcome: Outcome | null;
  order_id: string | null;
  expected: string | null;
}

/** Posts a line's remittance, or says why it moves no money. The same sum for the same waybill counts once, on whichever statement. */
export function postLine(
  account: Account,
  order: Order,
  line: Line,
  by: { actor: string; statement: string },
): Outcome | null {
  if (order.payment_method !== 'cod' || !order.total)
    return Number(line.amount) === 0 ? 'matched' : 'not_cod';
  const { currency } = order.total;
  if ((line.currency ?? currency) !== currency) return 'wrong_amount';
  let minor;
  try {
    minor = toMinor({ amount: line.amount, currency });
  } catch (error) {
    if (error instanceof InvalidMoney) return 'wrong_amount';
    throw error;
  }
  // A carrier lists a parcel that came back with nothing against it.
  if (minor === 0) return null;
  const remittance = { kind: 'remittance', source: 'statement', method: 'cod', minor, currency } as const;
  const about = {
    key: `statement:${line.key}:${minor}`,
    reference: line.waybill,
    reason: `Statement ${by.statement}`,
  };
  return account.postOnce({ ...remittance, ...about, actor: by.actor }) ? null : 'repeated';
}

/** Judged by the whole order, since its cash may be spread over several parcels. */
export function outcomeFor({ payments }: Order): Outcome {
  const cod = payments?.cod;
  const gap = minorOf(cod?.remitted) - (cod?.state === 'due' ? 0 : minorOf(cod?.amount));
  return gap === 0 ? 'matched' : gap < 0 ? 'short' : 'over';
}
