import { salesChannelOf } from '@sanad/contracts';
import { secondsAfter } from '@sanad/time';
import { v7 as uuidv7 } from 'uuid';
import { excessOf, pendingCommandOf, stateOf, unlabelledIn } from '../../order/fulfillment';
import { AUTOMATIC_HOLDS, type Hold } from '../../order/handling';
import { formatUnits, hasUnits, plus } from '../../order/units';
import { fulfillmentGroupsOf, markShortfalls, toReallocate } from './fulfillment-groups';
import type { OrderContext } from './order-context';
import { needsRestoreHold, noteRestoreChecked } from './restore-hold';

type Cause = Pick<Hold, 'kind' | 'reason' | 'stops'>;

const isAutomatic = ({ kind }: Hold): boolean => (AUTOMATIC_HOLDS as readonly string[]).includes(kind);

export function placeHold(
  { handling, now }: OrderContext,
  kind: Hold['kind'],
  reason: string,
  actor = 'orders',
): void {
  // `may_have_shipped` blocks only new releases. A fulfillment that its warehouse already has cannot be a duplicate.
  const stops = kind !== 'may_have_shipped';
  if (kind === 'manual' || !handling.holds.some((hold) => hold.kind === kind))
    handling.holds.push({ id: uuidv7(), kind, reason, actor, placed_at: now, stops });
}

const unlabelled = ({ handling, order }: OrderContext) =>
  handling.fulfillments.flatMap((fulfillment) =>
    unlabelledIn(fulfillment, salesChannelOf(order).issuesLabels),
  );

/** When each thing that is waited for becomes overdue. */
export function deadlinesOf(context: OrderContext) {
  const { handling, policy, now } = context;
  const { fulfillments } = handling;
  return {
    acceptance: fulfillments
      .filter((fulfillment) => ['queued', 'sent'].includes(stateOf(fulfillment)))
      .map(({ queued_at }) => secondsAfter(queued_at, policy.max_age_seconds)),
    answer: fulfillments
      .filter((fulfillment) => ['stop', 'amend'].includes(pendingCommandOf(fulfillment) ?? ''))
      .map(({ told_at }) => secondsAfter(told_at ?? now, policy.silence_seconds)),
    branch: handling.sought_at ? [secondsAfter(handling.sought_at, policy.silence_seconds)] : [],
    label: unlabelled(context).map(({ told_at }) => secondsAfter(told_at ?? now, policy.label_seconds)),
  };
}

function* causesIn(context: OrderContext): Generator<Cause> {
  const { handling, order, now } = context;
  const excesses = handling.fulfillments.map((fulfillment) => ({
    one: fulfillment,
    ...excessOf(fulfillment),
  }));
  const {
    one,
    shipped = [],
    other = [],
  } = excesses.find((excess) => hasUnits(excess.shipped)) ??
  excesses.find((excess) => hasUnits(excess.other)) ??
  {};
  if (one) {
    const reason = `${one.location} has reported ${formatUnits(plus(shipped, other))} beyond fulfillment ${one.id}`;
    // Those units may be on their way from somewhere else too.
    yield { kind: 'warehouse_excess', reason, stops: hasUnits(shipped) };
  }

  const isInHand = handling.moves.length > 0 || toReallocate(context);
  const [lacking] = isInHand ? [] : fulfillmentGroupsOf(context).flatMap((group) => group.lacking);
  if (lacking) {
    const reason = `${lacking.location} does not have ${formatUnits(lacking.units)}`;
    // The sum to collect goes on the first parcel, and changes if these are cancelled.
    yield { kind: 'short_pick', reason, stops: order.payment_method === 'cod' };
  }

  const refused = unlabelled(context).find(
    ({ label, try: tries }) => label?.state === 'refused' && label.try === tries,
  );
  if (refused)
    yield { kind: 'label_refused', reason: refused.label?.detail ?? 'Salla refused a label', stops: false };
  else if (deadlinesOf(context).label.some((deadline) => deadline <= now))
    yield {
      kind: 'label_overdue',
      reason: 'A packed parcel has waited too long for its label',
      stops: false,
    };
}

export function reviewHolds(context: OrderContext): void {
  const { handling, now } = context;
  if (deadlinesOf(context).acceptance.some((deadline) => deadline <= now))
    placeHold(context, 'warehouse_overdue', 'Its warehouse has not accepted it in time');
  const passing = [...causesIn(context)].map((cause) => ({
    ...(handling.holds.find(({ kind }) => kind === cause.kind) ?? {
      id: uuidv7(),
      actor: 'orders',
      placed_at: now,
    }),
    ...cause,
  }));
  const stays = (hold: Hold): boolean =>
    hold.kind === 'may_have_shipped' ? needsRestoreHold(context) : !isAutomatic(hold);
  handling.holds = [...handling.holds.filter(stays), ...passing];
}

/** An excess takes an override instead. */
export const isReleasable = ({ kind }: Hold): boolean => kind !== 'warehouse_excess';

/** One that has a cause is released by trying again what failed. */
export function releaseHold(context: OrderContext, hold: Hold): void {
  const { handling, now } = context;
  handling.holds = handling.holds.filter((other) => other !== hold);
  if (hold.kind === 'may_have_shipped') noteRestoreChecked(context);
  if (hold.kind === 'short_pick') markShortfalls(handling.fulfillments, 'waived');
  if (hold.kind !== 'label_refused' && hold.kind !== 'label_overdue') return;
  for (const parcel of unlabelled(context)) {
    parcel.told_at = now;
    if (parcel.label?.state === 'refused') parcel.try++;
  }
}
