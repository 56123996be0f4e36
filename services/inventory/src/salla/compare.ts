import type { Instant } from '@sanad/contracts';
import { agreed, checkAllowances, checksAnAllowance, misbookedIn } from '../ledger/allowances';
import { type Balance, NOTHING_TO_COMPARE } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { believedInSalla, pushDifference, setBaseline } from '../ledger/salla-side';
import { mirrors } from '../store-copy/store-copy';

export interface Read {
  /** Null if Salla does not count the item. */
  quantity: number | null;
  /** It has whatever Salla did up to `at`, and may have what it did up to `answeredAt`. */
  at: Instant;
  answeredAt: Instant;
  /** The effect of what Salla did after the read, and the ledger has booked already. */
  since: number;
  /** The units that the ledger's own movements have brought since this sweep began. */
  ownUnits: number;
  /** How far off the suspect may be, because of what Salla did while it answered that read. */
  blur: number;
  sweepStart: Instant;
  /** Every order that changed up to this time has been received. */
  ordersThrough: Instant | null;
}

/** What an anchor would write: Salla's quantity, with its open orders, less the sum so far. */
export const anchorGapOf = ({ unexplained, difference, untold }: Balance): number =>
  unexplained + difference + untold;

/** Takes Salla's last quantity as the truth, but for `keptUnits`. A second time, there is nothing to write. */
export function anchor(ledger: Ledger, balance: Balance, by: Author, keptUnits = 0): void {
  const { read_at: at, untold } = balance;
  const units = anchorGapOf(balance) + keptUnits;
  ledger.touch(balance, by);
  if (at && units !== 0)
    ledger.recordWithoutChange(
      balance,
      { reason: 'anchor', reference: null, units, at, salla_applies: true },
      by,
    );
  Object.assign(balance, { anchored_at: at, counted_at: null, anchor_doubt: 0, doubt_until: null });
  Object.assign(balance, { difference: 0 - untold - keptUnits, unexplained: 0, allowances: [] });
  setBaseline(balance);
}

/** Takes in one of Salla's quantities. */
export function applyRead(ledger: Ledger, balance: Balance, read: Read, by: Author): void {
  const { read_at: readBefore, unlimited: wasUnlimited } = balance;
  ledger.touch(balance, by);
  balance.read_at = read.at;
  balance.salla_quantity = read.quantity;
  balance.unlimited = read.quantity === null;
  if (read.quantity === null) {
    Object.assign(balance, NOTHING_TO_COMPARE);
    return;
  }
  if (wasUnlimited) {
    // Its blocks and margins were never set against Salla.
    balance.untold = balance.adjustment - balance.safety_stock - balance.blocked;
    balance.difference = 0 - balance.untold;
  }
  balance.unexplained += read.quantity + read.since - believedInSalla(balance);
  if (readBefore === null || wasUnlimited) open(ledger, balance, read, by);
  else settle(ledger, balance, read, by);
  if (balance.suspect_at === read.at) balance.suspect_until = read.answeredAt;
  ledger.conform(balance, by);
}

/** Connecting a store anchors it. What the ledger has been told since then is its own, and Salla's must not replace it. */
function open(ledger: Ledger, balance: Balance, read: Read, by: Author): void {
  const { store } = ledger;
  const { difference, untold, counted_at } = balance;
  const isOwn =
    store.swept_at === null
      ? (counted_at ?? '') >= read.sweepStart
      : difference + untold !== 0 || counted_at !== null;
  const stands = isOwn && !mirrors(store, balance.item);
  if (stands) {
    setBaseline(balance);
  } else {
    anchor(ledger, balance, by, read.ownUnits);
    balance.doubt_until = read.answeredAt;
  }
  // If Salla has stock too, it may be the same stock keyed in twice. That is for a person.
  if (store.pushes_since !== null && (!stands || read.quantity === 0)) pushDifference(balance);
}

/** Classifies an earlier read's remainder, once an order sweep has passed it and this read still shows it. */
function settle(ledger: Ledger, balance: Balance, read: Read, by: Author): void {
  const { suspect, suspect_at, unexplained, in_flight } = balance;
  const isPassed = suspect_at !== null && suspect_at <= (read.ordersThrough ?? '');
  const certain = Math.sign(suspect) * Math.max(0, Math.abs(suspect) - read.blur);
  const isMirrored = mirrors(ledger.store, balance.item);
  const shown = isPassed ? agreed(certain, unexplained) || agreed(certain, unexplained - in_flight) : 0;
  const remainder = isMirrored ? shown - agreed(shown, misbookedIn(balance, shown)) : shown;
  const isInAnchor = Math.abs(suspect) <= balance.anchor_doubt;
  // A slow read may have swollen the anchor's error, or an order not yet received may hide part of an edit. The next read tells.
  const isUnclear = !isInAnchor && Math.abs(remainder) <= balance.anchor_doubt;
  // A quantity of zero may be an oversell that Salla stopped at zero, so it never shows that units came in.
  const isShown = !isUnclear && (remainder < 0 || (remainder > 0 && (read.quantity !== 0 || isInAnchor)));
  if (suspect_at && isShown && (isInAnchor || isMirrored)) {
    const reason = isInAnchor ? 'anchor' : 'outside_adjustment';
    ledger.recordWithoutChange(
      balance,
      { reason, reference: null, units: remainder, at: suspect_at, salla_applies: true },
      by,
    );
    if (isInAnchor) balance.anchor_doubt -= Math.abs(remainder);
  } else if (isShown) {
    balance.difference += remainder;
    balance.unexplained -= remainder;
    balance.suspect -= remainder;
  }
  if (isPassed && in_flight === 0) {
    ledger.planPush(balance);
    if (read.blur === 0 || !isMirrored) checkAllowances(balance, isMirrored);
  }
  // A read that merely agrees proves nothing: an order that we have yet to learn of may be hiding the anchor's error.
  // So may one that a slow read had already, so this read must agree too.
  const isCleared = isPassed && read.blur === 0 && balance.suspect === 0 && balance.unexplained === 0;
  if (isCleared && suspect_at > (balance.doubt_until ?? '')) balance.anchor_doubt = 0;
  const isWorthKeeping =
    balance.anchor_doubt > 0 || (suspect !== 0 && unexplained !== 0) || checksAnAllowance(balance);
  // While a push is in flight, the suspect is its baseline.
  if (in_flight === 0 && (isPassed || !isWorthKeeping)) setBaseline(balance);
}
