import { formatMoney } from '@sanad/money';
import type { Priced } from '../../order/amounts/parts';
import { minorIn } from '../../order/money-fields';
import { instantOf } from '../../order/time-fields';
import type { Journal } from '../journal/journal';
import { journalTotals } from '../journal/journal-totals';
import { ENTRY_KINDS, isDeniedByProvider, isOpen } from '../journal/operation';
import { shareAmount } from '../journal/share-refund';
import type { Report } from '../records/payment-requests';

/** Any order of the same reports, with any repeats, ends in the same money: a success stands, whenever it comes. */
export function applyPaymentReport(journal: Journal, order: Priced, provider: string, report: Report): void {
  const { operation_id, kind, outcome, amount, reference = null, detail = null } = report;
  const { currency } = amount;
  const minor = minorIn(currency, amount, 'amount');
  const expires_at = report.expires_at === undefined ? null : instantOf(report.expires_at, 'expires_at');
  const asked = journal.operations.find(
    (operation) => operation.id === operation_id && operation.provider === provider,
  );
  const wasTakenBack =
    asked && isDeniedByProvider(asked) && !journal.standing.some(({ id }) => id === asked.id);
  if (asked?.check && asked.check.said !== 'succeeded')
    journal.amend(asked, { check: { at: journal.now, said: outcome }, offered: false });
  if (outcome !== 'succeeded') {
    if (!asked || !isOpen(asked)) return;
    if (outcome === 'pending') journal.amend(asked, { offered: false, detail });
    else journal.fail(asked, outcome, detail);
    return;
  }
  const isAsAsked = asked?.kind === kind && asked.minor === minor && asked.currency === currency;
  if (isAsAsked && !wasTakenBack) return journal.succeed(asked, { reference, expires_at });

  // Sanad did not ask for this; or it asked for something else, which then stays open; or it was denied, and reversed.
  const dispute =
    asked && !isAsAsked
      ? `Sanad asked to ${asked.kind} ${formatMoney(asked.minor, asked.currency)}`
      : undefined;
  if (asked && isOpen(asked)) journal.amend(asked, { offered: false });
  const isShared = kind === 'refund' && !asked && currency === order.total?.currency;
  journal.postOnce({
    kind: ENTRY_KINDS[kind],
    key: asked ? `${provider}:${operation_id}:${kind}:${minor}:${currency}` : `${provider}:${operation_id}`,
    source: 'provider',
    actor: provider,
    reference: reference ?? operation_id,
    concerns: report.concerns ?? asked?.concerns,
    breakdown: isShared ? shareAmount(order, journalTotals(journal, currency), minor) : null,
    ...{ provider, minor, currency, expires_at, dispute },
  });
}
