import type { CashOnDelivery, Money, PaymentState, PaymentTotals } from '@sanad/contracts';
import { minorOf, toMoney } from '@sanad/money';
import { isCalledOff, type Progress } from '../../order/derive-states';
import type { Findings } from '../../order/findings';
import { type Collection, conflictFinding, dueAtDoor, paidAhead } from './cash-collection';
import type { Journal } from './journal';
import { journalFindings, remittanceFindings } from './journal-findings';
import { journalTotals, type JournalTotals, ofKind, sumAmounts } from './journal-totals';
import { operationFindings } from './operation-findings';

/** All that follows from an order's journal. */
export interface OrderMoney {
  state: PaymentState;
  totals: PaymentTotals | null;
  toCollect: Money | null;
  findings: Findings;
}

export function moneyOf(
  journal: Journal,
  total: Money | null,
  progress: Progress,
  collection: Collection,
): OrderMoney {
  if (!total) return { state: 'pending', totals: null, toCollect: null, findings: {} };
  const { currency } = total;
  const money = journalTotals(journal, currency);
  const shown = (minor: number): Money => toMoney({ minor, currency });
  const collected = money.captured - paidAhead(money);
  const due = dueAtDoor(money, minorOf(total), progress);
  const isOver = isCalledOff(progress) || collection.outcome === 'returned';
  const toCollect = progress.cashOnDelivery && !isOver ? due : 0;
  const cod: CashOnDelivery = {
    state: collected === 0 ? 'due' : money.remitted < collected ? 'collected' : 'remitted',
    amount: shown(collected || toCollect),
    remitted: shown(money.remitted),
  };
  const conflict = conflictFinding(collection, money, due, currency);
  return {
    state: stateOf(money, minorOf(total), progress),
    totals: {
      authorized: shown(sumAmounts(money.authorizations)),
      captured: shown(money.captured),
      refunded: shown(money.refunded),
      cod: collected > 0 || (toCollect > 0 && !progress.draft) ? cod : null,
    },
    toCollect: progress.isMethodUnknown && money.captured === 0 ? null : shown(toCollect),
    findings: {
      ...journalFindings(journal, money, total),
      ...operationFindings(journal, money),
      ...(conflict
        ? { delivery_conflict: conflict }
        : remittanceFindings(money.remitted, collected, currency)),
    },
  };
}

function stateOf(money: JournalTotals, total: number, progress: Progress): PaymentState {
  const { captured, refunded, unquantified, authorizations, counted } = money;
  if (captured > 0 && refunded >= captured) return 'refunded';
  if (captured > 0 && (refunded > 0 || unquantified.length > 0)) return 'partially_refunded';
  if (captured > 0) return captured < total ? 'partially_captured' : 'captured';
  if (total === 0)
    return progress.proven.paid || (progress.cashOnDelivery && progress.proven.delivered)
      ? 'captured'
      : 'pending';
  if (authorizations.length > 0) return 'authorized';
  if (progress.paymentFailed) return 'failed';
  return isCalledOff(progress) && ofKind(counted, 'void').length > 0 ? 'voided' : 'pending';
}
