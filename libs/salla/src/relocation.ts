import { stringify } from 'json-custom-numbers';
import type { Payload } from './payload';
import { parcelsIn } from './read-order';
import type { SallaCall } from './salla-calls';
import { unitsIn } from './shipments';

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
export function relocateStock(
  orderId: string,
  move: { source: string; destination: string; items?: { id: string; quantity: number }[] },
): SallaCall {
  const idsAsNumbers = (_key: string, value: unknown): string | undefined =>
    typeof value === 'string' && /^[1-9]\d*$/.test(value) ? value : undefined;
  return {
    // Its preflight has waited its turn, and would go stale if the call had to wait for another.
    lane: 'live',
    method: 'POST',
    path: `/orders/${orderId}/inventory/relocate`,
    query: {},
    body: stringify(move, undefined, undefined, idsAsNumbers),
  };
}
