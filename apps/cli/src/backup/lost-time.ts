import type { LostTime } from '@sanad/contracts';
import { Interval } from 'luxon';

const WITH_OFFSETS = /^[^/]+T[^/]+(Z|[+-]\d\d:?\d\d)\/[^/]+T[^/]+(Z|[+-]\d\d:?\d\d)$/i;

export const writeLostTime = ({ from, until }: LostTime): string => `${from}/${until}`;

/** From a backup's cut to its restore, as an ISO 8601 interval. */
export function readLostTime(text: string | undefined, name: string): LostTime | undefined {
  if (text === undefined) return undefined;
  const interval = Interval.fromISO(text, { zone: 'UTC' });
  if (!interval.isValid || !WITH_OFFSETS.test(text))
    throw new Error(
      `${name} must be the backup's cut and then the restore's time, such as 2027-01-31T02:00:00Z/2027-01-31T09:30:00Z`,
    );
  const { start, end } = interval;
  // Sanad drops what it published in that time, so it would drop all that it does until then.
  if (end.toMillis() > Date.now()) throw new Error(`${name} must not end in the future`);
  return { from: start.toISO(), until: end.toISO() };
}
