import type { AllocatedUnits, Instant, Order, OrderLine } from '@sanad/contracts';

export type Lines = Pick<OrderLine, 'id' | 'quantity'>[];

/**
 * Which branch supplies which units. Any unit that is not listed in `away` is at `home`, so the allocation survives an
 * edit of the lines.
 */
export interface Allocation {
  home: string;
  away: AllocatedUnits[];
}

/** An allocation that a relocation has seen or made. Salla's payloads name one branch at most, and often none. */
export interface KnownAllocation extends Allocation {
  /** Where the order was before its first move. */
  origin: string;
  moved_at: Instant | null;
  known_at: Instant;
}

export const allAt = (home: string): Allocation => ({ home, away: [] });

export function allocationOf({
  branch_id: home,
  allocation,
}: Pick<Order, 'branch_id' | 'allocation'>): Allocation | null {
  return home === null
    ? null
    : { home, away: allocation?.filter(({ branch_id }) => branch_id !== home) ?? [] };
}

export const branchesOf = ({ home, away }: Allocation): string[] => [
  ...new Set([home, ...away.map(({ branch_id }) => branch_id)]),
];

export function unitsOf({ home, away }: Allocation, lines: Lines): AllocatedUnits[] {
  return lines.flatMap(({ id: line_id, quantity }) => {
    let left = quantity ?? 0;
    const shares = [
      ...away.filter((units) => units.line_id === line_id),
      { branch_id: home, quantity: left },
    ];
    return shares.flatMap(({ branch_id, quantity: maxUnits }) => {
      const taken = Math.min(left, maxUnits);
      left -= taken;
      return taken > 0 ? { line_id, branch_id, quantity: taken } : [];
    });
  });
}

/** Drops a known allocation once Salla has named a different branch since then. */
export function stillOpen(
  known: KnownAllocation | null,
  branch: string | null,
  reportedAt: Instant | null,
): KnownAllocation | null {
  const isOutdated =
    known && branch !== null && (reportedAt ?? '') > known.known_at && !branchesOf(known).includes(branch);
  return isOutdated ? null : known;
}

export function allocationFields(
  allocation: Allocation,
  lines: Lines,
): Pick<Order, 'branch_id' | 'allocation'> {
  const units = unitsOf(allocation, lines);
  const [only = allocation.home, another] = new Set(units.map(({ branch_id }) => branch_id));
  return another ? { branch_id: allocation.home, allocation: units } : { branch_id: only, allocation: null };
}

export const countUnits = (lines: Lines): number =>
  lines.reduce((sum, { quantity }) => sum + (quantity ?? 0), 0);
