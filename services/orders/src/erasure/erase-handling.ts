import { toAddress } from '../core/command-fields';
import { isLive } from '../core/handling/fulfillment';
import { type Handling, pendingIn } from '../core/handling/handling';
import type { HeldOrder } from '../core/orders.store';

const NOWHERE = toAddress({});

/** Somebody may yet have to deliver it. */
export const needsItsAddress = ({ snapshot, handling }: Pick<HeldOrder, 'snapshot' | 'handling'>): boolean =>
  snapshot.activity === 'open' ||
  (handling !== null && (handling.fulfillments.some(isLive) || pendingIn(handling) !== undefined));

export const withoutAddresses = (handling: Handling): Handling => ({
  ...handling,
  address: null,
  fulfillments: handling.fulfillments.map((one) => ({ ...one, receiver: null, ship_to: null })),
  reships: handling.reships.map((one) => ({ ...one, address: null, coordinates: null })),
  // Salla's refusal of an address may quote it.
  requests: handling.requests.map((one) =>
    one.kind === 'address_change' ? { ...one, address: NOWHERE, salla: null, detail: null } : one,
  ),
});
