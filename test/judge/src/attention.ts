import { type Complaints, notYet } from './complaint';
import type { Diary } from './diary';
import { type CollectedEvidence, isInQueue } from './testimony';

/** What Salla's silences, and its undocumented ways, can leave for a person. Any other kind is Sanad's own doing. */
const FOR_A_PERSON = [
  ...['payment_outcome_unknown', 'refund_amount_unknown', 'refund_due', 'refund_exceeds_return'],
  ...['relocation_needs_review', 'time_outcome_unknown', 'time_not_written', 'status_went_back'],
  ...['push_overdue', 'stock_difference', 'stock_unmatched', 'missing_in_salla', 'request_outcome_unknown'],
  ...['restock_unconfirmed', 'stock_understated'],
];

/** As opposed to a shortage of Sanad's own making. */
const isSallasSurplus = (kind: string, detail: string): boolean =>
  kind === 'stock_shortage' && detail.startsWith('Salla offers');

export function* theUnfinishedIsInTheQueue(diary: Diary, reported: CollectedEvidence): Complaints {
  function* unless(isFinished: boolean, what: string, orderId: string, kinds: RegExp): Complaints {
    if (!isFinished && !isInQueue(reported, orderId, kinds))
      yield notYet(`${what}, and nothing in the queue says so`, orderId);
  }

  for (const { order_id, state } of reported.refunds)
    yield* unless(
      ['succeeded', 'failed', 'declined'].includes(state),
      `Its refund is ${state}`,
      order_id,
      state === 'unknown' ? /^payment_outcome_unknown$/ : /^workflow_overdue$/,
    );
  for (const { order_id, state, moved } of reported.relocations)
    yield* unless(moved !== null, `Its relocation is ${state}`, order_id, /^relocation_/);
  for (const { id, order_id, pickup_sync } of reported.shipments) {
    const isDone = ['observed_succeeded', 'accepted_unverified'].includes(pickup_sync.state);
    const wasAsked = diary.all('pickup').some((pickup) => pickup.id === id);
    yield* unless(isDone || !wasAsked, `Its pickup is ${pickup_sync.state}`, order_id, /^time_/);
  }
  for (const { id } of diary.all('order')) {
    const state = reported.orders.get(id)?.states.commercial ?? '';
    yield* unless(['confirmed', 'cancelled'].includes(state), `It is ${state}`, id, /^order_on_hold$/);
  }
  for (const { id } of diary.all('cancel')) {
    const { status = '', handling } = reported.orders.get(id) ?? {};
    const isAnswered = status === 'cancelled' || handling?.request?.state === 'rejected';
    yield* unless(isAnswered, `It is ${status} after a cancel`, id, /^request_outcome_unknown$/);
  }
  for (const { id, state } of reported.backfills)
    if (state !== 'completed') yield notYet(`The backfill ${id} is ${state}`);
  for (const { id, state } of reported.pushes)
    if (['prepared', 'sending', 'accepted', 'unknown', 'reconciling'].includes(state))
      yield notYet(`The push ${id} is ${state}`);

  for (const { kind, subject, detail, order_id } of reported.discrepancies)
    if (!FOR_A_PERSON.includes(kind) && !isSallasSurplus(kind, detail))
      yield notYet(`${kind} stands on ${subject}: ${detail}`, order_id ?? undefined);
}
