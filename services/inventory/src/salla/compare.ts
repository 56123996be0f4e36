import type { Instant } from '@sanad/contracts';
import { type Balance, NOTHING_TO_COMPARE, positionOf } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { mirrors } from '../store-copies/store-copy';

export interface Read {
  /** Null if Salla does not count the item. */
  quantity: number | null;
  at: Instant;
  /** The effect of what Salla did after the read, and the ledger has booked already. */
  since: number;
  /** Every order that changed up to this time has been heard of. */
  ordersThrough: Instant | null;
}

/** The part of a change that two witnesses both show. */
const agreed = (a: number, b: number): number =>
  Math.sign(a) === Math.sign(b) ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0;

/** How many more Salla has than it should: known, and not undone by the last read. */
export const standingDifference = ({ difference, unexplained }: Balance): number =>
  agreed(difference, difference + unexplained);

/** What an anchor would write: Salla's quantity, with its open orders, less the sum so far. */
export const anchorGapOf = ({ unexplained, difference, untold }: Balance): number =>
  unexplained + difference + untold;

/** Takes Salla's last quantity as the truth. A second time, there is nothing to write. */
export function anchor(ledger: Ledger, balance: Balance, by: Author): void {
  const { read_at: at, untold } = balance;
  const units = anchorGapOf(balance);
  ledger.touch(balance, by);
  if (at && units !== 0)
    ledger.witness(balance, { reason: 'anchor', reference: null, units, at, salla_applies: true }, by);
  Object.assign(balance, { anchored_at: at, counted_at: null, anchor_doubt: 0, difference: 0 - untold });
  Object.assign(balance, { unexplained: 0, suspect: 0, suspect_at: at });
}

/** Takes in one of Salla's quantities. */
export function applyRead(ledger: Ledger, balance: Balance, read: Read, by: Author): void {
  const isFirst = balance.read_at === null;
  ledger.touch(balance, by);
  balance.read_at = read.at;
  balance.salla_quantity = read.quantity;
  balance.unlimited = read.quantity === null;
  if (read.quantity === null) {
    Object.assign(balance, NOTHING_TO_COMPARE);
    return;
  }
  const { unsent, in_flight, difference } = balance;
  balance.unexplained = read.quantity - (positionOf(balance) - read.since - unsent - in_flight + difference);
  if (balance.anchored_at === null) open(ledger, balance, isFirst, by);
  else settle(ledger, balance, read, by);
  ledger.conform(balance, by);
}

function open(ledger: Ledger, balance: Balance, isFirstRead: boolean, by: Author): void {
  const { store } = ledger;
  // Holds, blocks and margins from while it was unlimited were never set against Salla.
  if (!isFirstRead) {
    balance.untold = balance.adjustment - balance.safety_stock - balance.blocked;
    balance.difference = 0 - balance.untold;
    balance.unexplained += balance.untold;
  }
  // A new product may be received before a sweep meets it. The ledger owns that stock, so Salla's must not replace it.
  const hasOwnUnits = balance.difference + balance.untold !== 0 || balance.counted_at !== null;
  const stands = isFirstRead && hasOwnUnits && store.swept_at !== null && !mirrors(store, balance.item);
  if (stands) {
    balance.difference += balance.unexplained;
    Object.assign(balance, { unexplained: 0, anchored_at: balance.read_at, suspect_at: balance.read_at });
  } else {
    anchor(ledger, balance, by);
  }
  // If Salla has stock too, it may be the same stock keyed in twice. That is for a person.
  if (store.pushes_since !== null && (!stands || balance.salla_quantity === 0)) pushDifference(balance);
}

export function pushDifference(balance: Balance): void {
  const standing = standingDifference(balance);
  balance.unsent -= standing;
  balance.difference -= standing;
  if (standing !== 0) balance.untold = 0;
}

/** Classifies an earlier read's remainder, once an order sweep has passed it and this read still shows it. */
function settle(ledger: Ledger, balance: Balance, read: Read, by: Author): void {
  const { suspect, suspect_at, unexplained, in_flight } = balance;
  const isPassed = suspect_at !== null && suspect_at <= (read.ordersThrough ?? '');
  if (isPassed) {
    const remainder = agreed(suspect, unexplained) || agreed(suspect, unexplained - in_flight);
    const book = (reason: string, units: number): void => {
      const entry = { reason, reference: null, units, at: suspect_at, salla_applies: true };
      if (units !== 0) ledger.witness(balance, entry, by);
    };
    const inAnchor = Math.abs(suspect) <= balance.anchor_doubt ? remainder : 0;
    const outside = remainder - inAnchor;
    book('anchor', inAnchor);
    // A quantity of zero may be an oversell that Salla stopped at zero, so it never shows that units came in.
    const isShown = outside < 0 || read.quantity !== 0;
    if (isShown && mirrors(ledger.store, balance.item)) {
      book('outside_adjustment', outside);
    } else if (isShown) {
      balance.difference += outside;
      balance.unexplained -= outside;
      balance.suspect -= outside;
    }
  }
  const isAnchorPassed = Date.parse(read.ordersThrough ?? '') >= Date.parse(balance.anchored_at ?? '') + 1000;
  if (isAnchorPassed && balance.unexplained === 0) balance.anchor_doubt = 0;
  // While a push is in flight, the suspect is its baseline.
  if (in_flight === 0 && (isPassed || suspect === 0 || unexplained === 0)) setBaseline(balance);
}

export function setBaseline(balance: Balance): void {
  balance.suspect = balance.unexplained;
  balance.suspect_at = balance.read_at;
}
