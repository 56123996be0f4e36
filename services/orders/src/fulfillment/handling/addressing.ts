import type { Address, Instant, Money, Person } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { type Addressing, type Fulfillment, shippedBy } from '../../order/fulfillment';
import { type Handling, pendingRequestOf } from '../../order/handling';
import { hasUnits } from '../../order/units';
import { carriesCash, cashDue } from './cash';
import type { FulfillmentGroup } from './fulfillment-groups';
import type { OrderContext } from './order-context';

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
  reported: Address | null,
  reportedAt: Instant | null,
  { address }: Handling,
): Address | null {
  if (!address) return reported;
  const laterMs = Date.parse(reportedAt ?? address.at) - Date.parse(address.at);
  const isNewer =
    laterMs > CLOCK_SKEW_MS || (laterMs > 0 && !(address.from && isSameAddress(reported, address.from)));
  // Salla's echo of the change may lack the National Address, which a label needs.
  const isEcho = reported?.short_address === null && isSameAddress(reported, address.to);
  return reported && isNewer && !isEcho ? reported : address.to;
}

function collectOf(
  context: OrderContext,
  group: FulfillmentGroup,
  fulfillment: Fulfillment | null,
): Money | null {
  if (group.fulfillments.some((other) => other !== fulfillment && carriesCash(other))) return null;
  return group.reship ? group.reship.collect : cashDue(context);
}

/** What a fulfillment should have now. `one` is null for a new one. */
export function addressingFor(
  context: OrderContext,
  group: FulfillmentGroup,
  fulfillment: Fulfillment | null,
): Addressing {
  const { contact, handling } = context;
  const request = pendingRequestOf(handling);
  const asked = group.reship
    ? group.reship.address
    : request?.kind === 'address_change'
      ? request.address
      : null;
  return {
    receiver: contact.receiver ?? contact.customer,
    ship_to: asked ?? contact.shipping_address,
    collect:
      fulfillment && hasUnits(shippedBy(fulfillment))
        ? fulfillment.collect
        : collectOf(context, group, fulfillment),
  };
}

export function isAddressedAs(
  fulfillment: Fulfillment,
  wanted: Addressing,
  { handling }: OrderContext,
): boolean {
  const isAsked = pendingRequestOf(handling)?.kind === 'address_change' && fulfillment.reship_id === null;
  const isLearnt = fulfillment.ship_to === null && wanted.ship_to !== null && !fulfillment.picking;
  return (
    (isAsked || isLearnt ? isDeepStrictEqual : isSameAddress)(fulfillment.ship_to, wanted.ship_to) &&
    agreeOn<Person>(fulfillment.receiver, wanted.receiver, ['name', 'phone']) &&
    fulfillment.collect?.amount === wanted.collect?.amount
  );
}
