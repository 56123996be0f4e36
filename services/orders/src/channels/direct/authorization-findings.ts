import { formatMoney, minorOf } from '@sanad/money';
import type { Priced } from '../../order/amounts/parts';
import type { Findings } from '../../order/findings';
import { currencyOf } from '../../payments/journal/amounts';
import type { Journal } from '../../payments/journal/journal';
import { journalTotals } from '../../payments/journal/journal-totals';
import { isUnresolved, unknownOutcome } from '../../payments/journal/operation-findings';
import { lacksProvider, type Placement } from './placement';

/** Why an order's authorization has no answer: no provider is set up, or the provider has stopped answering. */
export function authorizationFindings(placement: Placement, order: Priced, journal: Journal): Findings {
  const currency = currencyOf(order);
  const owed = (): number => minorOf(order.total) - journalTotals(journal, currency).captured;
  if (lacksProvider(placement, journal.operations)) {
    const detail = `${formatMoney(owed(), currency)} is unpaid, and no provider named "${placement.payment.provider ?? ''}" has ever answered for this store`;
    return { payment_provider_missing: { severity: 'warning', detail } };
  }

  const unresolved = journal.operations.filter(isUnresolved);
  const [authorization] = unresolved;
  // An unknown capture, void or refund matters more, and `operationFindings` reports it under the same kind.
  if (!authorization || unresolved.some(({ kind }) => kind !== 'authorize')) return {};
  const finding = unknownOutcome(authorization);
  if (owed() > 0) return { payment_outcome_unknown: finding };
  const detail = `${finding.detail}. The order is paid and no longer needs it, so Sanad will void it if it did`;
  return { payment_outcome_unknown: { ...finding, severity: 'warning', detail } };
}
