import type { Label, PackedParcel } from '@sanad/contracts';
import type { StoredShipment } from '../custody/shipments.store';
import { byWaybill } from '../model/observation';

export type Contact = Pick<PackedParcel, 'receiver' | 'ship_to' | 'coordinates'>;
export type Packed = Omit<PackedParcel, keyof Contact>;

/** A shipment of Salla's that was made for a parcel, or that the parcel adopted. */
export interface Claim {
  shipment_id: string;
  /** Sanad asked for it, and so may cancel it. */
  is_ours: boolean;
  url: string | null;
  /** Why the parcel cannot use it. */
  misfit: string | null;
  /** Set once Sanad has asked that it be cancelled. */
  voiding: { is_open: boolean; trouble: string | null } | null;
}

export interface Parcel {
  id: string;
  order_id: string;
  packed: Packed;
  /** It only moves on, in the order given here. */
  fate: 'ready' | 'void' | 'shipped';
  /** The last time that Salla was asked for its label. */
  request: { state: 'open' | 'unknown' | 'ended'; detail: string | null } | null;
  claims: Claim[];
  /** The event ids of what has been recorded as the warehouse's report. */
  observed: string[];
  /** As it was last published. */
  label: Label | null;
  version: number;
}

/** All that is held of one order. */
export interface OrderShipping {
  parcels: Parcel[];
  shipments: StoredShipment[];
}

export const FATES = new Map<string, Parcel['fate']>([
  ['parcel.ready', 'ready'],
  ['parcel.void', 'void'],
  ['parcel.shipped', 'shipped'],
]);

export const shipmentOf = ({ shipment_id }: Claim, shipments: StoredShipment[]): StoredShipment | undefined =>
  shipments.find(({ id }) => id === shipment_id);

const hasHadWaybill = (shipment: StoredShipment | undefined, waybill: string | null): boolean =>
  shipment?.facts.subjects.includes(byWaybill(waybill ?? '') ?? '') ?? false;

/** The one of Salla's labels that is on the parcel. */
export function claimInUse({ fate, packed, claims }: Parcel, shipments: StoredShipment[]): Claim | undefined {
  if (fate === 'void') return undefined;
  return claims.findLast((claim) => {
    const shipment = shipmentOf(claim, shipments);
    return packed.tracking_number === null
      ? claim.misfit === null && shipment?.snapshot.status !== 'cancelled'
      : hasHadWaybill(shipment, packed.tracking_number);
  });
}

export const isAsking = ({ request }: Parcel): boolean => request !== null && request.state !== 'ended';

export const wantsSallaLabel = ({ fate, packed }: Parcel): boolean =>
  fate === 'ready' && packed.is_salla_order && packed.tracking_number === null;

const carriesIt = (parcel: Parcel, shipment: StoredShipment, shipments: StoredShipment[]): boolean =>
  claimInUse(parcel, shipments)?.shipment_id === shipment.id ||
  (parcel.fate !== 'void' && hasHadWaybill(shipment, parcel.packed.tracking_number));

/** Some parcel of the order has this label on it. */
export const isInUse = (shipment: StoredShipment, { parcels, shipments }: OrderShipping): boolean =>
  parcels.some((parcel) => carriesIt(parcel, shipment, shipments));

/** Another parcel has it, or Sanad made it for an earlier request. */
export function isTaken(shipmentId: string, parcel: Parcel, { parcels, shipments }: OrderShipping): boolean {
  const shipment = shipments.find(({ id }) => id === shipmentId);
  return parcels.some(
    (item) =>
      item.claims.some(({ shipment_id, is_ours }) => is_ours && shipment_id === shipmentId) ||
      (item !== parcel && shipment !== undefined && carriesIt(item, shipment, shipments)),
  );
}

export function addClaim(parcel: Parcel, claim: Omit<Claim, 'voiding'>): void {
  const others = parcel.claims.filter(({ shipment_id }) => shipment_id !== claim.shipment_id);
  parcel.claims = [...others, { ...claim, voiding: null }];
}

/** Takes in a command, which may be a repeat or be late. Says whether Salla is now to be asked for a label. */
export function takeCommand(
  parcel: Parcel,
  fate: Parcel['fate'],
  reported: Packed,
  shipments: StoredShipment[],
): boolean {
  const { packed, request } = parcel;
  const isNextTry = reported.try > packed.try;
  const isStale =
    parcel.fate === 'shipped' || (fate === 'ready' && (parcel.fate === 'void' || reported.try < packed.try));
  if (isStale) return false;
  const isRefused = request?.state === 'ended' && !claimInUse(parcel, shipments);
  const repeatsSalla =
    fate !== 'shipped' &&
    parcel.claims.some((claim) => hasHadWaybill(shipmentOf(claim, shipments), reported.tracking_number));
  parcel.fate = fate;
  parcel.packed = {
    ...(isNextTry && isRefused ? reported : packed),
    try: Math.max(reported.try, packed.try),
    packed_at: packed.packed_at,
    shipped_at: reported.shipped_at,
    ...(reported.tracking_number === null || repeatsSalla
      ? { tracking_number: packed.tracking_number, carrier: packed.carrier }
      : { tracking_number: reported.tracking_number, carrier: reported.carrier ?? packed.carrier }),
  };
  return wantsSallaLabel(parcel) && (request === null || (isNextTry && isRefused));
}
