import type { Movement } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { type Balance, freeOf, type Place, positionOf } from '../ledger/balance';
import type { Author, Entry, Ledger, Stock } from '../ledger/ledger';
import { hasLocation, mirrors, unknownLocation } from '../store-copy/store-copy';

interface Meaning {
  /** Which way `delta` may go. */
  sign: 'positive' | 'negative' | 'either';
  changes(delta: number): Pick<Entry, 'units' | 'blocked'>;
}

const ofUnits = (sign: Meaning['sign']): Meaning => ({ sign, changes: (units) => ({ units }) });

export const REASONS = {
  receipt: ofUnits('positive'),
  return: ofUnits('positive'),
  sale: ofUnits('negative'),
  damage: ofUnits('negative'),
  loss: ofUnits('negative'),
  adjustment: ofUnits('either'),
  block: { sign: 'positive', changes: (delta) => ({ blocked: delta }) },
  unblock: { sign: 'positive', changes: (delta) => ({ blocked: -delta }) },
  write_off: { sign: 'negative', changes: (delta) => ({ units: delta, blocked: delta }) },
} satisfies Record<string, Meaning>;

export interface MoveStock extends Place {
  delta: number;
  reason: keyof typeof REASONS;
  reference: string | null;
  salla_applies: boolean;
  /** The units of a return that its order's restock has booked. */
  already_booked?: number;
}

export interface TransferStock {
  item: string;
  from: string;
  to: string;
  quantity: number;
  reference: string | null;
}

function balanceToMove({ ledger, catalog }: Stock, place: Place, field: string): Balance | Refusal {
  const { item, location } = place;
  if (mirrors(ledger.store, item)) return refuse('item_owned_by_salla', ledger.names(place));
  if (!hasLocation(ledger.store, location)) return unknownLocation(field, location);
  const kind = catalog.get(item)?.kind ?? 'goods';
  if (kind !== 'goods') return refuse('item_has_no_stock', { field: 'item', ...ledger.names(place) });
  const balance = ledger.at(place);
  return balance.unlimited ? refuse('unlimited_item_not_movable', ledger.names(place)) : balance;
}

/** Safety stock is kept back from sales. It can still be damaged, blocked or moved; a held unit cannot. */
function checkAvailable(
  ledger: Ledger,
  balance: Balance,
  wanted: number,
  reason: string,
): Refusal | undefined {
  const available = Math.max(
    0,
    Math.min(freeOf(balance), reason === 'sale' ? positionOf(balance) : Infinity),
  );
  if (wanted <= available) return undefined;
  const shortage = { item: balance.item, location: balance.location, wanted, available };
  return ledger.refuseShortages(reason === 'block' ? 'block' : 'remove', [shortage]);
}

export function decideMovement(stock: Stock, wanted: MoveStock, by: Author): Movement | Refusal {
  const { delta, reason, reference, salla_applies, already_booked = 0 } = wanted;
  const meaning: Meaning = REASONS[reason];
  if (delta === 0) return refuse('movement_is_zero', { field: 'delta' });
  if (meaning.sign === (delta > 0 ? 'negative' : 'positive'))
    return refuse(delta > 0 ? 'movement_must_remove' : 'movement_must_add', { field: 'delta', reason });
  const balance = balanceToMove(stock, wanted, 'location');
  if (balance instanceof Refusal) return balance;

  const { units = 0, blocked = 0 } = meaning.changes(delta - already_booked);
  if (balance.blocked + blocked < 0)
    return refuse('too_few_blocked', { blocked: balance.blocked, ...stock.ledger.names(balance) });
  const refusal = checkAvailable(stock.ledger, balance, blocked - units, reason);
  if (refusal) return refusal;
  stock.catalog.describe(wanted.item);
  const entry = { reason, reference, units, blocked, salla_applies, salla_may_restock: reason === 'return' };
  return stock.ledger.post(balance, entry, by);
}

export function decideTransfer(stock: Stock, wanted: TransferStock, by: Author): Movement[] | Refusal {
  const { item, quantity, reference } = wanted;
  if (wanted.from === wanted.to) return refuse('transfer_to_same_location', { field: 'to' });
  const from = balanceToMove(stock, { item, location: wanted.from }, 'from');
  const to = balanceToMove(stock, { item, location: wanted.to }, 'to');
  if (from instanceof Refusal) return from;
  if (to instanceof Refusal) return to;
  return (
    checkAvailable(stock.ledger, from, quantity, 'transfer') ?? [
      stock.ledger.post(from, { reason: 'transfer', reference, units: -quantity }, by),
      stock.ledger.post(to, { reason: 'transfer', reference, units: quantity }, by),
    ]
  );
}
