import type { Lease } from '@sanad/leases';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { AttemptOutcome, SallaCall } from '@sanad/salla';

/** Each state, and those that may follow it. Only an attempt that Salla certainly did not act on goes back. */
export const NEXT_STATES = {
  prepared: ['preflight_failed', 'sending'],
  preflight_failed: [],
  sending: ['prepared', 'accepted', 'rejected', 'unknown'],
  rejected: [],
  accepted: ['reconciling'],
  unknown: ['reconciling'],
  reconciling: ['confirmed', 'accepted_unverified', 'exception'],
  confirmed: [],
  accepted_unverified: ['confirmed', 'reviewed'],
  exception: ['confirmed', 'reviewed'],
  reviewed: ['compensated', 'closed'],
  compensated: [],
  closed: [],
} as const;

export type WriteState = keyof typeof NEXT_STATES;

/** A write that only sets a value may find it there already, or be sent again once a read proves it missing. */
export const ALSO_FOR_A_VALUE: Partial<Record<WriteState, WriteState>> = {
  prepared: 'confirmed',
  reconciling: 'prepared',
};

/** The database keeps these from changing. */
export interface NewWrite<Intent> {
  store_id: string;
  /** What it is about. A subject's writes take their steps one at a time, under one lease. */
  subject: string;
  intent: Intent;
  requested_by: string;
  because: Cause;
  /** Part of a bulk action. Writes that were requested singly go first. */
  bulk: boolean;
}

export interface Lifecycle<Evidence> {
  state: WriteState;
  /** Why it waits, or ended as it did. */
  detail: string | null;
  attempt_id: string | null;
  sent_at: Date | null;
  reply: 'accepted' | 'rejected' | 'unknown' | null;
  /** The baseline, and what has been read since. */
  evidence: Evidence | null;
}

/** One change that Sanad means to make in Salla. */
export interface RemoteWrite<Intent, Evidence> extends NewWrite<Intent>, Lifecycle<Evidence> {
  id: string;
  created_at: Date;
}

/** Runs in the transaction that saves the resulting state, and makes no outside call. */
export type Decide<T> = (work: UnitOfWork) => Promise<T>;

/** A call `isBlind` if no read shows the value that it would replace. */
export type Preflight<Evidence> = { evidence: Evidence | null } & (
  | { call: SallaCall; isBlind?: true }
  | { refused: string }
  | { needless: string }
  | { waitsFor: string; inMs: number }
);

/**
 * `overdue` stops the wait, and the write is never sent again. With `inMs`, it stays unsettled and Sanad keeps checking
 * for it.
 */
export type Judgement<Evidence> = { evidence: Evidence; detail?: string } & (
  | { verdict: 'confirmed' }
  | { verdict: 'waiting' | 'missing'; inMs: number }
  | { verdict: 'overdue'; inMs?: number }
);

/** What led to a change of state. */
export interface WriteTransition {
  call?: SallaCall;
  attempt?: AttemptOutcome;
  /** Set if a person or a feature caused it, and not the protocol itself. */
  by?: { actor: string; cause: Cause };
}

/** What is particular to one kind of write. `preflight` and `judge` read under the lease, and then decide. */
export interface WriteFeature<Intent, Evidence> {
  kind: string;
  /** What a write's subject is the id of. */
  subjectType: 'order' | 'shipment' | 'location';
  /** A write waits until every earlier one on its subject is settled. */
  inTurn: boolean;
  /** Only an idempotent write is ever `needless` or `missing`. */
  isIdempotent: boolean;
  /** Checks that the write is still wanted, and records the baseline. */
  preflight(write: RemoteWrite<Intent, Evidence>, lease: Lease): Promise<Decide<Preflight<Evidence>>>;
  /** Reads Salla after the write was sent, and decides whether it was applied. */
  judge(write: RemoteWrite<Intent, Evidence>, lease: Lease): Promise<Decide<Judgement<Evidence>>>;
  /** Commits with each change of state. */
  follow(work: UnitOfWork, write: RemoteWrite<Intent, Evidence>, step: WriteTransition): Promise<void>;
}
