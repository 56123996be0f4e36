import type { Instant } from '@sanad/contracts';
import { agreed } from '../ledger/allowances';
import type { Balance } from '../ledger/balance';
import { giveUp, land, showsPush } from '../ledger/salla-side';

/** The read that moved by exactly a change, and the balance just after the change was set against it. */
export interface MatchingRead extends Pick<Balance, 'last_seq' | 'difference' | 'unexplained'> {
  at: Instant;
}

export interface ChangeEvidence {
  /** Salla's quantity as far as was known when it was sent. */
  baseline: number;
  /** The read that confirmed it. */
  seen_at: Instant | null;
  match?: MatchingRead;
  /** Nothing more is expected that could confirm it. */
  given_up?: true;
}

export interface Circumstances {
  /** The last read came after the call, and the webhooks of its time have had a moment to arrive. */
  isReadUsable: boolean;
  isOverdue: boolean;
  /** Every order that changed up to this time has been booked. */
  ordersThrough: Instant | null;
  /** The effect of the orders from before the matching read that were booked after it. */
  lateEffect: number;
}

export const isInFlight = ({ seen_at, match, given_up }: ChangeEvidence): boolean =>
  seen_at === null && !match && !given_up;

export const isDecided = ({ seen_at, given_up }: ChangeEvidence): boolean =>
  seen_at !== null || given_up === true;

/**
 * A matching read lets the balance's next change go, since a decrement must not wait on an order sweep. But a sale whose
 * webhook was lost would match as well, so only that sweep confirms the change.
 */
export function judgeChange(
  balance: Balance,
  delta: number,
  evidence: ChangeEvidence,
  { isReadUsable, isOverdue, ordersThrough, lateEffect }: Circumstances,
): ChangeEvidence {
  if (isDecided(evidence)) return evidence;
  const { match } = evidence;
  if (!match) {
    if (balance.read_at !== null && isReadUsable && showsPush(balance)) {
      land(balance);
      const { read_at: at, last_seq, difference, unexplained } = balance;
      return { ...evidence, match: { at, last_seq, difference, unexplained } };
    }
    if (!isOverdue) return evidence;
    giveUp(balance, 'in_flight');
    return { ...evidence, given_up: true };
  }
  if ((ordersThrough ?? '') < match.at) return evidence;

  // Late orders either had no part in that read, or explain exactly what else it showed.
  const stillMatches = lateEffect === 0 || lateEffect === match.unexplained;
  // An order that was placed while Salla answered may have been in that read. Later reads then lack the change.
  const driftSince =
    balance.difference + balance.unexplained - (match.difference + match.unexplained - lateEffect);
  if (stillMatches && driftSince !== -delta) return { ...evidence, seen_at: match.at };
  const isStillUnclassified = agreed(balance.unexplained, -delta) !== 0;
  return isOverdue && !isStillUnclassified ? { ...evidence, given_up: true } : evidence;
}
