import type { Instant } from '@sanad/contracts';
import { type Balance, sendableOf } from '../ledger/balance';
import { setBaseline } from '../salla/compare';

/** Takes what can be sent now. Nothing more is sent for this balance until it has landed or been given up on. */
export function takeOff(balance: Balance): number {
  balance.in_flight = sendableOf(balance);
  balance.unsent -= balance.in_flight;
  return balance.in_flight;
}

export function noteBaseline(balance: Balance): void {
  // Moving it for nothing would keep a busy balance's remainder from ever being classified.
  if (balance.suspect !== balance.unexplained) setBaseline(balance);
}

/** A read since the send has moved by exactly the push, with every known order allowed for. */
export function hasLanded(balance: Balance, sentAt: Instant): boolean {
  const { read_at, unexplained, suspect, in_flight } = balance;
  if (read_at === null || read_at < sentAt || unexplained === suspect) return false;
  return unexplained - suspect === in_flight || unexplained === in_flight;
}

export function land(balance: Balance): void {
  balance.unexplained -= balance.in_flight;
  balance.in_flight = 0;
}

/** It counts as not applied. If it lands after all, the next read takes the difference away again. */
export function giveUp(balance: Balance): void {
  balance.difference -= balance.in_flight;
  balance.in_flight = 0;
}

/** For a change that Salla certainly never applied, and that was not at fault. */
export function putBack(balance: Balance): void {
  balance.unsent += balance.in_flight;
  balance.in_flight = 0;
}
