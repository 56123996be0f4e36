import { queryStore, type StoreScope } from '../common/table.store';
import { type Balance, keyOf, type Place, uncoveredOf } from './balance';

export interface Hold {
  /** `order:ID`, `reservation:ID` or `relocation:ID`. */
  reference: string;
  order_id: string | null;
  quantity: number;
  /** The part of it that stock does not cover. */
  short: number;
  since: Date;
}

/** Each balance's holds, the last to be covered first: Sanad's own promises come before Salla's sales, and old before new. */
export async function holdsOf(scope: StoreScope, balances: Balance[]): Promise<Hold[][]> {
  const rows = await queryStore<Place & Omit<Hold, 'short'>>(
    scope,
    `SELECT item, location, reference, order_id, quantity::float8, since FROM holds WHERE store_id = $1 AND item = ANY ($2)
     ORDER BY sold_by_salla DESC, since DESC, reference DESC`,
    balances.map(({ item }) => item),
  );
  const lists = new Map(
    balances.map((balance) => [keyOf(balance), { left: uncoveredOf(balance), holds: [] as Hold[] }]),
  );
  for (const { item, location, ...hold } of rows) {
    const list = lists.get(keyOf({ item, location }));
    if (!list) continue;
    const short = Math.min(list.left, hold.quantity);
    list.left -= short;
    list.holds.push({ ...hold, short });
  }
  return [...lists.values()].map(({ holds }) => holds);
}
