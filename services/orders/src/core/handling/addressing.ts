import type { Address, Instant, Money, Person } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { carriesCash, cashDue } from './cash';
import { type Addressing, type Fulfillment, shippedBy } from './fulfillment';
import { type Case, type Handling, pendingIn } from './handling';
import type { Lot } from './lots';
import { any } from './units';

/** How far Salla's clock may be from ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** Salla's payloads each give other parts, so a part that one side lacks is no difference. */
const agreeOn = <T>(a: T | null, b: T | null, parts: (keyof T)[]): boolean =>
  !a || !b || parts.every((part) => a[part] === null || b[part] === null || a[part] === b[part]);

/** A short address names the city and district, which Salla spells in either language. */
export const isSameAddress = (a: Address | null, b: Address | null): boolean =>
  agreeOn(a, b, ['line', 'street', 'postal_code', 'short_address', 'building_number']) &&
  (Boolean(a?.short_address && b?.short_address) || agreeOn(a, b, ['city', 'district']));

/** Salla's details carry no address, so a change that it accepted may never be seen to come back. */
export function addressOf(
  said: Address | null,
  saidAt: Instant | null,
  { address }: Handling,
): Address | null {
  if (!address) return said;
  const laterMs = Date.parse(saidAt ?? address.at) - Date.parse(address.at);
  const isNewer =
    laterMs > CLOCK_SKEW_MS || (laterMs > 0 && !(address.from && isSameAddress(said, address.from)));
  // Salla's echo of the change may lack the National Address, which a label needs.
  const isEcho = said?.short_address === null && isSameAddress(said, address.to);
  return said && isNewer && !isEcho ? said : address.to;
}

function collectOf(its: Case, lot: Lot, one: Fulfillment | null): Money | null {
  if (lot.fulfillments.some((other) => other !== one && carriesCash(other))) return null;
  return lot.reship ? lot.reship.collect : cashDue(its);
}

/** What a fulfillment should have now. `one` is null for a new one. */
export function addressingFor(its: Case, lot: Lot, one: Fulfillment | null): Addressing {
  const { contact, handling } = its;
  const request = pendingIn(handling);
  const asked = lot.reship ? lot.reship.address : request?.kind === 'address_change' ? request.address : null;
  return {
    receiver: contact.receiver ?? contact.customer,
    ship_to: asked ?? contact.shipping_address,
    collect: one && any(shippedBy(one)) ? one.collect : collectOf(its, lot, one),
  };
}

export function isAddressedAs(one: Fulfillment, wanted: Addressing, { handling }: Case): boolean {
  const isAsked = pendingIn(handling)?.kind === 'address_change' && one.reship_id === null;
  const isLearnt = one.ship_to === null && wanted.ship_to !== null && !one.picking;
  return (
    (isAsked || isLearnt ? isDeepStrictEqual : isSameAddress)(one.ship_to, wanted.ship_to) &&
    agreeOn<Person>(one.receiver, wanted.receiver, ['name', 'phone']) &&
    one.collect?.amount === wanted.collect?.amount
  );
}
