import { type Balance, keyOf, type Place, unitsOf } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { mirrors } from '../store-copy/store-copy';
import type { Asked } from './demand';

/**
 * Keeps units that a warehouse could not find from being sold again, until a count says how many there are.
 * `before` and `now` are what one order has reported missing. Where Salla owns the stock, Sanad offers none of it.
 */
export function blockMissing(ledger: Ledger, before: Asked, now: Asked, reference: string, by: Author): void {
  for (const place of new Map<string, Place>([...before, ...now]).values()) {
    const balance = ledger.at({ item: place.item, location: place.location });
    if (balance.unlimited || mirrors(ledger.store, place.item)) continue;
    const more = (now.get(keyOf(place))?.wanted ?? 0) - (before.get(keyOf(place))?.wanted ?? 0);
    const unblocked = Math.max(0, unitsOf(balance) - balance.blocked);
    changeMissing(ledger, balance, Math.max(-balance.missing, Math.min(more, unblocked)), reference, by);
  }
}

/** A count that was taken after the last short pick has found whatever is there. */
export function unblockCounted(ledger: Ledger, balance: Balance, reference: string, by: Author): void {
  if ((balance.counted_at ?? '') >= (balance.missing_at ?? ''))
    changeMissing(ledger, balance, -balance.missing, reference, by);
}

function changeMissing(ledger: Ledger, balance: Balance, units: number, reference: string, by: Author): void {
  if (units === 0) return;
  ledger.recordWithoutChange(
    balance,
    { reason: units > 0 ? 'short_pick_block' : 'unblock', reference, blocked: units },
    by,
  );
  if (units > 0) Object.assign(balance, { missing: balance.missing + units, missing_at: ledger.now });
}
