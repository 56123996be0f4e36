import { type Caller, may } from '@sanad/http';
import type { Standing } from '../order-commands';
import { awaitedOf, excessOf, type Fulfillment, shippedBy, stateOf, unsuppliedBy } from './fulfillment';
import { type Case, pendingIn, type Request, type Return } from './handling';
import { whyBarred, whyUnreleased } from './release-rule';
import { returnStateOf } from './returns';
import { plus } from './units';

export function showFulfillment(order_id: string, one: Fulfillment, caller: Caller) {
  const { id, location, reship_id, revision, lines, collect, queued_at, sent_at, receiver, ship_to } = one;
  const excess = excessOf(one);
  return {
    ...{
      id,
      order_id,
      location,
      reship_id,
      state: stateOf(one),
      awaits: awaitedOf(one),
      stop_reason: one.stop,
    },
    ...{ revision, accepted_revision: one.agreed, lines, collect, queued_at, sent_at },
    ...(may(caller, 'contacts.read') && { receiver, ship_to }),
    shipped: shippedBy(one),
    short: unsuppliedBy(one),
    excess: plus(excess.shipped, excess.other),
    overridden: one.overridden,
    parcels: one.packages.map(
      ({ id, name, lines: held, tracking_number, carrier, label, packed_at, shipped_at }) => ({
        id: name,
        lines: held,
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

export function showReturn(order_id: string, one: Return) {
  const { id, undelivered, shipment_id, reason, actor, asked_at, location } = one;
  const { lines, received, restocked, written_off, resolution, refund_id, reship_id } = one;
  return {
    ...{
      id,
      order_id,
      state: returnStateOf(one),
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

function showRequest(request: Request, caller: Caller) {
  const { id, kind, state, step, detail, reason, actor, asked_at, ended_at } = request;
  return {
    ...{ id, kind, state, waits_for: state === 'pending' ? WAITS_FOR[step] : null },
    // Salla's refusal of an address may quote it.
    detail: kind === 'cancel' || may(caller, 'contacts.read') ? detail : null,
    ...{ reason, actor, asked_at, ended_at },
    lines: request.kind === 'cancel' ? request.lines : null,
    ...(request.kind === 'address_change' && may(caller, 'contacts.read') && { address: request.address }),
  };
}

/** Why no more of it goes to a warehouse now, if there is a reason. */
function whyWaiting(its: Case): string | null {
  const { handling } = its;
  if (!handling.released_at) return whyUnreleased(its) ?? 'It has nothing to ship';
  if (handling.moves.length > 0) return 'A relocation is under way';
  return whyBarred(its) ?? (pendingIn(handling) ? 'An address change is pending' : null);
}

export function showHandling({ its, version }: Standing, caller: Caller) {
  const { id, reference, status, states } = its.order;
  const { released_at, holds, fulfillments, reships, returns, requests, dropped } = its.handling;
  return {
    ...{
      order_id: id,
      reference,
      version,
      status,
      states,
      released_at,
      not_released: whyWaiting(its),
      holds,
    },
    fulfillments: fulfillments.map((one) => showFulfillment(id, one, caller)),
    reships: reships.map(({ address, coordinates, ...reship }) => ({
      ...reship,
      ...(may(caller, 'contacts.read') && { address, coordinates }),
    })),
    returns: returns.map((one) => showReturn(id, one)),
    requests: requests.map((request) => showRequest(request, caller)),
    cancelled_units: dropped,
  };
}

export type FulfillmentView = ReturnType<typeof showFulfillment>;
export type HandlingView = ReturnType<typeof showHandling>;
