const DAYS_COMPARED = 7;

/** Hours that usually bring this many webhooks are not empty by chance. */
const BUSY = 20;

/**
 * Whether the hours since a store's last order webhook usually bring too many for none to be chance.
 * Each hour is compared with the same hour of the days before, so that no night looks like an outage.
 * Hours are counted from the epoch, and `thisHour` is not over.
 */
export function hasFallenSilent(perHour: Map<number, number>, thisHour: number): boolean {
  const firstSilent = Math.max(...perHour.keys()) + 1;
  const hours = Math.min(24, thisHour - firstSilent);
  const usual = Array.from({ length: DAYS_COMPARED }, (_, day) => {
    let sum = 0;
    for (let hour = 0; hour < hours; hour++) sum += perHour.get(firstSilent + hour - 24 * (day + 1)) ?? 0;
    return sum;
  });
  const median = usual.sort((a, b) => a - b)[Math.floor(DAYS_COMPARED / 2)] ?? 0;
  return median >= BUSY;
}
