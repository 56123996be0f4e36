import { formatMoney, minorOf, toMoney } from '@sanad/money';
import type { ChannelOrder } from '../../order/channel-order';
import type { Progress } from '../../order/derive-states';
import type { Findings } from '../../order/findings';
import type { StockFacts } from '../../order/order-stock';
import type { Contact } from '../../order/order.entity';
import { needsShipping } from '../../order/shipping-needs';
import { currencyOf } from '../../payments/journal/amounts';
import type { Journal } from '../../payments/journal/journal';
import { journalTotals } from '../../payments/journal/journal-totals';
import { authorizationFindings } from './authorization-findings';
import type { Placement } from './placement';

export type Terms = ChannelOrder['terms'];

function waitingOf({ phase, waiting }: Placement): Progress['waiting'] {
  if (phase !== 'placing') return phase === 'on_hold' || phase === 'cancelling' ? 'on_hold' : undefined;
  const lacksStock = waiting.some(({ step }) => ['reserve', 'claim', 'allocate'].includes(step));
  return lacksStock ? 'pending_inventory' : 'awaiting_payment';
}

function refundDue(worth: number, currency: string, journal: Journal): Findings[string] {
  const { captured, refunded } = journalTotals(journal, currency);
  const said = (minor: number): string => formatMoney(minor, currency);
  return {
    severity: 'serious',
    detail: `${said(captured - refunded - worth)} was paid for what has been cancelled, and Sanad cannot send it back`,
    owed: toMoney({ minor: captured - refunded - worth, currency }),
    sides: [
      { source: 'journal', value: `holds ${said(captured - refunded)}` },
      { source: 'orders', value: `worth ${said(worth)}` },
    ],
  };
}

/** The finding for each step that waits on a person. */
function troublesOf({ phase, stop, waiting }: Placement, terms: Terms, journal: Journal): Findings {
  const serious = (kind: string, detail: string): Findings => ({ [kind]: { severity: 'serious', detail } });
  const step = waiting.find(({ on }) => on === 'person')?.step;
  switch (step) {
    case undefined:
      return {};
    case 'confirm':
      return phase === 'on_hold'
        ? { order_on_hold: { severity: 'warning', detail: stop?.detail ?? '' } }
        : serious(
            'partly_shipped',
            'Part has shipped, and the rest was released. Resume it, and refund what has not shipped',
          );
    case 'pay':
      return serious('shipped_unpaid', 'It has shipped, and its payment has not been recorded');
    case 'repay':
      return {
        refund_due: refundDue(phase === 'cancelled' ? 0 : minorOf(terms.total), currencyOf(terms), journal),
      };
    default:
      return serious('payment_step_failed', `The step "${step}" has failed. Resume the order to try again`);
  }
}

const heldBy = (reservationId: string): StockFacts => ({
  reservationId,
  ...{ changedAt: null, endedAt: null, locatedByFilter: false, locatedAt: null },
});

/** `terms` are the order's own, which only a cancel by line changes. */
export function channelOrderOf(
  placement: Placement,
  terms: Terms,
  contact: Contact,
  journal: Journal,
): ChannelOrder {
  const { phase, stock, stop, payment } = placement;
  const physical = stock?.state !== 'needless';
  const shipped = stock?.shipped === 'all';
  const location = stock?.state === 'gone' && stock.shipped === 'none' ? null : (stock?.location ?? null);
  const isOver = phase === 'cancelled' || (phase === 'confirmed' && !physical);
  const confirmed = physical ? 'in_progress' : 'completed';
  return {
    terms: {
      ...terms,
      // An order that an earlier release stored lacks these fields.
      exchange_rate: null,
      lines: terms.lines.map((line) => ({
        ...line,
        fractional_quantity: null,
        requires_shipping: needsShipping(line),
      })),
      branch_id: location,
      stop_reason: phase === 'cancelling' ? 'cancelling' : (stop?.reason ?? null),
      activity: isOver ? 'closed' : shipped ? 'shipped' : 'open',
    },
    progress: {
      stage: phase === 'cancelled' ? 'canceled' : phase === 'confirmed' ? confirmed : null,
      waiting: waitingOf(placement),
      proven: { paid: false, shipped, delivered: false },
      draft: false,
      physical,
      cashOnDelivery: payment.method === 'cod',
      paymentFailed: stop?.reason.startsWith('payment_'),
      hasLabel: false,
      returnLabel: null,
      ...(stock?.shipped === 'some' && {
        carriage: { shipping: 'in_transit', unitsGone: new Map(), goneFrom: [location], deliveredAt: null },
      }),
    },
    stock: stock?.state === 'allocated' || stock?.state === 'gone' ? heldBy(stock.reservation_id) : null,
    contact,
    findings: {
      ...troublesOf(placement, terms, journal),
      ...authorizationFindings(placement, terms, journal),
    },
  };
}
