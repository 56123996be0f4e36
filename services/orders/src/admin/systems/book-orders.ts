import { IsId, IsIntInRange, IsText, OptionalField } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { type Refusal, refuse } from '@sanad/refusals';
import { orderReference } from '../../channels/order-reference';
import { noteAcknowledged } from '../../lifecycle/note-acknowledged';
import { keyOf } from '../../order/orders.store';
import { addReferences, MAX_REFERENCE_LENGTH } from '../../order/references.store';
import { findInvalidBooking, saveBookings } from './systems.store';

export class Booking {
  @IsId('The id that the system is registered under') system!: string;
  @IsId("The order's id") order_id!: string;
  @IsIntInRange(1, 2 ** 31 - 1, 'The highest `aggregate_version` of the order that it has handled')
  version!: number;
  @OptionalField(
    IsText(
      "The system's own id for the order, such as a sales order number. The order can then be found by it",
      MAX_REFERENCE_LENGTH,
    ),
  )
  reference?: string;
}

export type Booked = Booking & { store_id: string; cause: Cause };

/** Records that outside systems, such as an ERP, have booked orders. One invalid booking refuses them all. */
export async function bookOrders(work: UnitOfWork, booked: Booked[]): Promise<Refusal | undefined> {
  if (booked.length === 0) return undefined;
  const { manager } = work;
  const invalid = await findInvalidBooking(manager, booked);
  if (invalid) {
    const { store_id: store, order_id: order, system, version, newest } = invalid;
    if (newest === null) return refuse('order_not_found', { order, store });
    if (version > newest)
      return refuse('booking_version_ahead', { field: 'version', version, order, newest });
    return refuse('booking_system_unknown', { field: 'system', system });
  }
  const raised = await saveBookings(manager, booked);
  const references = booked.flatMap(({ store_id, order_id, system, reference: id }) =>
    id ? orderReference({ store_id, order_id }, system, 'booking', id) : [],
  );
  await addReferences(manager, references);
  const changed = new Set(raised.map(keyOf));
  for (const booking of booked)
    if (changed.delete(keyOf(booking))) noteAcknowledged(work, booking, booking.cause);
  return undefined;
}
