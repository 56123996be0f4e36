import type { Cause } from '@sanad/messaging';
import type { Stock } from '../ledger/ledger';
import { allowForOrder } from './allow-for-order';
import { blockMissing } from './block-missing';
import { baseOf, type Matched, missingOf, reshipsOf, restocksOf } from './demand';
import { followLines } from './follow-lines';
import { postOrder } from './post-order';
import { postReships } from './post-reships';
import {
  type Account,
  backOf,
  coverReturned,
  departuresOf,
  markReturned,
  postRestocks,
  undoRestocks,
} from './returns';

/** Books one report about an order, and gives its new account. `last` is the report before it. */
export function bookOrder(
  stock: Stock,
  orderId: string,
  before: Account,
  { last, now }: { last: Matched | undefined; now: Matched },
  cause: Cause,
): Account {
  const { ledger } = stock;
  const [reference, by] = [`order:${orderId}`, { actor: 'orders', cause }];
  const { reservation_id } = now.claim;
  // Another channel's units are its reservation's, so Salla has sold none of them.
  const sold = ({ claim, matches }: Matched): Matched => ({ claim, matches: reservation_id ? [] : matches });
  const [base, reships] = [baseOf(ledger.store, sold(now)), reshipsOf(ledger.store, now)];
  coverReturned(before, base, reships);

  const earlier = before.reservations.filter(({ id }) => id !== reservation_id);
  const booked = last && { ...sold(last), totals: before.totals };
  const account: Account = {
    totals: postOrder(stock, reference, booked, sold(now), base, { actor: 'salla', cause }),
    reships: postReships(ledger, before.reships, reships, reference, by),
    restocks: before.restocks.map((restock) => ({ ...restock })),
    reservations: before.reservations.map((stored) =>
      structuredClone(stored.id === reservation_id ? followLines(ledger, stored, earlier, now, by) : stored),
    ),
  };
  // A correction may have taken away the departure that a return was marked on.
  for (const place of departuresOf(before).filter(({ returned }) => returned > 0))
    markReturned(account, place, backOf(before, place.item) - backOf(account, place.item));
  const restocks = restocksOf(ledger.store, now);
  // An unmatched line asks for nothing, which does not mean that its units are gone.
  if (now.matches.every(({ parts }) => parts)) undoRestocks(ledger, account, restocks, reference, by);
  postRestocks(ledger, account, restocks, reference, by);
  if (!reservation_id) allowForOrder(ledger, reference, { last, now }, account.totals, by);
  const missingBefore = last ? missingOf(ledger.store, last) : new Map<never, never>();
  blockMissing(ledger, missingBefore, missingOf(ledger.store, now), reference, by);
  return account;
}
