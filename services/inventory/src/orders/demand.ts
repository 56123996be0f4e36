import type { OrderStockLine } from '@sanad/contracts';
import type { Part } from '../catalog/catalog';
import { keyOf, type Place } from '../ledger/balance';
import { mainBranchOf, type StoreCopy } from '../store-copy/store-copy';
import type { Match, OrderRecord } from './order-record';

/** One report about an order, with its lines matched. */
export type Matched = Pick<OrderRecord, 'claim' | 'matches'>;

export type Counts = Record<'ordered' | 'wanted' | 'shipped', number>;

/** What an order's lines ask of each balance, by its key. */
export type Asked = Map<string, Place & Counts>;

export const NOTHING: Counts = { ordered: 0, wanted: 0, shipped: 0 };

export const placeOf = (store: StoreCopy, { item, pooled }: Part, location: string | null): Place => ({
  item,
  location: (pooled ? mainBranchOf(store) : undefined) ?? location ?? '',
});

export const sumForItem = <T extends Place>(
  rows: Iterable<T>,
  item: string,
  unitsOf: (row: T) => number,
): number => [...rows].reduce((sum, row) => sum + (row.item === item ? unitsOf(row) : 0), 0);

function gather(
  store: StoreCopy,
  { claim, matches }: Matched,
  sharesOf: (line: OrderStockLine, match: Match) => (Partial<Counts> & { location: string | null })[],
  heldAt: Place[] = [],
): Asked {
  const byLine = new Map(matches.map((match) => [match.line_id, match]));
  const asked: Asked = new Map();
  for (const line of claim.lines) {
    const match = byLine.get(line.id);
    if (!match?.parts) continue;
    for (const share of sharesOf(line, match)) {
      for (const part of match.parts) {
        const stored = heldAt.find(({ item, location }) => item === part.item && location === share.location);
        const place = placeOf(store, { ...part, pooled: part.pooled && !stored }, share.location);
        const sum = asked.get(keyOf(place)) ?? { ...place, ...NOTHING };
        for (const count of ['ordered', 'wanted', 'shipped'] as const)
          sum[count] += (share[count] ?? 0) * part.quantity;
        if (place.location) asked.set(keyOf(place), sum);
      }
    }
  }
  return asked;
}

/**
 * What the order's own lines ask, without reships. A line that is split between locations fills them in the order given.
 * An item that is not counted by branch stays where it is `heldAt`.
 */
export const baseOf = (store: StoreCopy, order: Matched, heldAt: Place[] = []): Asked =>
  gather(
    store,
    order,
    (line, match) => {
      if (match.unmatched !== null) return [];
      let counted = 0;
      const shares = line.allocation ?? [{ location: match.location, quantity: line.ordered }];
      return shares.map(({ location, quantity }) => {
        const before = counted;
        const partOf = (units: number): number => Math.min(quantity, Math.max(0, units - before));
        counted += quantity;
        const { ordered, wanted, shipped } = line;
        return { location, ordered: partOf(ordered), wanted: partOf(wanted), shipped: partOf(shipped) };
      });
    },
    heldAt,
  );

export const reshipsOf = (store: StoreCopy, order: Matched): Asked =>
  gather(store, order, ({ reships }) => reships ?? []);

/** `wanted` is how many a warehouse could not find on that shelf. */
export const missingOf = (store: StoreCopy, order: Matched): Asked =>
  gather(store, order, ({ missing }) =>
    (missing ?? []).map(({ location, quantity }) => ({ location, wanted: quantity })),
  );

/** `wanted` is how many are to be back on that shelf. */
export const restocksOf = (store: StoreCopy, order: Matched): Asked =>
  gather(store, order, ({ restocked }) =>
    (restocked ?? []).map(({ location, quantity }) => ({ location, wanted: quantity })),
  );
