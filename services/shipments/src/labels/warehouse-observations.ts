import type { Instant } from '@sanad/contracts';
import type { Cause } from '@sanad/messaging';
import type { Offer } from '../custody/custody';
import { BY_COMMAND, byId, toObservation } from '../model/observation';
import { payloadOf } from '../observations/offers';
import type { Parcel } from './parcel';

/** What the warehouse has said of the parcel, and this shipment has yet to be told. */
export function newOffers(parcel: Parcel, shipmentId: string, now: Instant, cause: Cause): Offer[] {
  const { id, fate, packed } = parcel;
  const origin = {
    source: 'warehouse',
    carrier: null,
    received_at: now,
    verification: BY_COMMAND,
    actor: 'orders',
  } as const;
  const times = { ready: packed.packed_at, picked_up: fate === 'shipped' ? packed.shipped_at : null };
  return Object.entries(times).flatMap(([type, time]) => {
    const event_id = `parcel:${id}:${shipmentId}:${type}`;
    if (time === null || parcel.observed.includes(event_id)) return [];
    parcel.observed.push(event_id);
    const payload = payloadOf({ parcel_id: id, location: packed.location, type, occurred_at: time });
    const statement = { subject: byId(shipmentId), type, time, timezone: null, event_id };
    return { observation: toObservation(origin, statement, payload), payload, cause };
  });
}
