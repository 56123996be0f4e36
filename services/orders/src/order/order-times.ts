import type { OrderTimes } from '@sanad/contracts';
import { dayAt, monthOf } from '@sanad/time';
import type { Handling } from './handling';
import { earliest } from './instants';
import type { Parcel } from './parcel';

const NO_TIMES: OrderTimes = { changed_at: null, shipped_at: null, cancelled_at: null, returned_at: null };

/** Adds carriers' and warehouses' shipping times to the times that the order's channel gave. */
export function timesOf(
  ofChannel = NO_TIMES,
  parcels: Parcel[],
  handling: Handling | null | undefined,
): OrderTimes {
  const pickups = parcels
    .filter(({ direction, has_left }) => direction === 'outbound' && has_left)
    .map(({ picked_up_at, pickup_bound }) => picked_up_at ?? pickup_bound?.no_later_than);
  const handovers = (handling?.fulfillments ?? []).flatMap(({ packages }) =>
    packages.map(({ shipped_at }) => shipped_at),
  );
  return { ...ofChannel, shipped_at: earliest(ofChannel.shipped_at, ...pickups, ...handovers) };
}

/** A late webhook often shows that something happened a little earlier. That is worth a version only if the books depend on it. */
export const movesToAnotherMonth = (before: OrderTimes, after: OrderTimes, zone: string): boolean =>
  (['shipped_at', 'cancelled_at', 'returned_at'] as const).some((field) => {
    const [was, is] = [before[field], after[field]];
    const monthAt = (instant: string): string => monthOf(dayAt(Date.parse(instant), zone));
    return was !== null && is !== null && was !== is && monthAt(was) !== monthAt(is);
  });
