import type { StoreCopy } from '../common/store-copy.entity';
import type { WalkEnd } from './walk';

/** After a jumbled walk, the same changes are walked up to this many times more. */
const SECOND_LOOKS = 2;

export type SweepState = Pick<StoreCopy, 'swept_through' | 'second_looks' | 'surplus' | 'owes_relist'>;

export interface Walked {
  end: WalkEnd;
  /** Sanad holds more orders than Salla counts. */
  surplus: boolean;
  startedAt: Date;
}

/**
 * The state of a store's sweeps after a walk. What no walk can show is left to the whole list: an old order that was
 * deleted, or changes that tie or are too many. A surplus only counts against a history that was proven.
 */
export function afterWalk(
  before: SweepState,
  { end, surplus, startedAt }: Walked,
  isProven: boolean,
): SweepState {
  const looksAgain = end === 'jumbled' && before.second_looks < SECOND_LOOKS;
  const leftAGap = end !== 'reached' && !looksAgain;
  return {
    swept_through: looksAgain ? before.swept_through : startedAt,
    second_looks: looksAgain ? before.second_looks + 1 : 0,
    surplus,
    owes_relist: before.owes_relist || leftAGap || (surplus && before.surplus && isProven),
  };
}
