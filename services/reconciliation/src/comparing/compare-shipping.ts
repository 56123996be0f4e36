import type { Dispatch, ShipmentState, ShippingExtract } from '@sanad/extracts';
import { DAY_MS, secondsAfter } from '@sanad/time';
import { type Difference, joinFirstTen, type OrderSnapshot, subjectOf } from './difference';

export const SHIPPING_KINDS = [
  'shipment_copy_behind',
  'shipped_excess',
  'dispatch_unrecorded',
  'pickup_undispatched',
];

/** The shipments service forgets a parcel after 400 days. */
const DISPATCH_KEPT_MS = 365 * DAY_MS;

function describe(shipment: ShipmentState | undefined): string {
  if (!shipment) return 'no such shipment';
  const { version, status, has_left, picked_up_at } = shipment;
  return `version ${version}, ${status}${has_left ? `, collected ${picked_up_at ?? 'at an unknown time'}` : ''}`;
}

function compareDispatch(
  { order, deadlines, now }: OrderSnapshot,
  dispatch: Dispatch,
  { shipments, dispatched }: ShippingExtract,
): Difference | [] {
  const { id, location, packed_at, shipped_at, shipment_id } = dispatch;
  const subject = subjectOf(order, 'parcel', id);
  if (shipped_at) {
    if (dispatched.includes(id) || Date.parse(now) - Date.parse(shipped_at) > DISPATCH_KEPT_MS) return [];
    return {
      kind: 'dispatch_unrecorded',
      subject,
      severity: 'serious',
      detail: `${location} shipped parcel ${id} at ${shipped_at}, and the shipments service has not been told`,
      sides: [
        { source: 'warehouse', value: 'shipped', at: shipped_at },
        { source: 'shipments', value: 'not dispatched', at: now },
      ],
    };
  }
  const shipment = shipments.find((shipment) => shipment.id === shipment_id);
  if (!shipment?.has_left) return [];
  const { picked_up_at, pickup_source } = shipment;
  return {
    kind: 'pickup_undispatched',
    subject,
    severity: 'warning',
    ref: shipment.id,
    detail: `Shipment ${shipment.id} has been collected, and ${location} has only packed its parcel`,
    sides: [
      { source: pickup_source ?? 'salla', value: 'collected', at: picked_up_at ?? now },
      { source: 'warehouse', value: 'packed', at: packed_at },
    ],
    dueAt: secondsAfter(picked_up_at ?? packed_at, deadlines.dispatch_report),
  };
}

/** An order's copies and its warehouses' dispatches, against the shipments. */
export function compareShipping(snapshot: OrderSnapshot, shipping: ShippingExtract): Difference[] {
  const { order, now } = snapshot;
  const behind = shipping.shipments.flatMap((shipment): Difference | [] => {
    const [copy, truth] = [
      describe(order.shipments.find(({ id }) => id === shipment.id)),
      describe(shipment),
    ];
    if (copy === truth) return [];
    return {
      kind: 'shipment_copy_behind',
      subject: subjectOf(order, 'shipment', shipment.id),
      severity: 'warning',
      detail: `Shipment ${shipment.id} is at ${truth}. The order has ${copy}`,
      sides: [
        { source: 'orders', value: copy, at: order.updated_at },
        { source: 'shipments', value: truth, at: now },
      ],
    };
  });
  const differences = [
    ...behind,
    ...order.dispatches.flatMap((dispatch) => compareDispatch(snapshot, dispatch, shipping)),
  ];
  // What the copies carry is what the shipments do only while they agree.
  if (behind.length > 0 || order.carried_beyond.length === 0) return differences;
  const beyond = joinFirstTen(
    order.carried_beyond.map(({ id, quantity }) => `${quantity} more of line ${id}`),
  );
  const excess: Difference = {
    kind: 'shipped_excess',
    subject: subjectOf(order),
    severity: 'warning',
    detail: `Its parcels hold ${beyond} than was ordered, and than the ledger has booked`,
    sides: [
      { source: 'shipments', value: beyond, at: now },
      { source: 'orders', value: 'what was ordered', at: order.updated_at },
    ],
  };
  return [...differences, excess];
}
