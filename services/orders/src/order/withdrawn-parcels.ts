import type { ChannelOrder } from './channel-order';
import type { Parcel } from './parcel';

/** No carrier, warehouse or driver has reported on it. */
const isKnownOnlyBySalla = ({ picked_up_at, pickup_bound, delivered_at }: Parcel): boolean =>
  !picked_up_at && !delivered_at && pickup_bound?.basis !== 'first_scan';

/** While an order has the flag `shipment_conflict`, its newer status overrides its shipments' statuses in Salla. */
export function parcelsThatCount(parcels: Parcel[], flags: string[], hasShipped: boolean): Parcel[] {
  if (!flags.includes('shipment_conflict')) return parcels;
  return parcels.flatMap((parcel): Parcel | [] => {
    if (parcel.direction !== 'outbound') return parcel;
    if (!hasShipped && parcel.has_left && isKnownOnlyBySalla(parcel)) return [];
    return parcel.status === 'delivered' && !parcel.delivered_at
      ? { ...parcel, status: 'in_transit' }
      : parcel;
  });
}

/** Flags an order whose status Salla has taken back, if one of its shipments still has the old status there. */
export function withShipmentConflict(channelOrder: ChannelOrder, parcels: Parcel[]): ChannelOrder {
  const { takenBack } = channelOrder.progress;
  const isContradicted = (parcel: Parcel): boolean =>
    parcel.direction === 'outbound' &&
    ((takenBack?.shipped === true && parcel.has_left && isKnownOnlyBySalla(parcel)) ||
      (takenBack?.delivered === true && parcel.status === 'delivered' && !parcel.delivered_at));
  if (!parcels.some(isContradicted)) return channelOrder;
  return {
    ...channelOrder,
    terms: { ...channelOrder.terms, flags: [...channelOrder.terms.flags, 'shipment_conflict'] },
  };
}
