import type { Address } from '@sanad/contracts';
import type { Places } from './places';
import { liveWrite, type SallaCall } from './salla-calls';
import { asNumber } from './write-json';

/** Without `restore_items`, a store's own setting decides whether a cancelled order's stock goes back. */
export const setStatus = (
  orderId: string,
  stage: 'in_progress' | 'shipped' | 'delivered' | 'canceled',
): SallaCall =>
  liveWrite('POST', `/orders/${orderId}/status`, {
    slug: stage,
    ...(stage === 'canceled' && { restore_items: true }),
  });

/** Zero deletes the item. Salla dropped `order_id` from this call in May 2025, though its example of a refusal still names it. */
export const setLineQuantity = (lineId: string, quantity: number): SallaCall =>
  quantity === 0
    ? liveWrite('DELETE', `/orders/items/${lineId}`)
    : liveWrite('PUT', `/orders/items/${lineId}`, { quantity });

/** What Salla takes as text, for an order and for a shipment alike. */
export const addressParts = (address: Address): object => ({
  block: address.district ?? undefined,
  street_number: address.street ?? undefined,
  address_line: address.line ?? undefined,
  postal_code: address.postal_code ?? undefined,
  short_address: address.short_address ?? undefined,
  building_number: address.building_number ?? undefined,
  additional_number: address.additional_number ?? undefined,
});

export const setShipTo = (
  orderId: string,
  address: Address,
  { country, city, district }: Places,
  { lat, lng }: { lat: number; lng: number },
): SallaCall =>
  liveWrite('PUT', `/orders/${orderId}`, {
    ship_to: {
      country: asNumber(country.id),
      city: asNumber(city.id),
      district: asNumber(district.id),
      // The address may name its district by id.
      ...addressParts({ ...address, district: district.name }),
      geo_coordinates: { lat, lng },
    },
  });
