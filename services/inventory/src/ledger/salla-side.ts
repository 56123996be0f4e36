import { agreed, checksAnAllowance, uncheckedReturnsOf } from './allowances';
import { type Balance, positionOf } from './balance';

// The ways in which units pass between the terms of the equation in `SallaSide`.

export const believedInSalla = (balance: Balance): number =>
  positionOf(balance) +
  balance.unseen -
  balance.unsent -
  balance.in_flight +
  balance.difference +
  balance.unexplained;

/** How many more Salla has than it should: known, and not undone by the last read. */
export const standingDifference = ({ difference, unexplained }: Balance): number =>
  agreed(difference, difference + unexplained);

/**
 * Salla does not say what going below zero does, so the rest of a decrement waits to be set against a receipt.
 * An increment never takes Salla above the ledger: it leaves out what Salla has too many of, or may have restocked.
 */
export function sendableOf(balance: Balance): number {
  const { in_flight, unsent, difference, unexplained } = balance;
  if (in_flight !== 0) return 0;
  if (unsent <= 0) return Math.max(unsent, -Math.max(0, believedInSalla(balance)));
  return Math.max(0, unsent - Math.max(0, difference + unexplained) - uncheckedReturnsOf(balance));
}

/** For units that came back, and that the last read shows Salla has restocked by itself. */
export function explainSurplus(balance: Balance, units: number): void {
  const shown = agreed(units, balance.difference + balance.unexplained);
  const known = agreed(shown, balance.difference);
  balance.difference -= known;
  balance.unexplained -= shown - known;
  balance.suspect -= agreed(shown - known, balance.suspect);
}

/** For a change of ours that Salla is not told of. `units` is the part of `effect` that physically came or left. */
export function withhold(balance: Balance, effect: number, units: number): void {
  balance.difference -= effect;
  balance.untold += effect - units;
}

/** For a change of ours that Salla is told of. Ending a hold that Salla never had must not give it the units a second time. */
export function queueForPush(balance: Balance, effect: number, units: number): void {
  const ended = agreed(effect - units, -balance.untold);
  const stillInSalla = agreed(ended, balance.difference);
  balance.untold += ended;
  balance.difference -= stillInSalla;
  balance.unsent += effect - stillInSalla;
}

/** Queues the push that would bring Salla to the ledger's figure. */
export function pushDifference(balance: Balance): void {
  const standing = standingDifference(balance);
  balance.unsent -= standing;
  balance.difference -= standing;
  if (standing !== 0) balance.untold = 0;
}

/** Takes what can be sent now. Nothing more is sent for this balance until it has landed or been given up on. */
export function takeOff(balance: Balance): number {
  balance.in_flight = sendableOf(balance);
  balance.unsent -= balance.in_flight;
  return balance.in_flight;
}

/** Makes the last read the one that later reads are held against. */
export function setBaseline(balance: Balance): void {
  balance.suspect = balance.unexplained;
  balance.suspect_at = balance.suspect_until = balance.read_at;
}

export function noteBaseline(balance: Balance): void {
  // Moving it for nothing would keep a busy balance's remainder from ever being classified.
  const isWorthKeeping = balance.suspect !== 0 || balance.anchor_doubt > 0 || checksAnAllowance(balance);
  if (balance.suspect !== balance.unexplained || !isWorthKeeping) setBaseline(balance);
}

/**
 * The last read has moved from the baseline by exactly the push, with every known order allowed for. The baseline may be
 * wrong, as when the push before this one landed later than it seemed to. So a read also shows the push if it has
 * moved to exactly the expected quantity, with or without the known difference.
 */
export const showsPush = ({ unexplained, suspect, difference, in_flight }: Balance): boolean =>
  unexplained !== suspect &&
  [unexplained - suspect, unexplained, unexplained + difference].includes(in_flight);

/** A read has shown the push in flight, so it explains that much of the read. */
export function land(balance: Balance): void {
  balance.unexplained -= balance.in_flight;
  balance.in_flight = 0;
}

/** For a change that Salla certainly never applied, and that was not at fault. */
export function putBack(balance: Balance): void {
  balance.unsent += balance.in_flight;
  balance.in_flight = 0;
}

/** It counts as not applied. If it lands after all, the next read takes the difference away again. */
export function giveUp(balance: Balance, part: 'in_flight' | 'unsent'): void {
  const { held, blocked, safety_stock, adjustment, untold } = balance;
  // What a decrement was made of is no longer known. Taking it for holds keeps an anchor from inventing units.
  const keptBack = held + blocked + safety_stock + Math.max(0, -adjustment);
  balance.untold = Math.min(untold, Math.max(untold + balance[part], -keptBack));
  balance.difference -= balance[part];
  balance[part] = 0;
}
