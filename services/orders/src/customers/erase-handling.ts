import { hasOpenUnits } from '../order/fulfillment';
import { type Handling, pendingRequestOf } from '../order/handling';
import type { StoredOrder } from '../order/orders.store';
import { toAddress } from '../order/request-fields';

const NOWHERE = toAddress({});

/** The order may still have to be delivered. */
export const needsItsAddress = ({
  snapshot,
  handling,
}: Pick<StoredOrder, 'snapshot' | 'handling'>): boolean =>
  snapshot.activity === 'open' ||
  (handling !== null &&
    (handling.fulfillments.some(hasOpenUnits) || pendingRequestOf(handling) !== undefined));

export const withoutAddresses = (handling: Handling): Handling => ({
  ...handling,
  address: null,
  fulfillments: handling.fulfillments.map((fulfillment) => ({
    ...fulfillment,
    receiver: null,
    ship_to: null,
  })),
  reships: handling.reships.map((reship) => ({ ...reship, address: null, coordinates: null })),
  // Salla's refusal of an address may quote it.
  requests: handling.requests.map((request) =>
    request.kind === 'address_change' ? { ...request, address: NOWHERE, salla: null, detail: null } : request,
  ),
});
