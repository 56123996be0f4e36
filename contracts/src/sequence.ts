import type { AccountingEvent, InventoryEvent, OrderEvent, ShipmentEvent, StoreEvent } from './records';

export type PublicEvent = OrderEvent | StoreEvent | InventoryEvent | ShipmentEvent | AccountingEvent;

/** Where an event stands among those of its order, store, balance, reservation or shipment, or of an order's books. */
export interface Place {
  /** Names that one thing, across all stores. Keep the last place that you handled under it. */
  stream: string;
  epoch: number;
  version: number;
}

function versioned(event: PublicEvent): [thing: string[], version: number | null] {
  if ('shipment_version' in event)
    return event.shipment ? [['shipment', event.shipment.id], event.shipment_version] : [[], null];
  if ('books_version' in event) return [['books', event.order_id ?? ''], event.books_version];
  if ('changed' in event) return [['order', event.order_id], event.aggregate_version];
  if (!('stock' in event)) return [['store'], event.aggregate_version];
  const { stock, reservation, aggregate_version } = event;
  if (stock) return [['stock', stock.location, stock.item], aggregate_version];
  return reservation ? [['reservation', reservation.id], aggregate_version] : [[], null];
}

/** Null for an event that has no version, such as a refusal. Drop its repeats by `event_id`. */
export function placeOf(event: PublicEvent): Place | null {
  const [thing, version] = versioned(event);
  if (version === null) return null;
  return { stream: [event.store_id, ...thing].join(':'), epoch: event.epoch ?? 1, version };
}

/**
 * - `next`: handle it.
 * - `repeat`: drop it. You have handled it, or something newer.
 * - `gap`: versions are missing before it. It holds the whole state, and not what those versions moved.
 * - `new_epoch`: Sanad has been restored from a backup, so its versions may have gone back. Take it as the truth.
 */
export type Sequence = 'next' | 'repeat' | 'gap' | 'new_epoch';

/** It keeps nothing, so that you can store the place in the same transaction as what you book. */
export function sequenceOf(place: Place, last: Pick<Place, 'epoch' | 'version'> | undefined): Sequence {
  if (last && place.epoch !== last.epoch) return place.epoch > last.epoch ? 'new_epoch' : 'repeat';
  const expected = (last?.version ?? 0) + 1;
  if (place.version === expected) return 'next';
  return place.version < expected ? 'repeat' : 'gap';
}
