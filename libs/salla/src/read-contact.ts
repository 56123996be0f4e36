import type { Address, Person } from '@sanad/contracts';
import type { Payload } from './payload';

export function nameOf(customer: Payload): string | null {
  const parts = [customer.at('first_name').text(), customer.at('last_name').text()];
  return customer.at('full_name').or(customer.at('name')).text() ?? (parts.filter(Boolean).join(' ') || null);
}

export function phoneOf(customer: Payload): string | null {
  const mobile = customer.at('mobile').text();
  return mobile === null || mobile.startsWith('+')
    ? mobile
    : (customer.at('mobile_code').text() ?? '') + mobile;
}

function unlessBlank<T extends object>(record: T): T | null {
  return Object.values(record).some((value) => value !== null) ? record : null;
}

export function readPerson(person: Payload): Person | null {
  return unlessBlank({
    name: person.at('name').text(),
    phone: person.at('phone').text(),
    email: person.at('email').text(),
  });
}

export function readAddress(address: Payload): Address | null {
  const placeName = (place: Payload): string | null => place.at('name').or(place).text();
  return unlessBlank({
    country: placeName(address.at('country_code').or(address.at('country'))),
    city: placeName(address.at('city')),
    district: placeName(address.at('block').or(address.at('district'))),
    street: address.at('street_number').text(),
    line: address.at('shipping_address').or(address.at('address_line')).text(),
    postal_code: address.at('postal_code').text(),
    short_address: address.at('short_address').text(),
    building_number: address.at('building_number').text(),
    additional_number: address.at('additional_number').text(),
  });
}

/** The order's address, with the National Address that only a parcel carries if both name the same place. */
export function fullestAddress(ofOrder: Payload, ofParcel: Payload): Address | null {
  const [address, parcel] = [readAddress(ofOrder), readAddress(ofParcel)];
  return address && parcel ? withNationalAddress(address, parcel) : (address ?? parcel);
}

/** Parts of two different addresses must never mix. */
export function withNationalAddress(address: Address, fuller: Address): Address {
  if (address.short_address !== null || address.city !== fuller.city || address.line !== fuller.line)
    return address;
  const { short_address, building_number, additional_number } = fuller;
  return {
    ...address,
    short_address,
    building_number: address.building_number ?? building_number,
    additional_number: address.additional_number ?? additional_number,
  };
}
