import { type Order, salesChannelOf } from '@sanad/contracts';
import { formatMoney, sumOf } from '@sanad/money';
import { Refusal, refuse } from '@sanad/refusals';
import { canSallaRefund } from '@sanad/salla';
import { parseMinor } from '../../order/money-fields';
import { currencyOf, isPaidByHand } from '../journal/amounts';
import type { Breakdown, Entry } from '../journal/entry';
import { Journal, type NewOperation } from '../journal/journal';
import { journalTotals, type JournalTotals, ofKind, sumAmounts } from '../journal/journal-totals';
import type { Operation } from '../journal/operation';
import { linesLeft, shareAmount, shareGoods, shareLines, shareUnits } from '../journal/share-refund';
import type { AskRefund } from '../records/payment-requests';
import { divideRefund, fill, type RefundPart, roomByCapture, routeOf } from './refund-parts';

export type RefundTerms = Omit<AskRefund, 'expected_version'>;

/** For checking a refund that has been asked for against what is so now. */
export function tallyWithout({ now, entries, operations }: Journal, refund: Operation): JournalTotals {
  const others = operations.filter((other) => other !== refund);
  return journalTotals(new Journal(now, entries, others), refund.currency);
}

function measure(
  order: Order,
  money: JournalTotals,
  { amount, lines, include_shipping = true }: RefundTerms,
  currency: string,
): { minor: number; breakdown: Breakdown } | Refusal {
  if (amount && !lines) {
    if (!include_shipping) return refuse('refund_shipping_needs_lines', { field: 'include_shipping' });
    const minor = parseMinor(currency, amount, 'amount');
    if (minor instanceof Refusal) return minor;
    return { minor, breakdown: shareAmount(order, money, minor) };
  }
  if (amount || !lines) return refuse('refund_needs_amount_or_lines', { field: 'amount' });
  const left = linesLeft(order, money);
  const shares: Breakdown['lines'] = [];
  for (const [at, { id, quantity }] of lines.entries()) {
    const line = left.find((lineShares) => lineShares.id === id);
    if (!line) return refuse('refund_line_unknown', { field: `lines.${at}.id` });
    if (lines.findIndex((line) => line.id === id) < at)
      return refuse('refund_line_repeated', { field: `lines.${at}.id` });
    if (quantity > line.quantity) {
      const product = order.lines.find((ordered) => ordered.id === id)?.name ?? id;
      return refuse('refund_exceeds_line', { product, quantity, available: line.quantity });
    }
    shares.push(include_shipping ? shareUnits(line, quantity) : shareGoods(order, line, quantity));
  }
  return { minor: sumAmounts(shares), breakdown: shareLines(order, money, shares) };
}

/** A refund that has been paid may be the very one that Salla has reported, and then replaces it. */
function moneyFor(order: Order, money: JournalTotals, { paid }: RefundTerms): JournalTotals {
  if (!paid) return money;
  const replaces = paid.via === 'salla_dashboard' || !canSallaRefund(order.payment_method);
  const counted = money.counted.filter(({ source }) => !replaces || source !== 'salla_refund');
  const refundable = money.captured - sumAmounts([...ofKind(counted, 'refund'), ...money.refunding]);
  return { ...money, counted, refundable: Math.max(0, refundable) };
}

export function whyNotRefundable(money: JournalTotals, minor: number, currency: string): Refusal | undefined {
  if (minor <= money.refundable) return undefined;
  const { refundable, captured, refunded, refunding, unquantified, setAside } = money;
  const doubt = unquantified[0] ?? ofKind([...setAside.keys()], 'refund')[0];
  if (doubt) return refuse('refund_earlier_amount_unknown', { entry: doubt.id });
  const show = (sum: number): string => formatMoney(sum, currency);
  return refuse('refund_exceeds_captured', {
    amount: show(minor),
    refundable: show(refundable),
    captured: show(captured),
    refunded: show(refunded),
    refunding: show(sumAmounts(refunding)),
  });
}

/** Returns one operation for each payment that the refund goes back through. Call with the order locked. */
export function decideRefund(order: Order, journal: Journal, asked: RefundTerms): NewOperation[] | Refusal {
  const { paid, reason, actor = 'api' } = asked;
  if (!order.total || !order.complete)
    return refuse('refund_order_incomplete', { order: order.reference ?? order.id });
  if (paid?.via === 'salla_dashboard' && !salesChannelOf(order).ownsOrder)
    return refuse('refund_via_needs_salla_order', { field: 'paid.via' });
  const { currency } = order.total;
  const money = moneyFor(order, journalTotals(journal, currency), asked);
  const measured = measure(order, money, asked, currency);
  if (measured instanceof Refusal) return measured;
  const { minor, breakdown } = measured;
  if (minor === 0) return refuse('refund_is_zero', { field: asked.lines ? 'lines' : 'amount' });
  const refusal = whyNotRefundable(money, minor, currency);
  if (refusal) return refusal;

  const refund = { kind: 'refund', minor, currency, breakdown, reason, actor } as const;
  if (!paid) {
    const parts = partsOf(order, money, minor, asked.capture);
    return parts instanceof Refusal ? parts : divideRefund(refund, parts);
  }
  const { via = 'outside', method = via === 'outside' ? 'bank' : order.payment_method } = paid;
  return [{ ...refund, via, method, concerns: asked.capture ?? null }];
}

/** Salla's transactions count as one payment here. The refund is divided among them once they have been read. */
function partsOf(
  order: Order,
  money: JournalTotals,
  minor: number,
  reference: string | undefined,
): RefundPart[] | Refusal {
  const captures = ofKind(money.counted, 'capture');
  const chosen = captures.filter((capture) => (reference ?? capture.reference) === capture.reference);
  if (chosen.length === 0) return refuse('refund_capture_unknown', { field: 'capture' });
  const rooms = roomByCapture(money, captures);
  const roomIn = (some: Entry[]): number => sumOf(some.map((capture) => rooms.get(capture)));
  if (roomIn(chosen) < minor)
    return refuse('refund_exceeds_capture', { amount: formatMoney(roomIn(chosen), currencyOf(order)) });

  const routedBy = (via: RefundPart['via']): Entry[] =>
    chosen.filter((capture) => routeOf(capture, captures) === via);
  const options: RefundPart[] = [
    ...routedBy('provider').map((capture) => {
      const { provider, method = null, reference: concerns = null } = capture;
      return { via: 'provider' as const, minor: roomIn([capture]), provider, method, concerns };
    }),
    {
      via: 'salla',
      minor: roomIn(routedBy('salla')),
      method: order.payment_method,
      concerns: reference ?? null,
    },
  ];
  const parts = fill(options, minor);
  if (parts[0]?.via !== 'outside') return parts;
  const unrefundable = routedBy('outside').find(
    (capture) =>
      capture.source.startsWith('salla') && !isPaidByHand(capture.method ?? null) && roomIn([capture]) > 0,
  );
  if (!unrefundable) return refuse('refund_of_outside_payment');
  return refuse(
    unrefundable.method?.startsWith('tabby') ? 'refund_of_tabby_payment' : 'refund_not_supported_by_salla',
  );
}
