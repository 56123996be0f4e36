import type { Instant, Order } from '@sanad/contracts';
import type { Parcel } from '../order/parcel';

/**
 * Whether this version shows an order's cash being collected while Sanad watched. Cash that Sanad found already
 * collected, on an order from before the store was connected, may have been remitted long ago.
 */
export function sawCollection(
  before: Order | undefined,
  after: Order,
  { parcels, action, connectedAt }: { parcels: Parcel[]; action: string; connectedAt: Instant | undefined },
): boolean {
  const [was, is] = [before?.payments?.cod?.state, after.payments?.cod?.state];
  if (is !== 'collected' || (was !== undefined && was !== 'due')) return false;
  const isScannedSince = parcels.some(
    ({ delivered_at }) => connectedAt && (delivered_at ?? '') >= connectedAt,
  );
  if (action === 'order.status.updated' || isScannedSince) return true;
  // A backfill can find an order's parcel already delivered, after it has listed the order.
  const isFoundDelivered = action === 'shipment.changed' && parcels.every(({ version }) => version === 1);
  return was === 'due' && !isFoundDelivered;
}
