import type { Instant, PaymentCommand } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import type { OrderRef } from '../../order/orders.store';
import { type Breakdown, type Entry, showBreakdown } from './entry';

/** The entry that each kind of operation makes if it succeeds. */
export const ENTRY_KINDS = {
  authorize: 'authorization',
  capture: 'capture',
  void: 'void',
  refund: 'refund',
} as const satisfies Record<string, Entry['kind']>;

export type OperationKind = keyof typeof ENTRY_KINDS;

export const OPERATION_STATES = [
  'awaiting_approval',
  'to_record',
  'pending',
  'unknown',
  'succeeded',
  'declined',
  'failed',
] as const;

/** Something that Sanad asks of a provider or of Salla, at most once. A refund that was paid elsewhere is one too. */
export interface Operation {
  id: string;
  kind: OperationKind;
  via: 'provider' | 'salla' | 'salla_dashboard' | 'outside';
  provider: string | null;
  minor: number;
  currency: string;
  method: string | null;
  token?: string | null;
  /** The reference of the authorization, capture or Salla transaction that it acts on. */
  concerns: string | null;
  actor: string;
  reason: string | null;
  breakdown?: Breakdown;
  /** For a refund that is split across payments: the id of its first part. */
  split_id?: string;
  asked_at: Instant;
  /** For a refund that a person has Sanad send: the caller's id, and the name of whoever approved it. */
  asked_by?: string;
  approved_by?: string;
  /** For one that needs approval: the ids of others who may have been holding the asker's key. */
  asker_issuers?: string[];

  state: (typeof OPERATION_STATES)[number];
  reference: string | null;
  detail: string | null;
  /** When it last left for its provider or for Salla. */
  sent_at: Instant | null;
  ended_at: Instant | null;
  /** How often its provider has been asked what became of it. */
  queries: number;
  /** The provider has yet to answer its last command. */
  offered: boolean;
  /** Once it had ended, its provider was asked about it once more. `at` is that of the answer, or else of the question. */
  check?: { at: Instant; said: 'succeeded' | 'declined' | 'failed' | 'pending' | null };
  /** Salla accepted this refund, and by this time its transaction still showed none. */
  unseen_at?: Instant;
  /** Salla's reply to this refund had not come, and by this time Salla listed the refund. */
  shown_at?: Instant;
}

export const isOpen = ({ state }: Operation): boolean => state === 'pending' || state === 'unknown';

/** A refund that may yet be paid, so its amount is not free for another. */
export const isUnderWay = (refund: Operation): boolean =>
  isOpen(refund) || refund.state === 'awaiting_approval' || refund.state === 'to_record';

/** Sanad has it as done, and its provider says that it never was. */
export const isDeniedByProvider = ({ state, check }: Operation): boolean =>
  state === 'succeeded' && (check?.said === 'failed' || check?.said === 'declined');

/** An authorization or a void moves no money, and is not worth a question. */
export const uncheckedSince = ({ via, kind, sent_at, ended_at, check }: Operation): Instant | null =>
  via === 'provider' && (kind === 'capture' || kind === 'refund') && sent_at && !check ? ended_at : null;

export function commandFor(
  { store_id, order_id }: OrderRef,
  operation: Operation,
): Omit<PaymentCommand, 'event_id'> {
  const { id, kind, method, token = null, concerns, queries } = operation;
  return {
    type: `payment.${queries > 0 ? 'query' : kind}`,
    store_id,
    order_id,
    provider: operation.provider ?? '',
    operation: { id, kind, amount: toMoney(operation), method, token, concerns },
  };
}

export function showOperation(order_id: string, operation: Operation) {
  const { id, kind, state, via, provider, method, concerns, reference, detail, actor, reason } = operation;
  return {
    id,
    order_id,
    kind,
    state,
    amount: toMoney(operation),
    via,
    provider,
    method,
    concerns,
    reference,
    detail,
    actor,
    reason,
    asked_at: operation.asked_at,
    ended_at: operation.ended_at,
    ...(kind === 'refund' && {
      approved_by: operation.approved_by ?? null,
      split_id: operation.split_id ?? null,
      ...showBreakdown(operation.breakdown, operation.currency),
    }),
  };
}

export type OperationView = ReturnType<typeof showOperation>;
