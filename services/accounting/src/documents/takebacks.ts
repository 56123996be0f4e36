import type { LineUnits, Order, OrderTimes } from '@sanad/contracts';
import { minorOf, sumOf } from '@sanad/money';

/** What the customer no longer has to pay for, though the order still lists it. */
export interface Takeback {
  reason: 'cancellation' | 'return';
  isWhole: boolean;
  /** By line id. Empty if it is the whole order. */
  units: LineUnits[];
}

export const unitsOfLine = (units: LineUnits[], id: string | null): number =>
  sumOf(units.map((line) => (line.id === id ? line.quantity : 0)));

/**
 * A return counts once it is settled with a refund. An undelivered parcel that was not paid for counts once it is
 * back, unless its units go out again. A return that was replaced, or settled with nothing, leaves the sale as it is.
 */
export function takebackIn(order: Order, times: OrderTimes): Takeback {
  if (order.states.commercial === 'cancelled') return { reason: 'cancellation', isWhole: true, units: [] };
  const { reships = [], cancelled_units = null } = order.handling ?? {};
  const returns = (order.handling?.returns ?? []).filter(
    ({ state }) => state !== 'rejected' && state !== 'withdrawn',
  );
  const isUnpaid = minorOf(order.payments?.captured) < minorOf(order.total);
  const refused = returns.filter(
    ({ undelivered, resolution }) => undelivered && isUnpaid && resolution !== 'refund',
  );
  const isDecidedInSanad =
    returns.some(({ state }) => state === 'completed') && refused.length < returns.length;
  const isAllRefused = order.status === 'returned' && returns.length > 0 && refused.length === returns.length;
  if (isAllRefused || (times.returned_at !== null && !isDecidedInSanad))
    return { reason: 'return', isWhole: true, units: [] };

  const refunded = returns.flatMap(({ resolution, received }) => (resolution === 'refund' ? received : []));
  const undelivered = refused.flatMap(({ received }) => received);
  const reshipped = reships.flatMap(({ withdrawn, lines }) => (withdrawn ? [] : lines));
  const cancelled = cancelled_units ?? [];
  const ids = [...new Set([...cancelled, ...refunded, ...undelivered].map(({ id }) => id))].sort();
  const units = ids.map((id) => ({
    id,
    quantity:
      unitsOfLine([...cancelled, ...refunded], id) +
      Math.max(0, unitsOfLine(undelivered, id) - unitsOfLine(reshipped, id)),
  }));
  const reason = returns.length > 0 ? 'return' : 'cancellation';
  return { reason, isWhole: false, units: units.filter(({ quantity }) => quantity > 0) };
}
