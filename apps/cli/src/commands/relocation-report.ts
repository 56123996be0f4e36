import type { LedgerEntry, RelocationView } from '@sanad/contracts/api';
import type { FoundOrder } from '../api/find-order';
import { printLines, printProducts, printTable } from '../print';

type Snapshot = RelocationView['evidence']['baseline'];

const MAX_LABEL_LENGTH = 110;

export function printOutcome(relocation: RelocationView, order: FoundOrder): void {
  const { id, source, destination, state, detail, confirmed_after_read, missing, next_actions } = relocation;
  const how = confirmed_after_read ? "Salla's reply was lost, and reading showed the move" : detail;
  const lines = [
    `Relocation ${id} of order ${order.number}, from ${source} to ${destination}, is ${state}.`,
    how,
    missing.length > 0 && `Yet to acknowledge it: ${missing.join(', ')}`,
    next_actions.length > 0 && `Possible now: sanad relocate ${next_actions.join('|')} ${id} --reason …`,
  ];
  printLines(lines);
}

function whereIn(look: Snapshot): string | null {
  if (!look) return null;
  const { by, branches } = look.allocation;
  const places = Object.entries(branches).map(([branch, units]) =>
    units === null ? branch : `${branch} ×${units}`,
  );
  return `${places.join(', ') || 'none'}, by ${by}`;
}

function quantityIn(look: Snapshot, side: 'source' | 'destination', item: string): string | null {
  const read = look?.stock?.[side].items.find((entry) => entry.item === item);
  return read ? `${read.quantity ?? 'unlimited'}, read ${String(read.age_seconds)} s earlier` : null;
}

function summaryOf({ kind, content }: LedgerEntry): string {
  const { state, detail, reason, body, status, cause, allocation_shows, quantities_show, reference } =
    content as Partial<Record<string, string>>;
  const parts = {
    command: [reason],
    snapshot: [allocation_shows ?? (quantities_show ? `quantities ${quantities_show}` : 'baseline')],
    request: [body],
    reply: [status, body, cause],
    decision: [state, detail],
    acknowledgement: [reference],
  }[kind];
  return parts.filter(Boolean).join(': ').slice(0, MAX_LABEL_LENGTH);
}

export function printEvidence(relocation: RelocationView, ledger: LedgerEntry[], order: FoundOrder): void {
  printOutcome(relocation, order);
  const { baseline, latest, allocation_shows, quantities_show } = relocation.evidence;
  if (baseline) {
    const quantities = (baseline.stock?.source.items ?? []).flatMap(({ item, units }) =>
      (['source', 'destination'] as const).map((side) => [
        `Item ${item} ×${units} at ${relocation[side]}`,
        ...[baseline, latest].map((look) => quantityIn(look, side, item)),
        quantities_show ?? 'not read since',
      ]),
    );
    console.log();
    printTable(
      ['IN SALLA', 'BEFORE', 'AFTER', 'SHOWS'],
      [["The order's branch", whereIn(baseline), whereIn(latest), allocation_shows], ...quantities],
    );
  }
  console.log();
  printTable(
    ['WHEN', 'ENTRY', 'BY', ''],
    ledger.map((entry) => [entry.recorded_at, entry.kind, entry.actor, summaryOf(entry)]),
  );
  printProducts(order.lines);
}
