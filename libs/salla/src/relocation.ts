import type { Payload } from './payload';
import { parcelsIn } from './read-order';
import { liveWrite, type SallaCall } from './salla-calls';
import { unitsIn } from './shipments';
import { asNumber } from './write-json';

/** The branches that an order's parcels leave from, each with its units, or null if a parcel does not say. */
export function readShipmentBranches(shipments: Payload): Record<string, number | null> {
  const branches = new Map<string, number | null>();
  for (const parcel of parcelsIn(shipments)) {
    const branch = parcel.at('ship_from').at('branch_id').id();
    if (branch === null) continue;
    const packed = parcel
      .at('packages')
      .list()
      .map((line) => unitsIn(line.at('quantity')));
    const counts = [branches.has(branch) ? branches.get(branch) : 0, ...packed];
    const isCounted = packed.length > 0 && counts.every((count) => typeof count === 'number');
    branches.set(branch, isCounted ? counts.reduce((sum, count) => sum + count) : null);
  }
  return Object.fromEntries(branches);
}

/** Without `items`, the whole order moves. A store without the multi-shipment feature refuses any. */
export const relocateStock = (
  orderId: string,
  move: { source: string; destination: string; items?: { id: string; quantity: number }[] },
): SallaCall =>
  liveWrite('POST', `/orders/${orderId}/inventory/relocate`, {
    source: asNumber(move.source),
    destination: asNumber(move.destination),
    items: move.items?.map(({ id, quantity }) => ({ id: asNumber(id), quantity })),
  });
