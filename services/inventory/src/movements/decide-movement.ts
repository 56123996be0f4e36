import type { Movement } from '@sanad/contracts';
import type { Catalogue } from '../catalogue/catalogue';
import { type Balance, freeOf, type Place, positionOf } from '../ledger/balance';
import type { Author, Entry, Ledger } from '../ledger/ledger';
import { Refusal } from '../refusal';
import { hasLocation, mirrors, unknownLocation } from '../store-copies/store-copy';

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

export interface Stock {
  ledger: Ledger;
  catalogue: Catalogue;
}

function balanceToMove({ ledger, catalogue }: Stock, place: Place, field: string): Balance | Refusal {
  const { item, location } = place;
  if (mirrors(ledger.store, item)) return Refusal.ownedBySalla(item);
  if (!hasLocation(ledger.store, location)) return unknownLocation(field, location);
  const kind = catalogue.get(item)?.kind ?? 'goods';
  if (kind !== 'goods') return Refusal.invalid('item', `has no stock of its own: its kind is ${kind}`);
  const balance = ledger.at(place);
  return balance.unlimited
    ? new Refusal('unlimited_item', `Salla does not count ${item} at ${location}`)
    : balance;
}

/** Safety stock is kept back from sales. It can still be damaged, blocked or moved; a held unit cannot. */
function shortage(balance: Balance, wanted: number, isSale: boolean): Refusal | undefined {
  const available = Math.max(0, Math.min(freeOf(balance), isSale ? positionOf(balance) : Infinity));
  const { item, location } = balance;
  return wanted > available ? Refusal.short([{ item, location, wanted, available }]) : undefined;
}

export function decideMovement(stock: Stock, wanted: MoveStock, by: Author): Movement | Refusal {
  const { delta, reason, reference, salla_applies, already_booked = 0 } = wanted;
  const meaning: Meaning = REASONS[reason];
  if (delta === 0) return Refusal.invalid('delta', 'must not be zero');
  if (meaning.sign === (delta > 0 ? 'negative' : 'positive'))
    return Refusal.invalid('delta', `must be ${meaning.sign} for the reason ${reason}`);
  const balance = balanceToMove(stock, wanted, 'location');
  if (balance instanceof Refusal) return balance;

  const { units = 0, blocked = 0 } = meaning.changes(delta - already_booked);
  if (balance.blocked + blocked < 0)
    return new Refusal(
      'not_blocked',
      `Only ${balance.blocked} of ${balance.item} at ${balance.location} are blocked`,
    );
  const refusal = shortage(balance, blocked - units, reason === 'sale');
  if (refusal) return refusal;
  stock.catalogue.describe(wanted.item);
  const entry = { reason, reference, units, blocked, salla_applies, salla_may_restock: reason === 'return' };
  return stock.ledger.post(balance, entry, by);
}

export function decideTransfer(stock: Stock, wanted: TransferStock, by: Author): Movement[] | Refusal {
  const { item, quantity, reference } = wanted;
  if (wanted.from === wanted.to) return Refusal.invalid('to', 'must not be the same as from');
  const from = balanceToMove(stock, { item, location: wanted.from }, 'from');
  const to = balanceToMove(stock, { item, location: wanted.to }, 'to');
  if (from instanceof Refusal) return from;
  if (to instanceof Refusal) return to;
  return (
    shortage(from, quantity, false) ?? [
      stock.ledger.post(from, { reason: 'transfer', reference, units: -quantity }, by),
      stock.ledger.post(to, { reason: 'transfer', reference, units: quantity }, by),
    ]
  );
}
