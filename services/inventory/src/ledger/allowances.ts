import type { Instant } from '@sanad/contracts';
import { CLOCK_TOLERANCE_MS, DAY_MS } from '@sanad/time';
import type { Balance } from './balance';

/** How long after Sanad's restock Salla may still restock the same units. */
const RETURN_WINDOW_MS = 30 * DAY_MS;

/**
 * Units by which Salla may come to differ from the ledger through its own handling of an order. Salla never says
 * what it did, so a difference that fits an allowance is put down to it, and is never taken for real stock.
 */
export interface Allowance {
  /**
   * `return`: Sanad has restocked the units, and Salla may too. `cancellation`: Salla may restock units that are still away.
   * `edit`: Salla's order has other quantities than what ships. `relocation`: Salla may move quantities the other way.
   * `oversell`: Salla may have stopped at zero. `withdrawn`: a cancellation's units, which Sanad has taken off sale again.
   */
  cause: 'return' | 'edit' | 'relocation' | 'oversell' | 'cancellation' | 'withdrawn';
  reference: string | null;
  /** How many more Salla may have. Negative for fewer. */
  units: number;
  at: Instant;
  /** A read since `at` has been compared with every order up to that read. */
  checked: boolean;
}

/** The part of a change that two sources both show. */
export const agreed = (a: number, b: number): number =>
  Math.sign(a) === Math.sign(b) ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0;

const sumOf = (allowances: Allowance[]): number => allowances.reduce((sum, { units }) => sum + units, 0);

export const allowancesFor = ({ allowances }: Balance, cause: Allowance['cause']): Allowance[] =>
  allowances.filter((allowance) => allowance.cause === cause);

/** Adds to the allowance with the same cause and reference. The list is replaced, since `Touched.before` shares it. */
export function allow(balance: Balance, added: Omit<Allowance, 'checked'>): void {
  if (added.units === 0) return;
  const known = allowancesFor(balance, added.cause).find(({ reference }) => reference === added.reference);
  const merged = { ...added, units: added.units + (known?.units ?? 0), checked: added.cause === 'withdrawn' };
  balance.allowances = [...balance.allowances.filter((other) => other !== known), merged].filter(
    ({ units }) => units !== 0,
  );
}

/** Uses up to `units` of these allowances, in their order. Gives what was used of each. */
export function spend(balance: Balance, candidates: Allowance[], units: number): Allowance[] {
  return candidates.flatMap((allowance) => {
    const used = agreed(allowance.units, units);
    if (used === 0) return [];
    units -= used;
    balance.allowances = balance.allowances
      .map((other) => (other === allowance ? { ...other, units: other.units - used } : other))
      .filter((other) => other.units !== 0);
    return { ...allowance, units: used };
  });
}

/** Restocked units whose push waits until a read has shown whether Salla restocked them too. */
export const uncheckedReturnsOf = (balance: Balance): number =>
  sumOf(allowancesFor(balance, 'return').filter(({ checked }) => !checked));

/**
 * While Salla owns the stock: the part of a remainder that is Salla's handling of an order, and not units.
 * A larger remainder is a dashboard edit, which overwrites the quantity. Only a relocation's proven part outlasts that.
 */
export function misbookedIn({ allowances }: Balance, remainder: number): number {
  const fitting = allowances.filter(
    ({ cause, units }) => (cause === 'relocation' || cause === 'oversell') && agreed(units, remainder) !== 0,
  );
  if (Math.abs(remainder) <= Math.abs(sumOf(fitting))) return remainder;
  return sumOf(fitting.filter(({ cause, checked }) => cause === 'relocation' && checked));
}

/** Whether an allowance waits for an order sweep to pass the baseline, which must then stay where it is. */
export const checksAnAllowance = ({ allowances, suspect_at }: Balance): boolean =>
  allowances.some(({ checked, at }) => !checked && at <= (suspect_at ?? ''));

/** Call once an order sweep has passed the baseline, and its remainder is classified. Ends what Salla did not use. */
export function checkAllowances(balance: Balance, isMirrored: boolean): void {
  const { suspect, suspect_at, unexplained } = balance;
  balance.allowances = balance.allowances.flatMap((allowance) => {
    const { cause, units, at } = allowance;
    if (cause === 'withdrawn' || at > (suspect_at ?? '')) return allowance;
    const stillShown =
      Math.sign(units) * Math.max(Math.abs(agreed(units, suspect)), Math.abs(agreed(units, unexplained)));
    if (isMirrored) return stillShown === 0 ? [] : { ...allowance, units: stillShown, checked: true };
    // What a later read shows is kept back from a push anyway, so a return waits only on the baseline.
    if (cause === 'return') return suspect > 0 ? allowance : { ...allowance, checked: true };
    return stillShown === 0 ? [] : allowance;
  });
}

export function dropExpiredAllowances(balance: Balance, now: Instant): void {
  const isOver = ({ cause, at }: Allowance): boolean =>
    (cause === 'withdrawn' && at <= (balance.counted_at ?? '')) ||
    (cause === 'return' && Date.parse(now) - Date.parse(at) > RETURN_WINDOW_MS);
  if (balance.allowances.some(isOver))
    balance.allowances = balance.allowances.filter((allowance) => !isOver(allowance));
  // One that was made while the clock ran ahead would keep its units from Salla until that time came.
  const isAhead = ({ at }: Allowance): boolean => Date.parse(at) - Date.parse(now) > CLOCK_TOLERANCE_MS;
  if (balance.allowances.some(isAhead))
    balance.allowances = balance.allowances.map((allowance) =>
      isAhead(allowance) ? { ...allowance, at: now } : allowance,
    );
}
