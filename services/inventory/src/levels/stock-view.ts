import type { Instant, StockLevel } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { ITEMS } from '../catalogue/catalogue';
import { type Balance, type Figures, levelOf, misbookedOf } from '../ledger/balance';
import { DELTAS, tailsAfter } from '../ledger/ledger.store';
import { standingDifference } from '../ledger/salla-side';
import { mirrors, readStoreCopy } from '../store-copies/store-copy';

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
  manager: EntityManager,
  storeId: string,
  balances: Balance[],
  moment: Instant | null,
): Promise<StockView[]> {
  const store = await readStoreCopy(manager, storeId);
  const ids = balances.map(({ item }) => item);
  const items = new Map((await ITEMS.find(manager, storeId, 'item', ids)).map((it) => [it.item, it]));
  const tailOf = moment && (await tailsAfter(manager, storeId, balances, moment));
  return balances.map((balance) => {
    const { sku = null, name = null } = items.get(balance.item) ?? {};
    const isMirrored = mirrors(store, balance.item);
    if (!tailOf)
      return { ...levelOf(balance, isMirrored), sku, name, salla: sallaSideOf(balance, isMirrored) };
    const then = { ...balance };
    for (const figure of Object.keys(DELTAS) as (keyof Figures)[]) then[figure] -= tailOf(balance)[figure];
    return { ...levelOf(then, false), sku, name, salla: null };
  });
}
