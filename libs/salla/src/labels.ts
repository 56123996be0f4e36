import type { Address, Amount, Money, PackedParcel, Person, ShipmentSighting } from '@sanad/contracts';
import { shareOut, toMinor, toMoney } from '@sanad/money';
import { addressParts } from './order-writes';
import { type Payload, readJson, unlessUnreadable } from './payload';
import { nameKey } from './place-names';
import { readAddress } from './read-contact';
import { liveWrite, type SallaCall } from './salla-calls';
import { phaseOf, readAt, readShipment, shipmentsIn } from './shipments';
import { asNumber } from './write-json';

const LINK = /^https?:\/\/\S{1,2000}$/;

export interface Destination {
  address: Address;
  coordinates: { lat: string; lng: string } | null;
}

/** A shipment, with what its label says. */
export interface SallaLabel {
  sighting: ShipmentSighting;
  url: string | null;
  /** Its tracking could not be read, so a later read may still give the link. */
  url_read_failed: boolean;
  /** The `external_id` that it was made with. Salla does not document that a list has it. */
  marker: string | null;
  is_from_dashboard: boolean;
  is_cod: boolean | null;
  /** Its `cash_on_delivery` and its `total`. Salla does not say which of them the carrier collects. */
  sums: Amount[];
  to: Destination | null;
}

function readDestination(to: Payload): Destination | null {
  const [address, lat, lng] = [readAddress(to), to.at('latitude').text(), to.at('longitude').text()];
  return address && { address, coordinates: lat && lng ? { lat, lng } : null };
}

function readLink(shipment: Payload): string | null {
  const label = shipment.at('label');
  const url = (label.isObject ? label.at('url') : label).text();
  return LINK.test(url ?? '') ? url : null;
}

export const readTrackingLink = (tracking: Payload): string | null =>
  readLink(tracking) ?? readLink(tracking.at('shipment'));

/** It has a waybill and has yet to leave, so someone may need to print it. */
export const lacksLink = ({ url, sighting }: SallaLabel): boolean =>
  url === null &&
  // Salla is never asked for an id that is not a number.
  /^\d+$/.test(sighting.id) &&
  !sighting.is_return &&
  (sighting.tracking_number ?? sighting.shipping_number) !== null &&
  ['pending', 'label_created'].includes(phaseOf(sighting.status));

export const readLabels = (list: Payload, at: Date, orderId: string): SallaLabel[] =>
  shipmentsIn(list, orderId).map((shipment) => {
    const payment = shipment.at('payment_method').text();
    return {
      sighting: readShipment(shipment, readAt(at), orderId),
      url: readLink(shipment),
      url_read_failed: false,
      marker: shipment.at('reference').at('external_id').text(),
      is_from_dashboard: shipment.at('source').text() === 'dashboard',
      is_cod: payment === null ? null : payment === 'cod',
      sums: ['cash_on_delivery', 'total'].flatMap(
        (field) => unlessUnreadable(() => shipment.at(field).amount(null)) ?? [],
      ),
      to: readDestination(shipment.at('ship_to')),
    };
  });

/** Salla respells a city, and wraps the address line in the other parts. So only what both have, and it keeps, counts. */
export function isSamePlace(address: Address, other: Address): boolean {
  const keys = (part: keyof Address): string[] =>
    [address, other].map((address) => nameKey(address[part] ?? ''));
  const differ = (part: keyof Address): boolean => new Set(keys(part).filter(Boolean)).size > 1;
  if ((['short_address', 'postal_code', 'building_number', 'street'] as const).some(differ)) return false;
  const [a = '', b = ''] = [address, other].map(
    ({ line }) =>
      ` ${(line ?? '')
        .split(/[^\p{L}\p{M}\p{N}]+/u)
        .map(nameKey)
        .filter(Boolean)
        .join(' ')} `,
  );
  return a.trim() === '' || b.trim() === '' || a.includes(b) || b.includes(a);
}

const isSaudi = ({ country }: Address): boolean => /^(k?sa|saudi.*|.*سعوديه)$/.test(nameKey(country ?? 'SA'));

/** What Salla requires of an address, and this one lacks. */
export function partsLacking(address: Address): string[] {
  const national = ['postal_code', 'short_address', 'building_number', 'additional_number'] as const;
  return (['city', 'district', 'street', 'line', ...(isSaudi(address) ? national : [])] as const).filter(
    (part) => !address[part],
  );
}

/** Salla labels the whole order as the dashboard's button does: with its own courier, branch, address and sum. */
export const labelOrder = (orderId: string): SallaCall =>
  liveWrite('POST', '/orders/actions', {
    operations: [{ action_name: 'create_shipping_policy', value: [asNumber(orderId)] }],
    filters: { order_ids: [asNumber(orderId)] },
  });

const moneyFor = ({ amount, currency }: Money): object => ({ amount: asNumber(amount), currency });

/** Only the whole parcel's value and weight are known, so each unit is declared with an even share. */
function packagesOf({ lines, value, weight_grams }: Pick<PackedParcel, 'lines' | 'value' | 'weight_grams'>) {
  const units = lines.map(({ quantity }) => quantity);
  const [values, weights] = [value && toMinor(value), weight_grams].map((whole) =>
    whole === null ? [] : shareOut(whole, units),
  );
  return lines.map(({ id, sku, name, quantity }, at) => ({
    external_id: id,
    name: name ?? sku ?? id,
    sku: sku ?? undefined,
    quantity,
    price: value
      ? moneyFor(toMoney({ ...value, minor: Math.round((values?.[at] ?? 0) / quantity) }))
      : undefined,
    weight: weight_grams ? { value: Math.ceil((weights?.[at] ?? 0) / quantity), units: 'g' } : undefined,
  }));
}

/** For part of an order, or a reship. Without `to`, the address is left to Salla. */
export const labelParcel = (
  orderId: string,
  parcel: Pick<PackedParcel, 'location' | 'lines' | 'value' | 'weight_grams' | 'collect'>,
  how: { courierId: string; marker: string; receiver: Person | null; to: Destination | null },
): SallaCall =>
  liveWrite('POST', '/shipments', {
    order_id: asNumber(orderId),
    courier_id: asNumber(how.courierId),
    external_id: how.marker,
    shipment_type: 'shipment',
    payment_method: parcel.collect ? 'cod' : 'pre_paid',
    cash_on_delivery: parcel.collect ? moneyFor(parcel.collect) : undefined,
    ship_from: { type: 'branch', branch_id: asNumber(parcel.location) },
    ship_to: how.to
      ? {
          ...how.receiver,
          country: isSaudi(how.to.address) ? 'SA' : how.to.address.country,
          city: how.to.address.city,
          ...addressParts(how.to.address),
          geo_coordinates: how.to.coordinates ?? undefined,
        }
      : undefined,
    packages: packagesOf(parcel),
  });

/** The shipment that a reply says was made. */
export const shipmentMade = (body: string): string | null => readJson(body)?.at('data').at('id').id() ?? null;

export const cancelLabel = (shipmentId: string): SallaCall =>
  liveWrite('POST', `/shipments/${shipmentId}/cancel`);
