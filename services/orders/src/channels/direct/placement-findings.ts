import { formatMoney, minorOf } from '@sanad/money';
import type { Priced } from '../../order/amounts/parts';
import type { Finding, Findings } from '../../order/findings';
import { currencyOf } from '../../payments/journal/amounts';
import type { Journal } from '../../payments/journal/journal';
import { journalTotals } from '../../payments/journal/journal-totals';
import { isUnresolved, unknownOutcome } from '../../payments/journal/operation-findings';
import { refundDueFinding } from '../refund-due';
import { lacksProvider, type Placement } from './placement';

/** Why an order's authorization has no answer: no provider is set up, or the provider has stopped answering. */
function authorizationFindings(placement: Placement, order: Priced, journal: Journal): Findings {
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
  const detail = `${finding.detail}. The order is paid and no longer needs it, so Sanad will void it if it was approved`;
  return { payment_outcome_unknown: { ...finding, severity: 'warning', detail } };
}

/** The finding for the step that waits on a person, if one does. */
function blockedStepFindings({ phase, stop, waiting }: Placement, order: Priced, journal: Journal): Findings {
  const serious = (detail: string): Finding => ({ severity: 'serious', detail });
  const step = waiting.find(({ on }) => on === 'person')?.step;
  if (step === undefined) return {};
  if (step === 'confirm' && phase === 'on_hold')
    return { order_on_hold: { severity: 'warning', detail: stop?.detail ?? '' } };
  if (step === 'confirm')
    return {
      partly_shipped: serious(
        'The order is partly shipped, and the rest of its stock was released. Resume it, and refund what has not shipped',
      ),
    };
  if (step === 'pay')
    return { shipped_unpaid: serious('The order has shipped, but its payment has not been recorded') };
  if (step !== 'repay')
    return { payment_step_failed: serious(`The step "${step}" has failed. Resume the order to try again`) };
  const currency = currencyOf(order);
  const { captured, refunded } = journalTotals(journal, currency);
  const worth = phase === 'cancelled' ? 0 : minorOf(order.total);
  const amounts = { balance: captured - refunded, worth, owed: captured - refunded - worth, currency };
  return {
    refund_due: refundDueFinding(
      amounts,
      'was paid for what has been cancelled, and Sanad cannot send it back',
    ),
  };
}

export const placementFindings = (placement: Placement, order: Priced, journal: Journal): Findings => ({
  ...blockedStepFindings(placement, order, journal),
  ...authorizationFindings(placement, order, journal),
});
