import type {
  CommercialState,
  FulfillmentState,
  Instant,
  OrderStates,
  OrderStatus,
  PaymentState,
  Proof,
  ReturnLabel,
  ReturnState,
  ShippingState,
  Stage,
} from '@sanad/contracts';
import type { CashEvidence, ParcelProgress } from './parcel';

/** The evidence of how far an order has progressed. */
export interface Progress {
  stage: Stage | null;
  proven: Pick<Proof, 'paid' | 'shipped' | 'delivered'>;
  /** Milestones that Salla once showed, and that a newer status has withdrawn. */
  takenBack?: Record<'shipped' | 'delivered', boolean>;
  /** When Salla showed it as returning, if that was before Salla first showed it as delivered. */
  returningSince?: Instant | null;
  draft: boolean;
  /** False for an order with nothing to ship or pick up. */
  physical: boolean;
  cashOnDelivery: boolean;
  /** Salla shows neither a payment nor a method, so cash may be due at the door. */
  isMethodUnknown?: boolean;
  cash?: CashEvidence;
  hasLabel: boolean;
  returnLabel: ReturnLabel | null;
  /** Absent until it has an outbound shipment. */
  carriage?: ParcelProgress;
  /** For another channel's order that is neither confirmed nor cancelled. */
  waiting?: 'pending_inventory' | 'awaiting_payment' | 'on_hold';
  paymentFailed?: boolean;
  /** What the order's handling adds, if it has one. */
  handled?: {
    isHeld: boolean;
    fulfillment: FulfillmentState | null;
    returns: ReturnState;
    isAllBack: boolean;
    /** What its parcels were sent to collect, if that is known. */
    cash: number | null;
  };
}

export const isCancelled = ({ stage }: Progress): boolean => stage === 'canceled' || stage === 'deleted';

/** `completed` only means that the store has done its part, unless there is nothing to hand over. */
const isHandedOver = ({ stage, physical, proven }: Progress): boolean =>
  proven.delivered || (stage === 'completed' && !physical);

const isBack = ({ stage, handled }: Progress): boolean => stage === 'restored' || handled?.isAllBack === true;

/** A cancelled order, or one that came back undelivered, will not be paid for at the door. */
export const isCalledOff = (progress: Progress): boolean =>
  isCancelled(progress) || (isBack(progress) && !progress.proven.delivered);

function commercial(progress: Progress, payment: PaymentState): CommercialState {
  const { stage, proven, waiting } = progress;
  if (waiting) return waiting === 'on_hold' ? waiting : 'pending';
  if (isCancelled(progress)) return 'cancelled';
  if (isBack(progress) || (isHandedOver(progress) && stage !== 'restoring')) return 'closed';
  if (progress.handled?.isHeld) return 'on_hold';
  if (proven.shipped || stage === 'restoring') return 'confirmed';
  if (progress.draft || stage === null || stage === 'payment_pending') return 'pending';
  // Salla puts every new order under review. A paid one counts as confirmed; a cash-on-delivery one does not yet.
  return stage === 'under_review' && payment === 'pending' ? 'pending' : 'confirmed';
}

/** Only a warehouse's report gives `picking`. Salla's "in progress" does not mean that picking has begun. */
function fulfillment(progress: Progress): FulfillmentState {
  if (progress.handled?.fulfillment) return progress.handled.fulfillment;
  if (progress.proven.shipped || isHandedOver(progress)) return 'fulfilled';
  if (progress.carriage?.goneFrom.length) return 'partially_fulfilled';
  return progress.stage === 'in_progress' || progress.stage === 'completed' ? 'allocated' : 'unallocated';
}

function shipping(progress: Progress): ShippingState {
  const { proven, stage } = progress;
  const byParcels = progress.carriage?.shipping;
  if (proven.delivered || byParcels === 'exception') return byParcels ?? 'delivered';
  if (!proven.shipped && byParcels !== 'in_transit')
    return byParcels ?? (progress.hasLabel ? 'label_created' : 'not_shipped');
  return isCancelled(progress) || stage === 'restoring' || stage === 'restored' ? 'exception' : 'in_transit';
}

function returning({ stage, returnLabel, handled }: Progress): ReturnState {
  if (handled && handled.returns !== 'none') return handled.returns;
  if (stage === 'restored') return 'completed';
  if (returnLabel === 'created') return 'approved';
  return stage === 'restoring' || returnLabel === 'requested' ? 'requested' : 'none';
}

function headline(progress: Progress, states: OrderStates): OrderStatus {
  if (progress.waiting) return progress.waiting;
  if (states.commercial === 'cancelled') return 'cancelled';
  if (states.return !== 'none' && states.return !== 'completed') return 'returning';
  if (isBack(progress)) return 'returned';
  if (isHandedOver(progress)) return 'delivered';
  if (progress.proven.shipped) return 'shipped';
  if (progress.draft) return 'draft';
  if (progress.stage === 'payment_pending') return 'awaiting_payment';
  if (states.commercial === 'on_hold') return 'on_hold';
  switch (progress.stage) {
    case 'under_review':
    case 'in_progress':
      return progress.stage;
    case 'completed':
      return 'ready_to_ship';
    default:
      return 'unknown';
  }
}

export function deriveStates(
  progress: Progress,
  payment: PaymentState,
): { states: OrderStates; status: OrderStatus } {
  const states: OrderStates = {
    commercial: commercial(progress, payment),
    payment,
    fulfillment: fulfillment(progress),
    shipping: shipping(progress),
    return: returning(progress),
  };
  return { states, status: headline(progress, states) };
}
