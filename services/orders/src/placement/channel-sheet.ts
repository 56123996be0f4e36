import type { Progress } from '../core/derive-states';
import type { Troubles } from '../core/journal/order-money';
import type { OrderSheet } from '../core/order-sheet';
import type { Contact } from '../core/order.entity';
import type { Placement } from './placement';

export type Terms = OrderSheet['terms'];

function waitingOf({ phase, waiting }: Placement): Progress['waiting'] {
  if (phase !== 'placing') return phase === 'on_hold' || phase === 'cancelling' ? 'on_hold' : undefined;
  const lacksStock = waiting.some(({ step }) => ['reserve', 'claim', 'allocate'].includes(step));
  return lacksStock ? 'pending_inventory' : 'awaiting_payment';
}

function troublesOf({ phase, stop, waiting, stock }: Placement): Troubles {
  const stuck = waiting.find(({ on, step }) => on === 'person' && step !== 'confirm');
  return {
    ...(phase === 'on_hold' && { order_on_hold: { severity: 'warning', detail: stop?.detail ?? '' } }),
    ...(stuck && {
      [stuck.step === 'repay' ? 'refund_due' : 'payment_step_failed']: {
        severity: 'serious',
        detail:
          stuck.step === 'repay'
            ? 'It is cancelled, and has money that a person must pay back'
            : `The step "${stuck.step}" has failed. Resume the order to try again`,
      },
    }),
    ...(stock?.state === 'gone' &&
      stock.shipped === 'some' && {
        partly_shipped: {
          severity: 'serious',
          detail: 'Part has shipped, and the stock of the rest was released',
        },
      }),
  };
}

/** `terms` are the order's own, which never change. */
export function sheetOf(placement: Placement, terms: Terms, contact: Contact): OrderSheet {
  const { phase, stock, stop, payment } = placement;
  const physical = stock?.state !== 'needless';
  const shipped = stock?.shipped === 'all';
  const location = stock?.state === 'gone' && stock.shipped === 'none' ? null : (stock?.location ?? null);
  const isOver = phase === 'cancelled' || (phase === 'confirmed' && !physical);
  const confirmed = physical ? 'in_progress' : 'completed';
  return {
    terms: {
      ...terms,
      branch_id: location,
      stop_reason: phase === 'cancelling' ? 'cancelling' : (stop?.reason ?? null),
      activity: isOver ? 'closed' : shipped ? 'shipped' : 'open',
    },
    progress: {
      stage: phase === 'cancelled' ? 'canceled' : phase === 'confirmed' ? confirmed : null,
      waiting: waitingOf(placement),
      proven: { paid: false, shipped, delivered: false, refunded: false, partly_refunded: false },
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
    stock: null,
    contact,
    troubles: troublesOf(placement),
  };
}
