import type { Instant } from '@sanad/contracts';
import type { Operation } from '../../payments/journal/operation';
import type { Rules } from '../../routing/placement-policy';

export type StockAction = 'reserve' | 'claim' | 'allocate' | 'release';
export type Step = StockAction | 'authorize' | 'capture' | 'void' | 'refund';

/** What to do next, by what the order has so far. */
type Row = Record<'neither' | 'stock' | 'money' | 'both', ('reserve' | 'claim' | 'authorize' | 'allocate')[]>;

/** The transition table. A released version never changes: add one, and keep the old while any order has it. */
export const WORKFLOWS: Record<number, Record<Rules['sequence'], Row> | undefined> = {
  1: {
    reserve_then_authorize: {
      neither: ['reserve'],
      stock: ['authorize'],
      money: ['reserve'],
      both: ['allocate'],
    },
    authorize_then_reserve: {
      neither: ['authorize'],
      stock: ['authorize'],
      money: ['reserve'],
      both: ['allocate'],
    },
    both_at_once: {
      neither: ['reserve', 'authorize'],
      stock: ['authorize'],
      money: ['reserve'],
      both: ['allocate'],
    },
    from_hold: { neither: ['claim'], stock: ['authorize'], money: ['claim'], both: ['allocate'] },
  },
};

export const NEWEST_WORKFLOW = 1;

/** One command to inventory. An order has one open at a time. */
export interface StockStep {
  kind: StockAction;
  reservation_id: string;
  state: 'pending' | 'succeeded' | 'failed';
  detail: string | null;
  asked_at: Instant;
  ended_at: Instant | null;
}

/** The order's reservation, as inventory last reported it. */
export interface Stock {
  reservation_id: string;
  version: number;
  /** `needless` if the order has only digital lines and services. */
  state: 'held' | 'allocated' | 'needless' | 'gone';
  shipped: 'none' | 'some' | 'all';
  location: string | null;
}

export interface Wait {
  /** `repay` is a refund of cash or of a transfer, which Sanad cannot send. */
  step: Step | 'confirm' | 'ship' | 'pay' | 'repay';
  /** `queue` is a place in the queue for a peer that has been silent. `timer` is the delay before a retry. */
  on: 'inventory' | 'provider' | 'queue' | 'timer' | 'customer' | 'warehouse' | 'person';
}

/** The saga of one order from another channel. */
export interface Placement {
  order_id: string;
  workflow: number;
  policy_version: number;
  rules: Rules;

  /** Recognizes a repeat of the request, for an order that has a reference, a payment or a reservation. */
  request_digest?: string;
  /** `provider` is null for cash on delivery, a bank transfer, and an order that was placed as paid. */
  payment: { method: string; provider: string | null; token: string | null };
  /** The reservation that was taken before checkout. */
  hold_id: string | null;

  /** `cancelling` lasts until inventory says that nothing has left. */
  phase: 'placing' | 'on_hold' | 'confirmed' | 'cancelling' | 'cancelled';
  stop: { reason: string; detail: string } | null;
  /** When Sanad took it or it was last resumed, and how many payment operations it had then or at its confirmation. */
  since: Instant;
  earlier_operations: number;
  stock: Stock | null;
  steps: StockStep[];
  /** Part has shipped and the rest was released, and a person has let the order stand. Until then nothing is captured. */
  accepts_part?: boolean;
  /** Some of its units have been cancelled, so it may have been paid more than its total. */
  is_cut?: boolean;
  /** When it last advanced, its provider had not answered about any of the store's orders. */
  provider_never_answered?: boolean;

  /** Empty once it is finished. */
  waiting: Wait[];
  queued_for: string | null;
  due_at: Instant | null;
}

export const INVENTORY = 'inventory';

export const providerPeer = (provider: string): string => `provider:${provider}`;

export const isPlacementPeer = ({ peer }: { peer: string }): boolean =>
  peer === INVENTORY || peer.startsWith(providerPeer(''));

/** Its payment is recorded in the journal by a person or its channel, and is never asked of a provider. */
export const isPaidOutside = ({ payment }: Placement): boolean =>
  payment.provider === null && payment.method !== 'cod';

/** The order has timed out on a provider that has never answered. A new store's first order gets the usual time for an answer. */
export const lacksProvider = (placement: Placement, operations: Operation[]): boolean =>
  placement.provider_never_answered === true &&
  (placement.queued_for === providerPeer(placement.payment.provider ?? '') ||
    operations.some(({ kind, state }) => kind === 'authorize' && state === 'unknown'));

export const openStepOf = ({ steps }: Placement): StockStep | undefined =>
  steps.find(({ state }) => state === 'pending');

export const hasShipped = ({ stock }: Placement): boolean => stock !== null && stock.shipped !== 'none';

const isPartlyShipped = ({ stock }: Placement): boolean =>
  stock?.state === 'gone' && stock.shipped === 'some';

/** Once it is allocated, the warehouse may ship it at any moment. */
const mayLeave = (placement: Placement): boolean =>
  placement.stock?.state === 'allocated' || openStepOf(placement)?.kind === 'allocate';

export function stop(
  placement: Placement,
  as: 'on_hold' | 'cancelled',
  reason: string,
  detail: string,
): void {
  placement.phase = as === 'cancelled' && mayLeave(placement) ? 'cancelling' : as;
  placement.stop = { reason, detail };
}

export type Action = 'cancel' | 'resume';

export function actionsFor(placement: Placement): Action[] {
  const { phase, waiting } = placement;
  const isDelivered = phase === 'confirmed' && placement.stock?.state === 'needless';
  const allowed: Record<Action, boolean> = {
    cancel: !phase.startsWith('cancel') && !hasShipped(placement) && !isDelivered,
    resume: waiting.some(({ on, step }) => on === 'person' && step !== 'repay' && step !== 'pay'),
  };
  return (['cancel', 'resume'] as const).filter((action) => allowed[action]);
}

/** Resets the order's age and its count of attempts. The saga then checks its stock and payment again. */
export function resume(placement: Placement, operations: number, now: Instant): void {
  Object.assign(placement, { since: now, earlier_operations: operations });
  if (isPartlyShipped(placement)) placement.accepts_part = true;
  if (placement.phase === 'on_hold') Object.assign(placement, { phase: 'placing', stop: null });
}
