import { allow } from '../ledger/allowances';
import type { Author, Ledger } from '../ledger/ledger';
import { type Asked, baseOf, type Matched } from './demand';
import type { Total } from './order-record';

/** `wanted` is how many more units the order takes from each balance than Salla's own order has. */
function unsoldOf(ledger: Ledger, order: Matched | undefined): Asked {
  if (!order?.claim.lines.some(({ sold }) => typeof sold === 'number')) return new Map();
  const lines = order.claim.lines.map((line) => ({ ...line, wanted: line.sold ?? line.wanted }));
  const sold = baseOf(ledger.store, { ...order, claim: { ...order.claim, lines } });
  const unsold = baseOf(ledger.store, order);
  for (const [key, row] of unsold) row.wanted -= sold.get(key)?.wanted ?? 0;
  return unsold;
}

/** Salla's quantity may follow its own order, and not what shipped: it may restock a cancelled parcel that is still away. */
export function allowForOrder(
  ledger: Ledger,
  reference: string,
  { last, now }: { last: Matched | undefined; now: Matched },
  totals: Total[],
  by: Author,
): void {
  const [before, after] = [unsoldOf(ledger, last), unsoldOf(ledger, now)];
  const isCalledOff = now.claim.lines.every(({ sold, wanted }) => (sold ?? wanted) === 0);
  for (const [key, { item, location }] of new Map([...before, ...after])) {
    const units = (after.get(key)?.wanted ?? 0) - (before.get(key)?.wanted ?? 0);
    const balance = ledger.at({ item, location });
    const total = totals.find((booked) => booked.item === item && booked.location === location);
    // History: whatever Salla did about it is in the anchor.
    const isHistory = !last && total?.steps.length === 0;
    if (units === 0 || isHistory || !ledger.isSetAgainstSalla(balance)) continue;
    const away = isCalledOff && total ? Math.max(0, Math.min(units, total.shipped - total.returned)) : 0;
    ledger.touch(balance, by);
    allow(balance, { cause: 'cancellation', reference, units: away, at: ledger.now });
    allow(balance, { cause: 'edit', reference, units: units - away, at: ledger.now });
  }
}
