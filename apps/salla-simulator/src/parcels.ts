import {
  branchesOf,
  type Share,
  sharesOf,
  type SimulatedAddress,
  type SimulatedOrder,
  totalsOf,
} from './order';
import type { Readings } from './readings';

export interface Parcel {
  id: number;
  order: SimulatedOrder;
  type: 'shipment' | 'return';
  status: string;
  /** "0" until the carrier has issued one. */
  number: string;
  courier: { id: number; name: string };
  branch: number;
  contents: Share[];
  address: SimulatedAddress;
  /** In halalas. Null if it is paid for. */
  collects: number | null;
  source: string;
  externalId: string | null;
  createdAt: number;
  history: { status: string; at: number }[];
  /** As they were sent. */
  actual_picked_up_at: string | null;
  actual_delivered_at: string | null;
}

export const COURIERS = {
  aramex: { id: 989286562, name: 'أرامكس' },
  smsa: { id: 1723506348, name: 'سمسا' },
  dhl: { id: 814202285, name: 'DHL Express' },
};

export function makeParcel(order: SimulatedOrder, place: number, branch: number): Parcel {
  return {
    id: 7e8 + place * 1e7 + order.reference,
    order,
    type: 'shipment',
    status: 'draft',
    number: '0',
    courier: COURIERS.smsa,
    branch,
    contents: sharesOf(order).filter((share) => share.branch === branch),
    address: order.address,
    collects: order.paymentMethod === 'cod' ? totalsOf(order).total : null,
    source: 'dashboard',
    externalId: null,
    createdAt: order.placedAt,
    history: [],
    actual_picked_up_at: null,
    actual_delivered_at: null,
  };
}

/** An order that has been given no label has one from each of its branches, which follows its status. */
export function parcelsOf(order: SimulatedOrder, { branchShownBy }: Readings): Parcel[] {
  if (order.parcels.length > 0) return order.parcels;
  const { status, reference, updatedAt } = order;
  const hasLeft = !order.statusIsByApp && ['shipped', 'delivering', 'delivered'].includes(status);
  if (!hasLeft && branchShownBy !== 'shipments') return [];
  return branchesOf(order).map((branch, place) => ({
    ...makeParcel(order, place, branch),
    ...(hasLeft && { status, number: `WB${reference}`, history: [{ status, at: updatedAt }] }),
  }));
}
