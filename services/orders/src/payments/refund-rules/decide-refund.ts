import { type Order, salesChannelOf } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { formatMoney, sumOf } from '@sanad/money';
import { canSallaRefund } from '@sanad/salla';
import { minorIn } from '../../order/money-fields';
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
): { minor: number; breakdown: Breakdown } {
  if (amount && !lines) {
    if (!include_shipping) throw Problem.invalidField('include_shipping', 'is only for a refund by `lines`');
    const minor = minorIn(currency, amount, 'amount');
    return { minor, breakdown: shareAmount(order, money, minor) };
  }
  if (amount || !lines) throw Problem.invalidField('amount', 'or lines must be given, and not both');
  const left = linesLeft(order, money);
  const shares = lines.map(({ id, quantity }, at) => {
    const line = left.find((lineShares) => lineShares.id === id);
    if (!line) throw Problem.invalidField(`lines.${at}.id`, "is not one of the order's lines");
    if (lines.findIndex((line) => line.id === id) < at)
      throw Problem.invalidField(`lines.${at}.id`, 'is given twice');
    if (quantity > line.quantity)
      throw new Problem(
        409,
        'exceeds_line',
        `Line ${id} has ${line.quantity} units that have not been refunded`,
      );
    return include_shipping ? shareUnits(line, quantity) : shareGoods(order, line, quantity);
  });
  return { minor: sumAmounts(shares), breakdown: shareLines(order, money, shares) };
}

/** A refund that has been paid may be the very one that Salla has told of, and then takes its place. */
function moneyFor(order: Order, money: JournalTotals, { paid }: RefundTerms): JournalTotals {
  if (!paid) return money;
  const replaces = paid.via === 'salla_dashboard' || !canSallaRefund(order.payment_method);
  const counted = money.counted.filter(({ source }) => !replaces || source !== 'salla_refund');
  const refundable = money.captured - sumAmounts([...ofKind(counted, 'refund'), ...money.refunding]);
  return { ...money, counted, refundable: Math.max(0, refundable) };
}

export function whyNotRefundable(money: JournalTotals, minor: number, currency: string): Problem | null {
  if (minor <= money.refundable) return null;
  const { captured, refunded, refunding, unquantified, setAside } = money;
  const doubt = unquantified[0] ?? ofKind([...setAside.keys()], 'refund')[0];
  const said = (sum: number): string => formatMoney(sum, currency);
  return doubt
    ? new Problem(
        409,
        'refunds_in_doubt',
        `An earlier refund's amount is not known. Settle the journal's entry ${doubt.id} first`,
      )
    : new Problem(
        409,
        'exceeds_captured',
        `${said(minor)} is more than the ${said(money.refundable)} that can be refunded: ${said(captured)} was captured, ${said(refunded)} refunded, and ${said(sumAmounts(refunding))} is under way`,
      );
}

/** Gives the refund's parts, one for each way by which it goes back. Call with the order locked. Throws the refusal, and changes nothing. */
export function decideRefund(order: Order, journal: Journal, asked: RefundTerms): NewOperation[] {
  const { paid, reason, actor = 'api' } = asked;
  if (!order.total || !order.complete)
    throw new Problem(
      409,
      'order_incomplete',
      `Order ${order.id}'s details are incomplete. Refresh it from Salla`,
    );
  if (paid?.via === 'salla_dashboard' && !salesChannelOf(order).ownsOrder)
    throw Problem.invalidField('paid.via', "is only for Salla's orders");
  const { currency } = order.total;
  const money = moneyFor(order, journalTotals(journal, currency), asked);
  const { minor, breakdown } = measure(order, money, asked, currency);
  if (minor === 0)
    throw Problem.invalidField(asked.lines ? 'lines' : 'amount', 'must come to more than zero');
  const refusal = whyNotRefundable(money, minor, currency);
  if (refusal) throw refusal;

  const refund = { kind: 'refund', minor, currency, breakdown, reason, actor } as const;
  if (!paid) return divideRefund(refund, partsOf(order, money, minor, asked.capture));
  const { via = 'outside', method = via === 'outside' ? 'bank' : order.payment_method } = paid;
  return [{ ...refund, via, method, concerns: asked.capture ?? null }];
}

/** Salla's transactions count as one payment here. The refund is divided among them once they have been read. */
function partsOf(
  order: Order,
  money: JournalTotals,
  minor: number,
  reference: string | undefined,
): RefundPart[] {
  const captures = ofKind(money.counted, 'capture');
  const chosen = captures.filter((capture) => (reference ?? capture.reference) === capture.reference);
  if (chosen.length === 0)
    throw Problem.invalidField('capture', "is not the reference of one of the order's captures");
  const rooms = roomByCapture(money, captures);
  const roomIn = (some: Entry[]): number => sumOf(some.map((capture) => rooms.get(capture)));
  if (roomIn(chosen) < minor)
    throw new Problem(
      409,
      'cannot_send',
      `That capture has only ${formatMoney(roomIn(chosen), currencyOf(order))} left to refund`,
    );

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
  throw new Problem(409, 'cannot_send', adviceFor(unrefundable));
}

function adviceFor(capture: Entry | undefined): string {
  const record = 'then record that refund with `paid`';
  if (!capture)
    return `It was paid in cash, by transfer or outside Sanad, so Sanad cannot send it back. Pay the customer, ${record}`;
  return capture.method?.startsWith('tabby')
    ? `Salla cannot refund a Tabby payment. Refund it in Tabby's dashboard, ${record}`
    : `Salla cannot refund this payment through its API. Pay the customer another way, ${record}`;
}
