import type { Instant } from '@sanad/contracts';
import { type Step, type TimedStep, type Wait, waitFor } from '@sanad/extracts';
import { refusalOf } from '../core/command-rules';
import { isLive, stateOf, unlabelledIn } from '../core/handling/fulfillment';
import { isCancelled, isUnsettled, noHandling, pendingIn } from '../core/handling/handling';
import { UNPAID, whyBarred, whyUnreleased } from '../core/handling/release-rule';
import { returnStateOf } from '../core/handling/returns';
import { earliest } from '../core/instants';
import type { Standing } from '../core/order-commands';
import { actionsFor, lacksProvider } from '../placement/placement';
import type { Dossier } from './dossiers';

const AT_WORK = ['accepted', 'picking', 'packed', 'partly_shipped'];

const STOCK_STEPS = ['reserve', 'claim', 'allocate', 'release'];

const RETURN_STEPS: Record<string, TimedStep | undefined> = {
  requested: 'return_approval',
  approved: 'return_arrival',
  received: 'return_inspection',
  inspected: 'return_settlement',
};

/** The steps of an order's workflows that have a deadline. A `timer` is since when it is due, which may be ahead. */
export function timedWaits({
  order,
  handling: held,
  placement,
  operations,
  due_at,
  return_moved_at,
}: Dossier): Wait<TimedStep>[] {
  const handling = held ?? noHandling();
  const waits: Wait<TimedStep>[] = [];
  if (
    placement?.waiting.some(
      ({ on, step }) => on === 'inventory' || (on === 'queue' && STOCK_STEPS.includes(step)),
    )
  )
    waits.push(
      waitFor('stock', placement.steps.find(({ state }) => state === 'pending')?.asked_at ?? placement.since),
    );
  // With no provider set up, the order waits for its payment to be recorded, and not for an answer.
  const awaited = placement && lacksProvider(placement, operations ?? []) ? [] : (operations ?? []);
  for (const { id, state, asked_at, detail } of awaited)
    waits.push(
      waitFor(state === 'awaiting_approval' ? 'refund_approval' : 'payment_operation', asked_at, id, detail),
    );
  const request = pendingIn(handling);
  if (request) waits.push(waitFor(request.kind, request.asked_at, request.id));
  for (const { id, kind, placed_at, reason } of isCancelled(order) ? [] : handling.holds)
    if (kind === 'manual') waits.push(waitFor('hold', placed_at, id, reason));
  for (const one of handling.fulfillments)
    if (AT_WORK.includes(stateOf(one)))
      waits.push(waitFor('picking', one.sent_at ?? one.queued_at, one.id, one.location));
  for (const one of handling.returns) {
    const step = RETURN_STEPS[returnStateOf(one)];
    const movedAt = step === 'return_approval' ? undefined : return_moved_at?.toISOString();
    if (step) waits.push(waitFor(step, movedAt && movedAt > one.asked_at ? movedAt : one.asked_at, one.id));
  }
  const dueAt = earliest(due_at?.toISOString(), placement?.due_at);
  return dueAt ? [...waits, waitFor('timer', dueAt)] : waits;
}

/** What else it waits for. `since` is when it took its present status. */
export function otherWaits(dossier: Dossier, standing: Standing, since: Instant): Wait[] {
  const { order, placement, unacknowledged } = dossier;
  const { fulfillments } = standing.its.handling;
  const waits: Wait[] = [];
  if (!order.complete && order.activity !== 'closed') waits.push(waitFor('details', since));
  if (placement && actionsFor(placement).includes('resume'))
    waits.push(waitFor('resume', since, null, placement.stop?.detail));
  for (const one of fulfillments) {
    if (['queued', 'sent'].includes(stateOf(one)))
      waits.push(waitFor('warehouse_acceptance', one.queued_at, one.id, one.location));
    for (const parcel of unlabelledIn(one, order.channel === null))
      waits.push(waitFor('label', parcel.packed_at, parcel.id));
  }
  const life = stepOfLife(dossier, standing);
  if (life) waits.push(waitFor(life[0], since, null, life[1]));
  if (order.payments?.cod?.state === 'collected') waits.push(waitFor('remittance', since));
  for (const owed of unacknowledged)
    waits.push(
      waitFor(owed.relocation_id ? 'relocation_acknowledgement' : 'acknowledgement', owed.since, owed.system),
    );
  return waits;
}

/** Where an order that no workflow holds is on its way from placed to delivered, and why, if that is not plain. */
function stepOfLife(
  { order, placement, operations }: Dossier,
  { its, policy }: Standing,
): [Step, string | null] | null {
  const { status, activity, complete, flags, states } = order;
  const { fulfillments, holds } = its.handling;
  if (flags.includes('missing_in_salla')) return null;
  if (isCancelled(order)) {
    const isInHand = operations ?? (states.return !== 'none' && states.return !== 'completed');
    return !isInHand && !refusalOf('refund', its, policy) ? ['refund', null] : null;
  }
  if (activity === 'closed') return null;
  if (activity === 'dormant') return ['news', null];
  if (status === 'shipped') return ['delivery', null];
  if (status === 'awaiting_payment') {
    const needsRecording =
      !placement ||
      placement.waiting.some(({ on }) => on === 'customer') ||
      lacksProvider(placement, operations ?? []);
    return needsRecording ? ['payment', null] : null;
  }
  const isUnderWay = holds.length > 0 || fulfillments.some(isLive) || isUnsettled(its.handling);
  if (!complete || isUnderWay || !['under_review', 'in_progress', 'ready_to_ship'].includes(status))
    return null;
  const barred = whyBarred(its);
  if (barred) return barred === UNPAID ? ['payment', null] : ['unbarring', barred];
  if (states.shipping === 'label_created') return ['pickup', null];
  const needsConfirming = order.payment_method === 'cod' && its.policy.confirm_cod;
  if (!refusalOf('fulfill', its, policy))
    return [needsConfirming ? 'confirmation' : 'release', whyUnreleased(its)];
  return [status === 'under_review' ? 'review' : 'store_shipping', null];
}
