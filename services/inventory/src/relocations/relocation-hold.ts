import type { RelocationHold } from '@sanad/contracts';
import { levelOf, RELOCATION_HOLD } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import type { OrderRecord, RelocationRecord, Total } from '../orders/order-record';
import { Refusal } from '../refusal';
import { mirrors } from '../store-copies/store-copy';

type Line = RelocationRecord['lines'][number];

function unitsAt(totals: Total[], item: string, location: string): number {
  const total = totals.find((total) => total.item === item && total.location === location);
  return total ? total.held + total.shipped : 0;
}

/** Books whatever brings each line to the quantity that `heldOf` gives. */
function adjustHold(
  ledger: Ledger,
  hold: RelocationRecord,
  heldOf: (line: Line) => number,
  by: Author,
): RelocationRecord {
  const lines = hold.lines.map((line) => {
    const entry = {
      reason: RELOCATION_HOLD,
      reference: `relocation:${hold.id}`,
      held: heldOf(line) - line.held,
    };
    if (entry.held !== 0) ledger.witness(ledger.at({ item: line.item, location: hold.location }), entry, by);
    return { ...line, held: line.held + entry.held };
  });
  return { ...hold, lines };
}

/** The hold becomes the order's own as the order arrives, whether a relocation or Salla's own word brings it. */
export function followOrder(
  ledger: Ledger,
  hold: RelocationRecord,
  totals: Total[],
  by: Author,
): RelocationRecord {
  const arrived = ({ item, had }: Line): number => Math.max(0, unitsAt(totals, item, hold.location) - had);
  return adjustHold(ledger, hold, (line) => Math.max(0, line.quantity - arrived(line)), by);
}

export function releaseHold(ledger: Ledger, hold: RelocationRecord | null, by: Author): void {
  if (hold) adjustHold(ledger, hold, () => 0, by);
}

/** All of its units or none, under either stock owner. An item that Salla does not count by branch needs none. */
export function decideHold(
  ledger: Ledger,
  { matches, totals }: Pick<OrderRecord, 'matches' | 'totals'>,
  { id, ask_id, location, lines }: RelocationHold,
  by: Author,
): RelocationRecord {
  const refused = (refusal: string | null): RelocationRecord => ({
    id,
    ask_id,
    location,
    since: ledger.now,
    refusal,
    lines: [],
  });
  const wanted = new Map<string, number>();
  for (const line of lines) {
    const parts = matches.find(({ line_id }) => line_id === line.id)?.parts;
    if (!parts) return refused(`Line ${line.id} matches no item`);
    for (const { item, quantity, pooled } of parts)
      if (!pooled) wanted.set(item, (wanted.get(item) ?? 0) + quantity * line.quantity);
  }
  const shortages = [];
  for (const [item, quantity] of wanted) {
    const { available } = levelOf(ledger.at({ item, location }), mirrors(ledger.store, item));
    if (available === null && ledger.policy.terms.unlimited === 'refuse')
      return refused(`Item ${item} is unlimited, and the stock policy refuses to reserve such items`);
    if (available !== null && quantity > available)
      shortages.push({ item, location, wanted: quantity, available });
  }
  if (shortages.length > 0) return refused(Refusal.short(shortages).detail);
  const fresh = [...wanted].map(([item, quantity]) => ({
    item,
    quantity,
    had: unitsAt(totals, item, location),
    held: 0,
  }));
  return followOrder(ledger, { ...refused(null), lines: fresh }, totals, by);
}
