import type { ObservedFields, SallaPayment, Stage } from '@sanad/contracts';
import type { Progress } from '../../../order/derive-states';
import type { SallaFacts } from '../merge/merge-facts';
import {
  claimOf,
  CLAIMS_OF,
  firstStatusesIn,
  isReturn,
  type Question,
  showsUncheckedTransfer,
} from '../merge/status-evidence';
import { mappedMeaningOf, type StatusMap } from './activity';

export interface StatusVerdict extends Record<'shipped' | 'delivered', boolean> {
  takenBack: NonNullable<Progress['takenBack']>;
  returningSince: Progress['returningSince'];
  /** Whether the store has accepted a bank transfer. Undefined if no status says. */
  accepted: boolean | undefined;
}

/** The newest status that answers each question decides it. A cancelled order's history shows the status before. */
export function judgeStatuses(
  { observations, proven }: SallaFacts,
  { stage, payment_method }: ObservedFields,
  payments: SallaPayment[],
  statusMap: StatusMap,
): StatusVerdict {
  const beforeCancel =
    stage === 'canceled' ? payments.findLast(({ kind }) => kind === 'status_before_cancel') : undefined;
  const answer = (question: Question): boolean | undefined => {
    const byHistory = beforeCancel && CLAIMS_OF[beforeCancel.status as Stage]?.[question];
    const newest = observations.find((seen) => claimOf(seen, question) !== undefined);
    // A store may have a status of its own for an order that has left, under an early standard one.
    const meaning = newest && question !== 'accepted' && mappedMeaningOf(newest.fields, statusMap);
    if (meaning === 'closed' || (meaning === 'shipped' && question === 'shipped')) return undefined;
    return byHistory ?? (newest && claimOf(newest, question));
  };
  const takenBack = {
    shipped: proven.shipped && answer('shipped') === false,
    delivered: proven.delivered && answer('delivered') === false,
  };
  const { delivered, returning } = firstStatusesIn(observations);
  // An order that is first seen as returned was accepted long ago.
  const isPresumedAccepted = payment_method === 'bank' && isReturn(stage) ? true : undefined;
  return {
    returningSince: (delivered?.stamp ?? '') > (returning?.stamp ?? '') ? returning?.stamp : null,
    shipped: proven.shipped && !takenBack.shipped,
    delivered: proven.delivered && !takenBack.delivered,
    takenBack,
    accepted: answer('accepted') ?? (observations.some(showsUncheckedTransfer) ? false : isPresumedAccepted),
  };
}
