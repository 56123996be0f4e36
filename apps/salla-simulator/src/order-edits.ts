import { type SimulatedAddress, type SimulatedOrder, STATUSES, type StatusSlug, wholeSecond } from './order';
import { item } from './payloads';
import { COUNTRIES } from './places';
import { failure, invalid, NO_SUCH_ORDER, type Reply, success } from './replies';
import type { SimulatedStore } from './store';

const EDITABLE: StatusSlug[] = ['payment_pending', 'under_review', 'in_progress'];
const TOO_LATE = failure(422, 'لا يمكن تعديل الطلب بعد تنفيذه');

const EVERYWHERE = ['block', 'street_number', 'address_line'] as const;
const IN_SAUDI_ARABIA = ['postal_code', 'short_address', 'building_number', 'additional_number'] as const;

export type ShipTo = Partial<Omit<SimulatedAddress, 'city'>> &
  Partial<Record<'country' | 'city' | 'district', number | string>>;

/** The parts of the National Address that it lacks. */
export const partsLacking = (given: ShipTo, country: string | undefined): string[] =>
  [...EVERYWHERE, ...(country === 'SA' ? IN_SAUDI_ARABIA : [])].filter(
    (part) => !given[part] || (part === 'short_address' && !/^[A-Z]{4}\d{4}$/i.test(given[part])),
  );

export const faultsOfShipTo = (parts: string[]): Reply => invalid(...parts.map((part) => `ship_to.${part}`));

/** Any status may follow any other. */
export function setStatus(store: SimulatedStore, order: SimulatedOrder, body: string): Reply {
  const { slug = '', restore_items } = JSON.parse(body) as { slug?: string; restore_items?: boolean };
  if (!Object.hasOwn(STATUSES, slug)) return invalid('slug');
  const events = slug === 'canceled' ? ['order.cancelled'] : [];
  store.change(order, { status: slug as StatusSlug, custom: null, statusIsByApp: true }, ...events);
  if (restore_items) store.stock.follow(order, { restocks: true });
  return success({ message: 'تم تحديث حالة الطلب' }, 201);
}

/** With no body, deletes the item. An order keeps at least one. */
export function setQuantity(store: SimulatedStore, itemId: string, body: string | null): Reply {
  const order = [...store.orders.values()].find(({ lines }) => lines.some(({ id }) => String(id) === itemId));
  if (!order) return NO_SUCH_ORDER;
  if (!EDITABLE.includes(order.status)) return TOO_LATE;
  const { quantity = 0 } = JSON.parse(body ?? '{}') as { quantity?: number };
  if (body !== null && !(Number.isInteger(quantity) && quantity > 0)) return invalid('quantity');
  const lines = order.lines
    .map((line) => (String(line.id) === itemId ? { ...line, quantity } : line))
    .filter((line) => line.quantity > 0);
  if (lines.length === 0) return invalid('item_id');
  let left = quantity;
  const away = order.away.flatMap((share) => {
    if (String(share.line.id) !== itemId) return share;
    const kept = Math.min(left, share.quantity);
    left -= kept;
    return kept > 0 ? { ...share, quantity: kept } : [];
  });
  store.change(order, { lines, away }, 'order.products.updated', 'order.total.price.updated');
  return success(body === null ? { message: 'تم حذف المنتج' } : lines.map((line) => item(order, line)));
}

/** A parcel that has its label keeps the address on it. */
export function setShipTo(store: SimulatedStore, order: SimulatedOrder, body: string): Reply {
  if (!EDITABLE.includes(order.status)) return TOO_LATE;
  const { ship_to = {} } = JSON.parse(body) as { ship_to?: ShipTo };
  const { country: countryId, city: cityId, district: districtId, ...parts } = ship_to;
  const country = COUNTRIES.find(({ id }) => id === countryId);
  const city = country?.cities.find(({ id }) => id === cityId);
  const district = city?.districts.find(({ id }) => id === districtId);
  const { lat, lng } = parts.geo_coordinates ?? {};
  const faults = [
    ...Object.entries({ country, city, district }).flatMap(([part, found]) => (found ? [] : part)),
    ...partsLacking(parts, country?.code),
    ...(typeof lat === 'number' && typeof lng === 'number' ? [] : ['geo_coordinates']),
  ];
  if (!country || !city || faults.length > 0) return faultsOfShipTo(faults);
  const address = { ...parts, country_code: country.code, city: city.name } as SimulatedAddress;
  // No read shows an order's address, so nothing could settle a tie with the change before.
  const updatedAt = Math.max(order.updatedAt + 1_000, wholeSecond(Date.now()));
  store.change(order, { address, updatedAt }, 'order.shipping.address.updated');
  return success({ id: order.id }, 201);
}
