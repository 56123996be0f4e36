import type { Instant, SallaPayment } from '@sanad/contracts';
import { formatMoney } from '@sanad/money';
import type { Finding, Findings } from '../../../order/findings';
import type { Journal } from '../../../payments/journal/journal';
import { journalTotals, type JournalTotals, sumAmounts } from '../../../payments/journal/journal-totals';
import { refundDueFinding } from '../../refund-due';
import { CLAIMS_OF, isReturn } from '../merge/status-evidence';
import {
  depositOf,
  hasAmount,
  isPaidAhead,
  newestWithBalance,
  paidTransactions,
  type SallaMoney,
  showsRefund,
} from './salla-money';

export const isCancelled = ({ fields: { stage } }: SallaMoney): boolean =>
  stage === 'canceled' || stage === 'deleted';

/** An order that the store is working on, with no method and no payment. It may be cash on delivery. */
export const lacksPaymentMethod = (reported: SallaMoney): boolean =>
  reported.fields.payment_method === 'waiting' &&
  ['in_progress', 'completed', 'shipped', 'delivering', 'delivered'].includes(reported.fields.stage ?? '') &&
  reported.fields.total?.minor !== 0 &&
  !isPaidAhead(reported) &&
  paidTransactions(reported).length === 0;

function paymentConflict(reported: SallaMoney, money: JournalTotals, currency: string): Finding | null {
  const finding = (detail: string, figures: string[]): Finding => ({
    severity: 'serious',
    detail,
    sides: figures.map((value) => ({ source: 'salla', value })),
  });
  const { conflicting_figures: conflicting, payment_method } = reported.fields;
  if (conflicting?.length)
    return finding(
      `Salla's figures disagree, so none was booked: ${conflicting.join(', but ')}`,
      conflicting,
    );
  const unreadable = paidTransactions(reported).find((transaction) => !hasAmount(transaction));
  if (unreadable) return finding(`The total of Salla's transaction ${unreadable.id} cannot be read`, []);
  const transfer = money.counted.find(({ source }) => source === 'salla_order');
  if (transfer && payment_method === 'bank' && reported.accepted === undefined && !showsRefund(reported))
    return {
      ...finding('No status shows that the store accepted this transfer before the order was cancelled', [
        `paid ${formatMoney(transfer.minor ?? 0, currency)}`,
        'never accepted',
      ]),
      ref: transfer.id,
    };
  const { balance, total, stage } = newestWithBalance(reported);
  const paid = balance?.paid.minor ?? 0;
  if (paid <= money.captured) return null;
  const figures = [`paid ${formatMoney(paid, currency)}`, `booked ${formatMoney(money.captured, currency)}`];
  if (payment_method === 'bank' && reported.accepted === false && isReturn(reported.fields.stage))
    return finding(
      'No status shows that the store accepted this transfer before the order was returned',
      figures,
    );
  const isBeforeShipping = stage && CLAIMS_OF[stage]?.shipped === false;
  return payment_method === 'cod' && isBeforeShipping && depositOf(reported) > 0 && paid === total?.minor
    ? finding(
        'Salla showed a deposit, and now shows this cash order as paid in full. If the rest was paid, record it, or the carrier will collect it on delivery',
        figures,
      )
    : null;
}

/** Salla refunds nothing by itself when a line is removed or an order is cancelled. */
function refundDue(
  reported: SallaMoney,
  money: JournalTotals,
  currency: string,
  isWatched: boolean,
): Finding | null {
  const { balance, total, refunds, stage } = newestWithBalance(reported);
  // Salla's figure is as of its payload. A later edit or status makes it stale.
  const current =
    total?.minor === reported.fields.total?.minor && stage === reported.fields.stage ? balance : null;
  const [owedBySalla, refundingInSalla] = [current?.owed?.minor ?? 0, current?.refunding?.minor ?? 0];
  if (!isWatched && owedBySalla === 0) return null;
  const refundedThen = sumAmounts((refunds ?? []).flatMap(({ amount }) => amount ?? []));
  const worth = Math.min(
    isCancelled(reported) ? 0 : (reported.fields.total?.minor ?? 0),
    stage === 'restored' && owedBySalla > 0
      ? Math.max(0, money.captured - refundedThen - owedBySalla)
      : Infinity,
  );
  const held = money.captured - money.refunded;
  const owed = held - Math.max(sumAmounts(money.refunding), refundingInSalla) - worth;
  if (owed <= 0) return null;
  return refundDueFinding(
    { balance: held, worth, owed, currency },
    'is still owed to the customer. Salla does not refund it by itself',
  );
}

/** What a person must look at in a Salla order's payments. `isInDoubt` says that a refund's amount is not settled. */
export function paymentFindings(
  journal: Journal,
  reported: SallaMoney,
  currency: string,
  { connectedAt, isInDoubt }: { connectedAt: Instant | undefined; isInDoubt: boolean },
): Findings {
  const money = journalTotals(journal, currency);
  // What ended before the store was connected may have been settled in a way that Salla does not show.
  const isWatched =
    connectedAt !== undefined &&
    (reported.facts.observations[0]?.stamp ?? '') >= `${connectedAt.slice(0, 19)}.000Z`;
  const findings = unseenRefunds(journal, reported.payments);
  const conflict = paymentConflict(reported, money, currency);
  const due = conflict || isInDoubt ? null : refundDue(reported, money, currency, isWatched);
  if (conflict) findings.payment_conflict = conflict;
  if (due) findings.refund_due = due;
  if (
    lacksPaymentMethod(reported) &&
    money.captured === 0 &&
    (isWatched || reported.fields.stage === 'in_progress')
  )
    findings.payment_method_unknown = {
      severity: 'serious',
      detail:
        'Salla shows no payment and no payment method, so Sanad does not know whether cash is to be collected',
    };
  return findings;
}

/** A refund that Salla accepted is in the journal at once. The finding lasts until its transaction shows a refund. */
function unseenRefunds(journal: Journal, payments: SallaPayment[]): Findings {
  const refund = journal.operations.find(
    ({ id, unseen_at, concerns }) =>
      unseen_at &&
      payments.some(
        (payment) => payment.kind === 'transaction' && payment.id === concerns && payment.status === 'paid',
      ) &&
      journal.standing.some((entry) => entry.id === id),
  );
  if (!refund) return {};
  const { id, minor, currency, concerns, ended_at, unseen_at } = refund;
  const amount = formatMoney(minor, currency);
  return {
    refund_not_in_salla: {
      severity: 'serious',
      detail: `Salla accepted the refund ${id} of ${amount}, and transaction ${String(concerns)} shows no refund`,
      ref: id,
      sides: [
        { source: 'journal', value: `refund ${amount}`, at: ended_at },
        { source: 'salla', value: 'paid, and not refunded', at: unseen_at },
      ],
    },
  };
}
