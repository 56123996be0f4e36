import type { FindingUpdate } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import {
  type Balance,
  keyOf,
  misbookedOf,
  type Place,
  positionOf,
  shortOf,
  subjectOf,
  uncoveredOf,
} from './balance';

const HOLDERS_NAMED = 5;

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
export async function holdsOf(
  manager: EntityManager,
  storeId: string,
  balances: Balance[],
): Promise<Hold[][]> {
  const rows = await manager.query<(Place & Omit<Hold, 'short'>)[]>(
    `SELECT item, location, reference, order_id, quantity::float8, since FROM holds WHERE store_id = $1 AND item = ANY ($2)
     ORDER BY sold_by_salla DESC, since DESC, reference DESC`,
    [storeId, balances.map(({ item }) => item)],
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

export function shortageOf(balance: Balance, holds: Hold[], isMirrored: boolean): FindingUpdate {
  const { item, location, owed } = balance;
  const waiting = holds.filter(({ short }) => short > 0);
  const causes = waiting.slice(0, HOLDERS_NAMED).map(({ reference, short }) => `${short} for ${reference}`);
  if (waiting.length > HOLDERS_NAMED) causes.push(`${waiting.length - HOLDERS_NAMED} more holders`);
  if (owed > 0) causes.push(`${owed} that left while the ledger had none`);
  const short = shortOf(balance);
  const about = { kind: 'stock_shortage', subject: subjectOf(balance), severity: 'serious' } as const;
  const surplus = misbookedOf(balance, isMirrored);
  if (short === 0 && surplus > 0)
    return {
      ...about,
      detail: `Salla offers ${surplus} more of item ${item} at ${location} than the branch has, after an oversold or relocated order. Check the shelf, and correct the quantity in Salla`,
      sides: [
        { source: 'ledger', value: `${Math.max(0, positionOf(balance))} available` },
        { source: 'salla', value: `${balance.salla_quantity ?? 0} available`, at: balance.read_at },
      ],
    };
  return {
    ...about,
    detail: short > 0 ? `Item ${item} at ${location} is ${short} short: ${causes.join(', ')}` : null,
    sides: [
      { source: 'ledger', value: `${balance.on_hand - balance.blocked} on the shelf` },
      { source: 'orders', value: `${balance.held + owed} promised` },
    ],
  };
}
