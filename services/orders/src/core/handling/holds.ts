import { secondsAfter } from '@sanad/time';
import { v7 as uuidv7 } from 'uuid';
import { awaitedOf, excessOf, stateOf, unlabelledIn } from './fulfillment';
import { type Case, type Hold, PASSING_HOLDS } from './handling';
import { lotsOf, markShortfalls, toReallocate } from './lots';
import { needsRestoreHold, noteRestoreChecked } from './restore-hold';
import { any, plus, unitsInWords } from './units';

type Cause = Pick<Hold, 'kind' | 'reason' | 'stops'>;

const isPassing = ({ kind }: Hold): boolean => (PASSING_HOLDS as readonly string[]).includes(kind);

export function placeHold(
  { handling, now }: Case,
  kind: Hold['kind'],
  reason: string,
  actor = 'orders',
): void {
  // What a warehouse has already is no repeat, and goes on.
  const stops = kind !== 'may_have_shipped';
  if (kind === 'manual' || !handling.holds.some((hold) => hold.kind === kind))
    handling.holds.push({ id: uuidv7(), kind, reason, actor, placed_at: now, stops });
}

const unlabelled = ({ handling, order }: Case) =>
  handling.fulfillments.flatMap((one) => unlabelledIn(one, order.channel === null));

/** When each thing that is waited for becomes overdue. */
export function deadlinesOf(its: Case) {
  const { handling, policy, now } = its;
  const { fulfillments } = handling;
  return {
    acceptance: fulfillments
      .filter((one) => ['queued', 'sent'].includes(stateOf(one)))
      .map(({ queued_at }) => secondsAfter(queued_at, policy.max_age_seconds)),
    answer: fulfillments
      .filter((one) => ['stop', 'amend'].includes(awaitedOf(one) ?? ''))
      .map(({ told_at }) => secondsAfter(told_at ?? now, policy.silence_seconds)),
    branch: handling.sought_at ? [secondsAfter(handling.sought_at, policy.silence_seconds)] : [],
    label: unlabelled(its).map(({ told_at }) => secondsAfter(told_at ?? now, policy.label_seconds)),
  };
}

function* causesIn(its: Case): Generator<Cause> {
  const { handling, order, now } = its;
  const excesses = handling.fulfillments.map((one) => ({ one, ...excessOf(one) }));
  const {
    one,
    shipped = [],
    other = [],
  } = excesses.find((excess) => any(excess.shipped)) ?? excesses.find((excess) => any(excess.other)) ?? {};
  if (one) {
    const reason = `${one.location} has reported ${unitsInWords(plus(shipped, other))} beyond fulfillment ${one.id}`;
    // Those units may be on their way from somewhere else too.
    yield { kind: 'warehouse_excess', reason, stops: any(shipped) };
  }

  const isInHand = handling.moves.length > 0 || toReallocate(its);
  const [lacking] = isInHand ? [] : lotsOf(its).flatMap((lot) => lot.lacking);
  if (lacking) {
    const reason = `${lacking.location} does not have ${unitsInWords(lacking.units)}`;
    // The sum to collect goes on the first parcel, and changes if these are cancelled.
    yield { kind: 'short_pick', reason, stops: order.payment_method === 'cod' };
  }

  const refused = unlabelled(its).find(
    ({ label, try: tries }) => label?.state === 'refused' && label.try === tries,
  );
  if (refused)
    yield { kind: 'label_refused', reason: refused.label?.detail ?? 'Salla refused a label', stops: false };
  else if (deadlinesOf(its).label.some((deadline) => deadline <= now))
    yield {
      kind: 'label_overdue',
      reason: 'A packed parcel has waited too long for its label',
      stops: false,
    };
}

export function reviewHolds(its: Case): void {
  const { handling, now } = its;
  if (deadlinesOf(its).acceptance.some((deadline) => deadline <= now))
    placeHold(its, 'warehouse_overdue', 'Its warehouse has not accepted it in time');
  const passing = [...causesIn(its)].map((cause) => ({
    ...(handling.holds.find(({ kind }) => kind === cause.kind) ?? {
      id: uuidv7(),
      actor: 'orders',
      placed_at: now,
    }),
    ...cause,
  }));
  const stays = (hold: Hold): boolean =>
    hold.kind === 'may_have_shipped' ? needsRestoreHold(its) : !isPassing(hold);
  handling.holds = [...handling.holds.filter(stays), ...passing];
}

/** An excess takes an override instead. */
export const isReleasable = ({ kind }: Hold): boolean => kind !== 'warehouse_excess';

/** One that has a cause is released by trying again what failed. */
export function releaseHold(its: Case, hold: Hold): void {
  const { handling, now } = its;
  handling.holds = handling.holds.filter((other) => other !== hold);
  if (hold.kind === 'may_have_shipped') noteRestoreChecked(its);
  if (hold.kind === 'short_pick') markShortfalls(handling.fulfillments, 'waived');
  if (hold.kind !== 'label_refused' && hold.kind !== 'label_overdue') return;
  for (const parcel of unlabelled(its)) {
    parcel.told_at = now;
    if (parcel.label?.state === 'refused') parcel.try++;
  }
}
