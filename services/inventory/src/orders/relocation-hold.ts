import type { RelocationHold } from '@sanad/contracts';
import { refuse } from '@sanad/refusals';
import { RELOCATION_HOLD } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import type { OrderRecord, RelocationRecord, Total } from './order-record';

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
    const held = heldOf(line);
    const entry = { reason: RELOCATION_HOLD, reference: `relocation:${hold.id}`, held: held - line.held };
    if (entry.held !== 0)
      ledger.recordWithoutChange(ledger.at({ item: line.item, location: hold.location }), entry, by);
    return { ...line, held };
  });
  return { ...hold, lines };
}

/** The hold becomes the order's own as the order arrives, whether a relocation or Salla's own report brings it. */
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
  const empty = { id, ask_id, location, since: ledger.now, refusal: null, lines: [] };
  const refused = (refusal: string): RelocationRecord => ({ ...empty, refusal });
  const wanted = new Map<string, number>();
  for (const line of lines) {
    const parts = matches.find(({ line_id }) => line_id === line.id)?.parts;
    if (!parts) return refused(`Line ${line.id} matches no item`);
    for (const { item, quantity, pooled } of parts)
      if (!pooled) wanted.set(item, (wanted.get(item) ?? 0) + quantity * line.quantity);
  }
  const shortages = [];
  for (const [item, quantity] of wanted) {
    const { available } = ledger.level(ledger.at({ item, location }));
    if (available === null && ledger.policy.terms.unlimited === 'refuse')
      return refused(refuse('unlimited_item_not_reservable', ledger.names({ item, location })).detail);
    if (available !== null && quantity > available)
      shortages.push({ item, location, wanted: quantity, available });
  }
  const short = ledger.refuseShortages('reserve', shortages);
  if (short) return refused(short.detail);
  const fresh = [...wanted].map(([item, quantity]) => ({
    item,
    quantity,
    had: unitsAt(totals, item, location),
    held: 0,
  }));
  return followOrder(ledger, { ...empty, lines: fresh }, totals, by);
}
