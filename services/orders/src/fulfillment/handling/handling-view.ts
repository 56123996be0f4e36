import { type Caller, hasPermission } from '@sanad/access';
import {
  excessOf,
  type Fulfillment,
  pendingCommandOf,
  shippedBy,
  stateOf,
  unsuppliedBy,
} from '../../order/fulfillment';
import { type ChangeRequest, pendingRequestOf, type Return } from '../../order/handling';
import { plus } from '../../order/units';
import type { CurrentOrder, OrderContext } from './order-context';
import { blockReason, notReleasedReason } from './release-rule';
import { returnStateOf } from './returns';

export function showFulfillment(order_id: string, fulfillment: Fulfillment, caller: Caller) {
  const { id, location, reship_id, revision, lines, collect, queued_at, sent_at, receiver, ship_to } =
    fulfillment;
  const excess = excessOf(fulfillment);
  return {
    ...{
      id,
      order_id,
      location,
      reship_id,
      state: stateOf(fulfillment),
      awaits: pendingCommandOf(fulfillment),
      stop_reason: fulfillment.stop,
    },
    ...{ revision, accepted_revision: fulfillment.agreed, lines, collect, queued_at, sent_at },
    ...(hasPermission(caller, 'contacts.read') && { receiver, ship_to }),
    shipped: shippedBy(fulfillment),
    short: unsuppliedBy(fulfillment),
    excess: plus(excess.shipped, excess.other),
    overridden: fulfillment.overridden,
    parcels: fulfillment.packages.map(
      ({ id, name, lines: stored, tracking_number, carrier, label, packed_at, shipped_at }) => ({
        id: name,
        lines: stored,
        tracking_number: tracking_number ?? label?.tracking_number ?? null,
        carrier: carrier ?? label?.carrier ?? null,
        shipment_id: label?.shipment_id ?? null,
        label: label && { parcel_id: id, state: label.state, detail: label.detail },
        packed_at,
        shipped_at,
      }),
    ),
  };
}

export function showReturn(order_id: string, orderReturn: Return) {
  const { id, undelivered, shipment_id, reason, actor, asked_at, location } = orderReturn;
  const { lines, received, restocked, written_off, resolution, refund_id, reship_id } = orderReturn;
  return {
    ...{
      id,
      order_id,
      state: returnStateOf(orderReturn),
      undelivered,
      shipment_id,
      reason,
      actor,
      asked_at,
      location,
    },
    ...{ lines, received, restocked, written_off, resolution, refund_id, reship_id },
  };
}

const WAITS_FOR = { warehouse: 'warehouse', owner: 'salla', sent: 'salla', person: 'person' };

function showRequest(request: ChangeRequest, caller: Caller) {
  const { id, kind, state, step, detail, reason, actor, asked_at, ended_at } = request;
  return {
    ...{ id, kind, state, waits_for: state === 'pending' ? WAITS_FOR[step] : null },
    // Salla's refusal of an address may quote it.
    detail: kind === 'cancel' || hasPermission(caller, 'contacts.read') ? detail : null,
    ...{ reason, actor, asked_at, ended_at },
    lines: request.kind === 'cancel' ? request.lines : null,
    ...(request.kind === 'address_change' &&
      hasPermission(caller, 'contacts.read') && { address: request.address }),
  };
}

/** Why no more of it goes to a warehouse now, if there is a reason. */
function whyWaiting(context: OrderContext): string | null {
  const { handling } = context;
  if (!handling.released_at) return notReleasedReason(context) ?? 'It has nothing to ship';
  if (handling.moves.length > 0) return 'A relocation is under way';
  return blockReason(context) ?? (pendingRequestOf(handling) ? 'An address change is pending' : null);
}

export function showHandling({ context, version }: CurrentOrder, caller: Caller) {
  const { id, reference, status, states } = context.order;
  const { released_at, holds, fulfillments, reships, returns, requests, dropped } = context.handling;
  return {
    ...{
      order_id: id,
      reference,
      version,
      status,
      states,
      released_at,
      not_released: whyWaiting(context),
      holds,
    },
    fulfillments: fulfillments.map((fulfillment) => showFulfillment(id, fulfillment, caller)),
    reships: reships.map(({ address, coordinates, ...reship }) => ({
      ...reship,
      ...(hasPermission(caller, 'contacts.read') && { address, coordinates }),
    })),
    returns: returns.map((orderReturn) => showReturn(id, orderReturn)),
    requests: requests.map((request) => showRequest(request, caller)),
    cancelled_units: dropped,
  };
}

export type FulfillmentView = ReturnType<typeof showFulfillment>;
export type HandlingView = ReturnType<typeof showHandling>;
