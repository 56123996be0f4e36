import type { Instant, StockLevel } from '@sanad/contracts';
import { misbookedOf } from '../ledger/allowances';
import type { Balance, Figures } from '../ledger/balance';
import { levelOf } from '../ledger/ledger';
import { DELTAS, tailsAfter } from '../ledger/ledger.store';
import { standingDifference } from '../ledger/salla-side';
import type { LoadedStock } from '../stock/loaded-stock';
import { mirrors } from '../store-copy/store-copy';

export interface StockView extends StockLevel {
  sku: string | null;
  name: string | null;
  /** Null until Salla's quantity has been read, and for a past moment. */
  salla: {
    quantity: number | null;
    /** What Salla last gave, if that was no whole number. A fraction is rounded down, and anything else is ignored. */
    quantity_as_sent: string | null;
    read_at: Instant;
    /** How many more Salla has than it should. */
    difference: number;
    to_push: number;
  } | null;
}

function sallaSideOf(balance: Balance, isMirrored: boolean): StockView['salla'] {
  const { salla_quantity: quantity, quantity_as_sent, read_at, unsent, in_flight } = balance;
  const difference = isMirrored ? misbookedOf(balance, true) : standingDifference(balance);
  return read_at ? { quantity, quantity_as_sent, read_at, difference, to_push: unsent + in_flight } : null;
}

export async function viewsOf(
  stock: LoadedStock,
  balances: Balance[],
  moment: Instant | null,
): Promise<StockView[]> {
  const tailOf = moment && (await tailsAfter(stock, balances, moment));
  return balances.map((balance) => {
    const { sku = null, name = null } = stock.catalog.get(balance.item) ?? {};
    const isMirrored = mirrors(stock.store, balance.item);
    if (!tailOf)
      return { ...levelOf(balance, isMirrored), sku, name, salla: sallaSideOf(balance, isMirrored) };
    const then = { ...balance };
    for (const figure of Object.keys(DELTAS) as (keyof Figures)[]) then[figure] -= tailOf(balance)[figure];
    return { ...levelOf(then, false), sku, name, salla: null };
  });
}
