import type { ChannelOrder, StockFacts } from '../../order/channel-order';
import type { Progress } from '../../order/derive-states';
import type { Contact } from '../../order/order.entity';
import { needsShipping } from '../../order/shipping-needs';
import type { Journal } from '../../payments/journal/journal';
import type { Placement } from './placement';
import { placementFindings } from './placement-findings';

export type Terms = ChannelOrder['terms'];

function waitingOf({ phase, waiting }: Placement): Progress['waiting'] {
  if (phase !== 'placing') return phase === 'on_hold' || phase === 'cancelling' ? 'on_hold' : undefined;
  const lacksStock = waiting.some(({ step }) => ['reserve', 'claim', 'allocate'].includes(step));
  return lacksStock ? 'pending_inventory' : 'awaiting_payment';
}

const reservedStock = (reservationId: string): StockFacts => ({
  reservationId,
  changedAt: null,
  endedAt: null,
  locatedByFilter: false,
  locatedAt: null,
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
    stock:
      stock?.state === 'allocated' || stock?.state === 'gone' ? reservedStock(stock.reservation_id) : null,
    contact,
    findings: placementFindings(placement, terms, journal),
  };
}
