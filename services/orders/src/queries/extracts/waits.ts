import { type Instant, salesChannelOf } from '@sanad/contracts';
import { type TimedStep, type Wait, waitFor, type WaitStep } from '@sanad/extracts';
import { actionsFor, lacksProvider } from '../../channels/direct/placement';
import { refusalOf } from '../../commands/command-rules';
import type { CurrentOrder } from '../../fulfillment/handling/order-context';
import { blockReason, notReleasedReason, UNPAID } from '../../fulfillment/handling/release-rule';
import { returnStateOf } from '../../fulfillment/handling/returns';
import { hasOpenUnits, stateOf, unlabelledIn } from '../../order/fulfillment';
import { isCancelled, isUnsettled, noHandling, pendingRequestOf } from '../../order/handling';
import { earliest } from '../../order/instants';
import type { OrderDetails } from './order-details.store';

const AT_WORK = ['accepted', 'picking', 'packed', 'partly_shipped'];

const STOCK_STEPS = ['reserve', 'claim', 'allocate', 'release'];

const RETURN_STEPS: Record<string, TimedStep | undefined> = {
  requested: 'return_approval',
  approved: 'return_arrival',
  received: 'return_inspection',
  inspected: 'return_settlement',
};

/** The steps of an order's workflows that have a deadline. For a `timer`, `since` is its due time, which may be in the future. */
export function timedWaits({
  order,
  handling: stored,
  placement,
  operations,
  due_at,
  return_moved_at,
}: OrderDetails): Wait<TimedStep>[] {
  const handling = stored ?? noHandling();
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
  const request = pendingRequestOf(handling);
  if (request) waits.push(waitFor(request.kind, request.asked_at, request.id));
  for (const { id, kind, placed_at, reason } of isCancelled(order) ? [] : handling.holds)
    if (kind === 'manual') waits.push(waitFor('hold', placed_at, id, reason));
  for (const fulfillment of handling.fulfillments)
    if (AT_WORK.includes(stateOf(fulfillment)))
      waits.push(
        waitFor(
          'picking',
          fulfillment.sent_at ?? fulfillment.queued_at,
          fulfillment.id,
          fulfillment.location,
        ),
      );
  for (const orderReturn of handling.returns) {
    const step = RETURN_STEPS[returnStateOf(orderReturn)];
    const movedAt = step === 'return_approval' ? undefined : return_moved_at?.toISOString();
    if (step)
      waits.push(
        waitFor(
          step,
          movedAt && movedAt > orderReturn.asked_at ? movedAt : orderReturn.asked_at,
          orderReturn.id,
        ),
      );
  }
  const dueAt = earliest(due_at?.toISOString(), placement?.due_at);
  return dueAt ? [...waits, waitFor('timer', dueAt)] : waits;
}

/** The waits that have no deadline. `since` is when the order took its current status. */
export function otherWaits(details: OrderDetails, current: CurrentOrder, since: Instant): Wait[] {
  const { order, placement, unacknowledged } = details;
  const { fulfillments } = current.context.handling;
  const waits: Wait[] = [];
  if (!order.complete && order.activity !== 'closed') waits.push(waitFor('details', since));
  if (placement && actionsFor(placement).includes('resume'))
    waits.push(waitFor('resume', since, null, placement.stop?.detail));
  for (const fulfillment of fulfillments) {
    if (['queued', 'sent'].includes(stateOf(fulfillment)))
      waits.push(
        waitFor('warehouse_acceptance', fulfillment.queued_at, fulfillment.id, fulfillment.location),
      );
    for (const parcel of unlabelledIn(fulfillment, salesChannelOf(order).issuesLabels))
      waits.push(waitFor('label', parcel.packed_at, parcel.id));
  }
  const life = stepOfLife(details, current);
  if (life) waits.push(waitFor(life[0], since, null, life[1]));
  if (order.payments?.cod?.state === 'collected') waits.push(waitFor('remittance', since));
  for (const owed of unacknowledged)
    waits.push(
      waitFor(owed.relocation_id ? 'relocation_acknowledgement' : 'acknowledgement', owed.since, owed.system),
    );
  return waits;
}

/** The next step towards delivery of an order that no workflow is handling, with a reason where one is needed. */
function stepOfLife(
  { order, placement, operations }: OrderDetails,
  { context, policy }: CurrentOrder,
): [WaitStep, string | null] | null {
  const { status, activity, complete, flags, states } = order;
  const { fulfillments, holds } = context.handling;
  if (flags.includes('missing_in_salla')) return null;
  if (isCancelled(order)) {
    const isInHand = operations ?? (states.return !== 'none' && states.return !== 'completed');
    return !isInHand && !refusalOf('refund', context, policy) ? ['refund', null] : null;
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
  const isUnderWay = holds.length > 0 || fulfillments.some(hasOpenUnits) || isUnsettled(context.handling);
  if (!complete || isUnderWay || !['under_review', 'in_progress', 'ready_to_ship'].includes(status))
    return null;
  const barred = blockReason(context);
  if (barred) return barred === UNPAID ? ['payment', null] : ['unbarring', barred];
  if (states.shipping === 'label_created') return ['pickup', null];
  const needsConfirming = order.payment_method === 'cod' && context.policy.confirm_cod;
  if (!refusalOf('fulfill', context, policy))
    return [needsConfirming ? 'confirmation' : 'release', notReleasedReason(context)];
  return [status === 'under_review' ? 'review' : 'store_shipping', null];
}
