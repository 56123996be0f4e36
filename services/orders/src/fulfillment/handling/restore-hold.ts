import type { Reship } from '../../order/handling';
import type { OrderContext } from './order-context';

export const MAY_HAVE_SHIPPED =
  'Sanad was restored from a backup, and may have sent it to a warehouse in the time that was lost';

/** A warehouse knows a repeat by its id. One that Sanad issued and forgot would get a new id, and be shipped again. */
export function mayHaveBeenIssued(
  { handling, createdAt, restoredAt }: OrderContext,
  reship: Reship | null,
): boolean {
  const since = reship ? reship.asked_at : createdAt?.toISOString();
  if (!restoredAt || since === undefined) return false;
  return since < restoredAt && (handling.checked_since_restore ?? '') < restoredAt;
}

export function noteRestoreChecked({ handling, restoredAt, createdAt }: OrderContext): void {
  if (restoredAt && createdAt && createdAt < new Date(restoredAt))
    handling.checked_since_restore = restoredAt;
}

/** It is not needed once the restore has been dismissed. */
export function needsRestoreHold(context: OrderContext): boolean {
  return [null, ...context.handling.reships].some((reship) => mayHaveBeenIssued(context, reship));
}
