import type { Instant } from '@sanad/contracts';
import { CLOCK_TOLERANCE_MS, DAY_MS } from '@sanad/time';
import type { Allowance, Balance } from './balance';

/** How long after Sanad's restock Salla may still restock the same units. */
const RETURN_WINDOW_MS = 30 * DAY_MS;

/** The part of a change that two sources both show. */
export const agreed = (a: number, b: number): number =>
  Math.sign(a) === Math.sign(b) ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0;

export const totalUnits = (allowances: Allowance[]): number =>
  allowances.reduce((sum, { units }) => sum + units, 0);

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
  totalUnits(allowancesFor(balance, 'return').filter(({ checked }) => !checked));

/**
 * While Salla owns the stock: the part of a remainder that is Salla's handling of an order, and not units.
 * A larger remainder is a dashboard edit, which overwrites the quantity. Only a relocation's proven part outlasts that.
 */
export function misbookedIn({ allowances }: Balance, remainder: number): number {
  const fitting = allowances.filter(
    ({ cause, units }) => (cause === 'relocation' || cause === 'oversell') && agreed(units, remainder) !== 0,
  );
  if (Math.abs(remainder) <= Math.abs(totalUnits(fitting))) return remainder;
  return totalUnits(fitting.filter(({ cause, checked }) => cause === 'relocation' && checked));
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

/**
 * The part of the last read's remainder that is put down to an oversell or a relocation, and that no push will undo yet.
 * Salla offers that many units more than exist, or fewer if it is negative.
 */
export const misbookedOf = (balance: Balance, isMirrored: boolean): number =>
  isMirrored || allowancesFor(balance, 'oversell').length > 0 ? misbookedIn(balance, balance.unexplained) : 0;
