import type { CashOnDelivery, Money, PaymentState, PaymentTotals } from '@sanad/contracts';
import type { Verdict } from '@sanad/messaging';
import { inWords, toMoney } from '@sanad/money';
import { isCalledOff, type Progress } from '../derive-states';
import type { Findings } from '../findings';
import type { Account } from './account';
import { minorOf } from './amounts';
import { operationFindings } from './operation-findings';
import { isCash, ofKind, tally, type Tally, totalOf } from './tally';

/** All that follows from an order's journal. */
export interface OrderMoney {
  state: PaymentState;
  totals: PaymentTotals | null;
  toCollect: Money | null;
  troubles: Findings;
}

export const paidAhead = ({ counted }: Tally): number =>
  totalOf(ofKind(counted, 'capture').filter((entry) => !isCash(entry)));

const owedAtDoor = (money: Tally, total: Money, { handled }: Progress): number =>
  handled?.cash ?? Math.max(0, minorOf(total) - paidAhead(money));

/** The delivery collects what its parcel says, or else what has not been paid ahead. A carrier that remits has collected, unless the order was called off. */
export function postCollection(account: Account, total: Money, progress: Progress, at: string | null): void {
  const { currency } = total;
  const money = tally(account, currency);
  const recorded = totalOf(money.counted.filter((entry) => isCash(entry) && entry.source !== 'delivery'));
  const minor = owedAtDoor(money, total, progress) - recorded;
  const isCollected =
    progress.cashOnDelivery &&
    (progress.proven.delivered || (money.remitted > 0 && !isCalledOff(progress))) &&
    minor > 0;
  const capture = {
    kind: 'capture',
    key: 'delivery',
    source: 'delivery',
    method: 'cod',
    actor: 'orders',
  } as const;
  account.infer(
    ['delivery'],
    isCollected ? [{ ...capture, minor, currency, occurred_at: at ?? undefined }] : [],
  );
}

export function moneyOf(account: Account, total: Money | null, progress: Progress): OrderMoney {
  if (!total) return { state: 'pending', totals: null, toCollect: null, troubles: {} };
  const { currency } = total;
  const money = tally(account, currency);
  const shown = (minor: number): Money => toMoney({ minor, currency });
  const collected = money.captured - paidAhead(money);
  const owed = owedAtDoor(money, total, progress);
  const toCollect = progress.cashOnDelivery && !isCalledOff(progress) ? owed : 0;
  const cod: CashOnDelivery = {
    state: collected === 0 ? 'due' : money.remitted < collected ? 'collected' : 'remitted',
    amount: shown(collected || toCollect),
    remitted: shown(money.remitted),
  };
  return {
    state: stateOf(money, minorOf(total), progress),
    totals: {
      authorized: shown(totalOf(money.authorizations)),
      captured: shown(money.captured),
      refunded: shown(money.refunded),
      cod: collected > 0 || (toCollect > 0 && !progress.draft) ? cod : null,
    },
    toCollect: shown(toCollect),
    troubles: { ...troublesOf(money, { total, collected }), ...operationFindings(account, money) },
  };
}

function stateOf(money: Tally, total: number, progress: Progress): PaymentState {
  const { captured, refunded, unquantified, authorizations, counted } = money;
  if (captured > 0 && refunded >= captured) return 'refunded';
  if (captured > 0 && (refunded > 0 || unquantified.length > 0)) return 'partially_refunded';
  if (captured > 0) return captured < total ? 'partially_captured' : 'captured';
  if (total === 0) return progress.proven.paid ? 'captured' : 'pending';
  if (authorizations.length > 0) return 'authorized';
  if (progress.paymentFailed) return 'failed';
  return isCalledOff(progress) && ofKind(counted, 'void').length > 0 ? 'voided' : 'pending';
}

function troublesOf(
  { setAside, captured, refunded, remitted, unquantified, counted }: Tally,
  { total, collected }: { total: Money; collected: number },
): Findings {
  const troubles: Findings = {};
  const said = (minor: number): string => inWords(minor, total.currency);
  const side = (source: string, what: string, minor: number) => ({ source, value: `${what} ${said(minor)}` });
  const raise = (
    kind: string,
    severity: Verdict['severity'],
    detail: string,
    more: Pick<Verdict, 'sides' | 'ref'>,
  ): void => {
    troubles[kind] ??= { severity, detail, ...more };
  };
  for (const [{ id, kind, minor, currency, source, occurred_at }, why] of setAside)
    raise(
      'payment_set_aside',
      'serious',
      `The ${kind} ${id} of ${inWords(minor ?? 0, currency)}, from ${source}, moves no money. ${why}`,
      {
        ref: id,
        sides: [
          { source, value: `${kind} ${inWords(minor ?? 0, currency)}`, at: occurred_at },
          side('journal', 'captured', captured),
        ],
      },
    );
  if (refunded > captured)
    raise(
      'over_refunded',
      'serious',
      `Refunds of ${said(refunded)} exceed the captures by ${said(refunded - captured)}`,
      { sides: [side('journal', 'refunded', refunded), side('journal', 'captured', captured)] },
    );
  // Salla's own figures may run ahead of a total that it has yet to tell of.
  const excess = captured - refunded - minorOf(total);
  if (excess > 0 && counted.some(({ source }) => source === 'outside' || source === 'provider'))
    raise('overpaid', 'warning', `${said(excess)} more than the total has been paid`, {
      sides: [side('journal', 'paid', captured - refunded), side('orders', 'total', minorOf(total))],
    });
  for (const { id, reason } of unquantified)
    raise('refund_amount_unknown', 'warning', reason ?? '', { ref: id });
  if (remitted > 0 && remitted !== collected)
    raise(
      remitted < collected ? 'cod_short' : 'cod_over',
      'warning',
      `The carrier collected ${said(collected)}, and has remitted ${said(remitted)}`,
      { sides: [side('delivery', 'collected', collected), side('carrier', 'remitted', remitted)] },
    );
  return troubles;
}
