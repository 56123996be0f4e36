import type { Instant, ShipmentSighting } from '@sanad/contracts';
import type { Payload } from './payload';
import { liveWrite, type SallaCall } from './salla-calls';

/** More than any parcel has, and few enough that an order's shipments fit one record. */
const MAX_LINES = 500;
const MAX_TEXT = 100;

export type Phase =
  | 'pending'
  | 'label_created'
  | 'in_transit'
  | 'out_for_delivery'
  | 'exception'
  | 'returning'
  | 'delivered'
  | 'cancelled';

/** From the first to the furthest along. The rest, such as `creating`, cannot be written. */
const WRITABLE: [Phase, string[]][] = [
  ['label_created', ['created', 'in_progress']],
  ['in_transit', ['shipped']],
  ['in_transit', ['in_transit']],
  ['in_transit', ['received_at_final_hub']],
  ['out_for_delivery', ['delivering']],
  ['in_transit', ['to_be_reattempted']],
  ['out_for_delivery', ['reattempted']],
  ['exception', ['unable_to_deliver', 'partially_delivered', 'lost', 'damaged']],
  ['returning', ['return_to_origin', 'return_in_progress']],
  ['delivered', ['delivered']],
  ['cancelled', ['cancelled']],
];

/** Higher is further along; -1 for a status that cannot be written. */
export const shipmentProgressOf = (status: string | null): number =>
  WRITABLE.findIndex(([, statuses]) => statuses.includes(status ?? ''));

export const phaseOf = (status: string | null): Phase =>
  WRITABLE[shipmentProgressOf(status)]?.[0] ?? 'pending';

const ACTUAL_TIMES = { picked_up: 'actual_picked_up_at', delivered: 'actual_delivered_at' } as const;

export type Handover = keyof typeof ACTUAL_TIMES;

export const HANDOVERS = Object.keys(ACTUAL_TIMES) as Handover[];

/** One of a shipment's actual times, as Salla spells it. Null if the field is there and empty. */
export type ShownTime = { text: string; instant: Instant | null; declaresZone: boolean } | null;

export interface ShipmentDetails {
  sighting: ShipmentSighting;
  /** Salla does not document that a read has these fields. One that it lacks is left out. */
  shows: Partial<Record<Handover, ShownTime>>;
}

const short = (place: Payload): string | null => place.text()?.slice(0, MAX_TEXT).toWellFormed() ?? null;
const issued = (place: Payload): string | null => (place.text() === '0' ? null : short(place));
const statusOf = (place: Payload): string | null =>
  short(place)?.toLowerCase().replace('canceled', 'cancelled') ?? null;

/** Goods that are sold by weight have no count of units. */
export const unitsIn = (quantity: Payload): number | null =>
  /^\d{1,9}$/.test(quantity.text() ?? '') ? Number(quantity.text()) : null;

type Seen = Pick<ShipmentSighting, 'is_read' | 'stamp'>;

/** Salla's stamps have whole seconds, and a read ranks among them. */
export const readAt = (time: Date): Seen => ({
  is_read: true,
  stamp: `${time.toISOString().slice(0, 19)}.000Z`,
});

export function readShipment(shipment: Payload, seen: Seen, orderId?: string): ShipmentSighting {
  const kind = shipment.at('type').text();
  const courier = shipment.at('courier');
  const lines = shipment.at('packages').list();
  return {
    ...seen,
    id: shipment.at('id').requiredId(),
    order_id: orderId ?? shipment.at('order_id').requiredId(),
    is_return: kind === null ? null : kind === 'return',
    // As an object, it is the order's status.
    status: statusOf(shipment.at('status')),
    carrier_id: shipment.at('courier_id').or(courier.at('id')).id(),
    carrier_name: short(shipment.at('courier_name').or(courier.at('name'))),
    shipping_number: issued(shipment.at('shipping_number')),
    tracking_number: issued(shipment.at('tracking_number')),
    branch_id: shipment
      .at(kind === 'return' ? 'ship_to' : 'ship_from')
      .at('branch_id')
      .id(),
    created_at: shipment.at('created_at').timeIfReadable(),
    lines:
      lines.length === 0 || lines.length > MAX_LINES
        ? null
        : lines.map((line) => ({
            line_id: line.at('item_id').id(),
            sku: short(line.at('sku')),
            quantity: unitsIn(line.at('quantity')),
          })),
    history: shipment
      .at('history')
      .list()
      .flatMap((entry) => {
        const status = statusOf(entry.at('status'));
        const at = entry.at('create_at').or(entry.at('created_at')).timeIfReadable();
        return status !== null && at !== null ? { status, at } : [];
      }),
  };
}

/** An order's list of them. One with no id yet is left out, and so is one that names another order. */
export const shipmentsIn = (list: Payload, orderId: string): Payload[] =>
  list
    .list()
    .filter(
      (payload) => payload.at('id').id() !== null && (payload.at('order_id').id() ?? orderId) === orderId,
    );

export const readShipments = (list: Payload, seen: Seen, orderId: string): ShipmentSighting[] =>
  shipmentsIn(list, orderId).map((shipment) => readShipment(shipment, seen, orderId));

export function readShipmentDetails(shipment: Payload, at: Date): ShipmentDetails {
  const shows: ShipmentDetails['shows'] = {};
  for (const handover of HANDOVERS) {
    const field = ACTUAL_TIMES[handover];
    const time = shipment.at(field);
    const text = short(time.isObject ? time.at('date') : time);
    if (shipment.keys().includes(field))
      shows[handover] =
        text === null
          ? null
          : { text, instant: time.timeIfReadable(), declaresZone: !time.at('timezone').isEmpty };
  }
  return { sighting: readShipment(shipment, readAt(at)), shows };
}

/** Salla requires the status and the number with every update, so they must be those that were just read. */
export function setActualTime(
  { id, status, shipping_number }: ShipmentSighting,
  handover: Handover,
  time: string,
): SallaCall {
  return liveWrite('PUT', `/shipments/${id}`, {
    shipment_number: shipping_number,
    status,
    [ACTUAL_TIMES[handover]]: time,
  });
}
