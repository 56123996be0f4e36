import { type OrderObservation, parcelSignals, type ShipmentSighting } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import {
  isAnswered,
  missingOrder,
  NO_SUCH_ORDER,
  type SallaApi,
  type SallaFailure,
  Untranslatable,
} from '@sanad/salla';
import { digestOf, publishObservation, TOO_LARGE } from './observe';
import { saveDetailsDigest } from './order-marks.store';
import { park, unpark } from './unreadable-orders.store';

const EVENT = 'order.read';

export type OrderReading =
  | {
      outcome: 'read' | 'missing';
      observation: OrderObservation;
      sightings: ShipmentSighting[];
      digest: string | null;
    }
  | { outcome: 'unchanged' }
  | { outcome: 'unreadable'; cause: string };

/** Salla fails for one order, and not for all. */
export const isTheOrdersFault = async ({ kind }: SallaFailure, salla: SallaApi): Promise<boolean> =>
  kind === 'refused' || (kind === 'outage' && isAnswered(salla.order(NO_SUCH_ORDER)));

/** One call if the order's details still have `knownDigest`, else three. */
export async function readOrder(
  salla: SallaApi,
  orderId: string,
  knownDigest: string | null,
): Promise<OrderReading> {
  const details = await salla.order(orderId);
  if (!details)
    return { outcome: 'missing', observation: missingOrder(new Date()), sightings: [], digest: null };
  try {
    const digest = digestOf(details.observe());
    if (digest !== null && digest === knownDigest) return { outcome: 'unchanged' };
    const whole = await details.observeWhole();
    return digestOf(whole.observation)
      ? { outcome: 'read', ...whole, digest }
      : { outcome: 'unreadable', cause: TOO_LARGE };
  } catch (error) {
    if (error instanceof Untranslatable) return { outcome: 'unreadable', cause: error.message };
    throw error;
  }
}

export async function saveReading(
  work: UnitOfWork,
  { store_id, order_id }: { store_id: string; order_id: string },
  reading: OrderReading,
  because: Cause,
): Promise<void> {
  if (reading.outcome === 'unreadable') {
    await park(work, { store_id, order_id, event: EVENT, cause: reading.cause }, because);
    return;
  }
  if (reading.outcome !== 'unchanged') {
    const { outcome, observation, sightings, digest } = reading;
    // If a list shows a missing order again, that is a change.
    await saveDetailsDigest(
      work.manager,
      store_id,
      order_id,
      digest,
      outcome === 'missing' || observation.fields.stage === 'deleted',
    );
    publishObservation(work, store_id, order_id, observation, because);
    if (sightings.length > 0)
      work.publish(
        parcelSignals,
        { type: 'shipments.seen', store_id, order_id, sightings, call: null },
        because,
      );
  }
  await unpark(work, store_id, EVENT, [order_id], because);
}
