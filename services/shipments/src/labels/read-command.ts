import type { PackedParcel, ShipmentCommand } from '@sanad/contracts';
import { UUID } from '@sanad/http';
import { toMinor } from '@sanad/money';
import { byWaybill } from '../model/observation';
import type { Contact, Packed, Parcel } from './parcel';

/** Throws, which makes a dead letter of it, if it cannot be carried out. */
export function readCommand(
  { type, order_id, parcel }: ShipmentCommand,
  fate: Parcel['fate'],
): { packed: Packed; contact: Contact } {
  const refuse = (why: string): never => {
    throw new Error(`${type} ${why}`);
  };
  // A plain copy, since a decoded record never equals the same one read back from JSON.
  const { receiver, ship_to, coordinates, ...packed } = JSON.parse(
    JSON.stringify({ ...(parcel ?? refuse('has no parcel')) }),
  ) as PackedParcel;
  if (!UUID.test(packed.id)) refuse('has a parcel whose id is not a UUID');
  if (packed.is_salla_order && !/^\d+$/.test(order_id))
    refuse("is for an order of Salla's whose id is not a number");
  if (packed.lines.length === 0 || packed.lines.some(({ quantity }) => quantity < 1))
    refuse('has a parcel or a line with no units');
  if (fate === 'shipped' && packed.shipped_at === null) refuse('has no shipped_at');
  const [owed] = [packed.collect, packed.value].map((money) => (money ? toMinor(money) : 0));
  if (owed === 0) packed.collect = null;
  if (byWaybill(packed.tracking_number ?? '') === null) packed.tracking_number = null;
  return { packed, contact: { receiver, ship_to, coordinates } };
}
