import type { Order } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { inWords } from '@sanad/money';
import { Account, type Asking } from '../core/journal/account';
import { isPaidByHand } from '../core/journal/amounts';
import type { Breakdown } from '../core/journal/entry';
import type { Operation } from '../core/journal/operation';
import { linesLeft, shareAmount, shareLines, shareUnits } from '../core/journal/share-refund';
import { ofKind, roomIn, tally, type Tally, totalOf } from '../core/journal/tally';
import { minorIn } from '../core/money-fields';
import type { AskRefund } from './payment-requests';

export type RefundTerms = Omit<AskRefund, 'expected_version'>;

/** For checking a refund that has been asked for against what is so now. */
export function tallyWithout({ now, entries, operations }: Account, refund: Operation): Tally {
  const others = operations.filter((other) => other !== refund);
  return tally(new Account(now, entries, others), refund.currency);
}

function measure(
  order: Order,
  money: Tally,
  { amount, lines }: RefundTerms,
  currency: string,
): { minor: number; breakdown: Breakdown } {
  if (amount && !lines) {
    const minor = minorIn(currency, amount, 'amount');
    return { minor, breakdown: shareAmount(order, money, minor) };
  }
  if (amount || !lines) throw Problem.invalidField('amount', 'or lines must be given, and not both');
  const left = linesLeft(order, money);
  const shares = lines.map(({ id, quantity }, at) => {
    const line = left.find((one) => one.id === id);
    if (!line) throw Problem.invalidField(`lines.${at}.id`, "is not one of the order's lines");
    if (lines.findIndex((one) => one.id === id) < at)
      throw Problem.invalidField(`lines.${at}.id`, 'is given twice');
    if (quantity > line.quantity)
      throw new Problem(
        409,
        'exceeds_line',
        `Line ${id} has ${line.quantity} units that have not been refunded`,
      );
    return shareUnits(line, quantity);
  });
  return { minor: totalOf(shares), breakdown: shareLines(order, money, shares) };
}

/** A refund that has been paid may be the very one that Salla has told of, and then takes its place. */
function moneyFor(order: Order, money: Tally, { paid }: RefundTerms): Tally {
  if (!paid) return money;
  const replaces = paid.via === 'salla_dashboard' || isPaidByHand(order.payment_method);
  const counted = money.counted.filter(({ source }) => !replaces || source !== 'salla_refund');
  const refundable = money.captured - totalOf([...ofKind(counted, 'refund'), ...money.refunding]);
  return { ...money, counted, refundable: Math.max(0, refundable) };
}

export function whyNotRefundable(money: Tally, minor: number, currency: string): Problem | null {
  if (minor <= money.refundable) return null;
  const { captured, refunded, refunding, unquantified, setAside } = money;
  const doubt = unquantified[0] ?? ofKind([...setAside.keys()], 'refund')[0];
  const said = (sum: number): string => inWords(sum, currency);
  return doubt
    ? new Problem(
        409,
        'refunds_in_doubt',
        `Nobody knows how much has been refunded. Settle the journal's entry ${doubt.id} first`,
      )
    : new Problem(
        409,
        'exceeds_captured',
        `${said(minor)} is more than the ${said(money.refundable)} that can be refunded: ${said(captured)} was captured, ${said(refunded)} refunded, and ${said(totalOf(refunding))} is under way`,
      );
}

/** Call with the order locked. Throws the refusal, and changes nothing. */
export function decideRefund(order: Order, account: Account, asked: RefundTerms): Asking {
  const { paid, reason, actor = 'api' } = asked;
  if (!order.total || !order.complete)
    throw new Problem(409, 'order_incomplete', `Order ${order.id} has not been read whole. Refresh it first`);
  if (paid?.via === 'salla_dashboard' && order.channel !== null)
    throw Problem.invalidField('paid.via', "is only for Salla's orders");
  const { currency } = order.total;
  const money = moneyFor(order, tally(account, currency), asked);
  const { minor, breakdown } = measure(order, money, asked, currency);
  if (minor === 0)
    throw Problem.invalidField(asked.lines ? 'lines' : 'amount', 'must come to more than zero');
  const refusal = whyNotRefundable(money, minor, currency);
  if (refusal) throw refusal;

  const refund = { kind: 'refund', minor, currency, breakdown, reason, actor } as const;
  if (paid) {
    const { via = 'outside', method = via === 'outside' ? 'bank' : order.payment_method } = paid;
    return { ...refund, via, method, concerns: asked.capture ?? null };
  }
  const captures = ofKind(money.counted, 'capture').filter(
    ({ reference }) => (asked.capture ?? reference) === reference,
  );
  if (captures.length === 0)
    throw Problem.invalidField('capture', "is not the reference of one of the order's captures");
  const byProvider = captures.find((capture) => capture.provider && roomIn(money, capture) >= minor);
  if (byProvider) {
    const { provider, method = null, reference: concerns = null } = byProvider;
    return { ...refund, via: 'provider', provider, method, concerns };
  }
  // Its transaction is chosen once that has been read.
  const inSalla = captures.some(
    ({ source }) =>
      source === 'salla_transaction' || (source === 'salla_order' && !isPaidByHand(order.payment_method)),
  );
  if (inSalla)
    return { ...refund, via: 'salla', method: order.payment_method, concerns: asked.capture ?? null };
  const detail = captures.some(({ provider }) => provider)
    ? `No one capture has ${inWords(minor, currency)} left. Refund each apart`
    : 'It was paid in cash or by transfer, which Sanad cannot send back. Pay it, and record that with `paid`';
  throw new Problem(409, 'cannot_send', detail);
}
