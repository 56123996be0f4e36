import { keyOf, type Place } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { type Asked, NOTHING } from './demand';
import type { Reship } from './order-record';
import { postStep } from './post-order';

/** Salla knows nothing of these units, and the order's stamps are not theirs, so each step is dated as it is received. */
export function postReships(
  ledger: Ledger,
  before: Reship[],
  asked: Asked,
  reference: string,
  by: Author,
): Reship[] {
  const { now } = ledger;
  const booked = new Map(before.map((reship) => [keyOf(reship), reship]));
  return [...new Map<string, Place>([...booked, ...asked])].map(([key, { item, location }]) => {
    const was = booked.get(key) ?? { held: 0, shipped: 0, returned: 0, since: now, left_at: now };
    const { wanted, shipped } = asked.get(key) ?? NOTHING;
    const balance = ledger.at({ item, location });
    const [held, leaving] = [Math.max(0, wanted - shipped), shipped - was.shipped];
    const edit = held + Math.max(0, leaving) - was.held;
    if (leaving < 0) {
      const undone = { reason: 'correction', reference, at: was.left_at, held: 0, units: -leaving };
      postStep(ledger, balance, undone, by);
    }
    if (edit !== 0)
      ledger.recordWithoutChange(
        balance,
        { reason: edit > 0 ? 'reservation' : 'release', reference, held: edit },
        by,
      );
    if (leaving > 0)
      ledger.recordWithoutChange(balance, { reason: 'sale', reference, held: -leaving, units: -leaving }, by);
    return {
      item,
      location,
      held,
      shipped,
      returned: Math.min(shipped, was.returned),
      since: was.held === 0 && held > 0 ? now : was.since,
      left_at: leaving > 0 ? now : was.left_at,
    };
  });
}
