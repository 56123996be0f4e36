import { inWords, minorOf, toMoney } from '@sanad/money';
import type { Findings } from '../findings';
import { isCash, tally, totalOf } from '../journal/tally';
import { cashSent, unpaidOf } from './cash';
import { type Case, fulfillmentsOf, isCancelled, pendingIn } from './handling';
import { deadlinesOf } from './holds';
import { lotsOf } from './lots';
import { positionIn, shippedByAll } from './position';
import { hasAgreedTo } from './requests';
import { paidBack, refundFor, worthOf } from './return-refunds';
import { claimedBy, receivedIn } from './returns';
import { any, covers, minus, plus, together, unitsInWords } from './units';

type Raise = (kind: string, detail: string, more?: Partial<Findings[string]>) => void;

const sides = (...said: [source: string, value: string][]) => ({
  sides: said.map(([source, value]) => ({ source, value })),
});

function weighMoney(its: Case, currency: string, raise: Raise): void {
  const { order, handling, account } = its;
  const own = fulfillmentsOf(handling);
  const said = (minor: number): string => inWords(minor, currency);
  const unpaid = unpaidOf(its) - totalOf(tally(account, currency).counted.filter(isCash));
  const isUnasked = unpaid > 0 && !isCancelled(order) && cashSent(handling, positionIn(its)) === 0;
  const isOut = !covers(receivedIn(handling.returns), shippedByAll(own));
  if (isUnasked && isOut && !lotsOf(its).some(({ due }) => due.length > 0))
    raise(
      'cash_not_collected',
      `It has left, and none of its parcels collects the ${said(unpaid)}`,
      sides(['journal', `${said(unpaid)} unpaid`], ['warehouse', 'nothing to collect']),
    );
  const { all, bySalla } = paidBack(its);
  const refundable = handling.returns.filter(({ resolution }) => (resolution ?? 'refund') === 'refund');
  const ahead = Math.min(bySalla, all - worthOf(order, plus(receivedIn(refundable), handling.dropped)));
  if (any(receivedIn(handling.returns)) && ahead > 0 && !isCancelled(order))
    raise('refund_exceeds_return', `Salla has refunded ${said(ahead)} more than what has come back`, {
      severity: 'warning',
      ...sides(
        ['salla', `refunded ${said(bySalla)}`],
        ['warehouse', `received ${unitsInWords(receivedIn(handling.returns))}`],
      ),
    });

  for (const settled of handling.returns.filter(({ resolution }) => resolution === 'refund')) {
    const { due, unclear } = refundFor(its, settled);
    const doubt = unclear > 0 ? `, unless ${said(unclear)} of an earlier refund was for it` : '';
    if (due > 0)
      raise('refund_due', `${said(due)} is due for return ${settled.id}${doubt}`, {
        owed: toMoney({ minor: due, currency }),
      });
  }
  // Another channel's order is paid back by its placement, which never sees cash taken after the cancel.
  if (
    (order.channel === null || order.payment_method === 'cod') &&
    handling.requests.some(({ kind, state }) => kind === 'cancel' && state === 'accepted')
  ) {
    const { captured, refunded, refunding } = tally(account, currency);
    const kept = isCancelled(order) ? 0 : minorOf(order.total) - worthOf(order, handling.dropped);
    const owed = captured - refunded - totalOf(refunding) - kept;
    if (owed > 0)
      raise('refund_due', `${said(owed)} was paid for what has been cancelled`, {
        owed: toMoney({ minor: owed, currency }),
        ...sides(['journal', `holds ${said(owed + kept)}`], ['orders', `worth ${said(kept)}`]),
      });
  }
}

/** The findings that follow from an order's handling. */
export function troublesOf(its: Case): Findings {
  const { order, handling, now } = its;
  const troubles: Findings = {};
  const raise: Raise = (kind, detail, more) => {
    troubles[kind] = { severity: 'serious', detail, ...more };
  };
  for (const { id, kind, reason } of handling.holds)
    if (kind !== 'manual' && (kind === 'warehouse_excess' || !isCancelled(order)))
      raise(kind, reason, { ref: id });
  const { answer, branch } = deadlinesOf(its);
  if (branch.some((deadline) => deadline <= now))
    raise('branch_unknown', 'Salla does not show its branch. Fulfill it with a location');
  if (answer.some((deadline) => deadline <= now))
    raise(
      'warehouse_unanswered',
      'Its warehouse has not answered a stop or a new address, and may yet ship it',
    );
  const request = pendingIn(handling);
  if (request?.step === 'person')
    raise('request_outcome_unknown', `Nobody knows whether Salla has applied request ${request.id}`);

  const own = fulfillmentsOf(handling);
  const last = handling.requests.at(-1);
  const isRefused =
    last?.kind === 'address_change' && last.state === 'rejected' && !order.milestones.delivered;
  if (isRefused && any(shippedByAll(own.filter((one) => hasAgreedTo(one, last)))))
    raise('address_differs', 'It has left for the new address, which Salla did not take', {
      severity: 'warning',
      ...sides(['warehouse', 'the new address'], ['salla', 'the old address']),
    });
  const accounted = [claimedBy(handling.returns), ...own.map(({ overridden }) => overridden)];
  const wanted = isCancelled(order) ? [] : positionIn(its).ordered;
  const unwanted = minus(shippedByAll(own), together([wanted, ...accounted]));
  if (any(unwanted))
    raise(
      'shipped_unwanted',
      `${unitsInWords(unwanted)} left, and the order no longer has it. Open a return`,
      sides(
        ['warehouse', `shipped ${unitsInWords(shippedByAll(own))}`],
        ['orders', `wants ${unitsInWords(wanted)}`],
      ),
    );

  if (order.total) weighMoney(its, order.total.currency, raise);
  return troubles;
}
