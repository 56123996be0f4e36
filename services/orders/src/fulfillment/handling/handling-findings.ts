import { salesChannelOf } from '@sanad/contracts';
import type { DiscrepancyKind } from '@sanad/messaging';
import { formatMoney, minorOf, toMoney } from '@sanad/money';
import type { Finding, Findings } from '../../order/findings';
import { fulfillmentsOf, isCancelled, pendingRequestOf } from '../../order/handling';
import { covers, formatUnits, hasUnits, minus, plus, sumUnits } from '../../order/units';
import { isCash, journalTotals, sumAmounts } from '../../payments/journal/journal-totals';
import { cashSent, unpaidOf } from './cash';
import { fulfillmentGroupsOf } from './fulfillment-groups';
import { deadlinesOf } from './holds';
import type { OrderContext } from './order-context';
import { hasAgreedTo } from './requests';
import { paidBack, refundFor, valueOfUnits } from './return-refunds';
import { claimedBy, receivedIn } from './returns';
import { shippedByAll, unitPositionsIn } from './unit-positions';

type Raise = (kind: DiscrepancyKind, detail: string, more?: Partial<Finding>) => void;

const sides = (...reported: [source: string, value: string][]) => ({
  sides: reported.map(([source, value]) => ({ source, value })),
});

function assessMoney(context: OrderContext, currency: string, raise: Raise): void {
  const { order, handling, journal } = context;
  const own = fulfillmentsOf(handling);
  const reported = (minor: number): string => formatMoney(minor, currency);
  const unpaid = unpaidOf(context) - sumAmounts(journalTotals(journal, currency).counted.filter(isCash));
  const isUnasked = unpaid > 0 && !isCancelled(order) && cashSent(handling, unitPositionsIn(context)) === 0;
  const isAtWarehouse = !covers(receivedIn(handling.returns), shippedByAll(own));
  if (isUnasked && isAtWarehouse && !fulfillmentGroupsOf(context).some(({ due }) => due.length > 0))
    raise(
      'cash_not_collected',
      `It has left, and none of its parcels collects the ${reported(unpaid)}`,
      sides(['journal', `${reported(unpaid)} unpaid`], ['warehouse', 'nothing to collect']),
    );
  const { all, bySalla } = paidBack(context);
  const refundable = handling.returns.filter(({ resolution }) => (resolution ?? 'refund') === 'refund');
  const ahead = Math.min(bySalla, all - valueOfUnits(order, plus(receivedIn(refundable), handling.dropped)));
  if (hasUnits(receivedIn(handling.returns)) && ahead > 0 && !isCancelled(order))
    raise('refund_exceeds_return', `Salla has refunded ${reported(ahead)} more than what has come back`, {
      severity: 'warning',
      ...sides(
        ['salla', `refunded ${reported(bySalla)}`],
        ['warehouse', `received ${formatUnits(receivedIn(handling.returns))}`],
      ),
    });

  for (const settled of handling.returns.filter(({ resolution }) => resolution === 'refund')) {
    const { due, unclear } = refundFor(context, settled);
    const doubt = unclear > 0 ? `, unless ${reported(unclear)} of an earlier refund was for it` : '';
    if (due > 0)
      raise('refund_due', `${reported(due)} is due for return ${settled.id}${doubt}`, {
        owed: toMoney({ minor: due, currency }),
      });
  }
  // Another channel's order is paid back by its placement, which never sees cash taken after the cancel.
  if (
    (salesChannelOf(order).ownsOrder || order.payment_method === 'cod') &&
    handling.requests.some(({ kind, state }) => kind === 'cancel' && state === 'accepted')
  ) {
    const { captured, refunded, refunding } = journalTotals(journal, currency);
    const kept = isCancelled(order) ? 0 : minorOf(order.total) - valueOfUnits(order, handling.dropped);
    const owed = captured - refunded - sumAmounts(refunding) - kept;
    if (owed > 0)
      raise('refund_due', `${reported(owed)} was paid for what has been cancelled`, {
        owed: toMoney({ minor: owed, currency }),
        ...sides(['journal', `holds ${reported(owed + kept)}`], ['orders', `worth ${reported(kept)}`]),
      });
  }
}

/** The findings that follow from an order's handling. */
export function handlingFindingsOf(context: OrderContext): Findings {
  const { order, handling, now } = context;
  const findings: Findings = {};
  const raise: Raise = (kind, detail, more) => {
    findings[kind] = { severity: 'serious', detail, ...more };
  };
  for (const { id, kind, reason } of handling.holds)
    if (kind !== 'manual' && (kind === 'warehouse_excess' || !isCancelled(order)))
      raise(kind, reason, { ref: id });
  const { answer, branch } = deadlinesOf(context);
  if (branch.some((deadline) => deadline <= now))
    raise('branch_unknown', 'Salla does not show its branch. Fulfill it with a location');
  if (answer.some((deadline) => deadline <= now))
    raise(
      'warehouse_unanswered',
      'Its warehouse has not answered a stop or a new address, and may yet ship it',
    );
  const request = pendingRequestOf(handling);
  if (request?.step === 'person')
    raise('request_outcome_unknown', `Nobody knows whether Salla has applied request ${request.id}`);

  const own = fulfillmentsOf(handling);
  const last = handling.requests.at(-1);
  const isRefused =
    last?.kind === 'address_change' && last.state === 'rejected' && !order.milestones.delivered;
  if (isRefused && hasUnits(shippedByAll(own.filter((fulfillment) => hasAgreedTo(fulfillment, last)))))
    raise('address_differs', 'It has left for the new address, which Salla did not take', {
      severity: 'warning',
      ...sides(['warehouse', 'the new address'], ['salla', 'the old address']),
    });
  const accounted = [claimedBy(handling.returns), ...own.map(({ overridden }) => overridden)];
  const wanted = isCancelled(order) ? [] : unitPositionsIn(context).ordered;
  const unwanted = minus(shippedByAll(own), sumUnits([wanted, ...accounted]));
  if (hasUnits(unwanted))
    raise(
      'shipped_unwanted',
      `${formatUnits(unwanted)} left, and the order no longer has it. Open a return`,
      sides(
        ['warehouse', `shipped ${formatUnits(shippedByAll(own))}`],
        ['orders', `wants ${formatUnits(wanted)}`],
      ),
    );

  if (order.total) assessMoney(context, order.total.currency, raise);
  return findings;
}
