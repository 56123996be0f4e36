import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { SallaCall } from '@sanad/salla';

/**
 * prepared ─▶ preflight_failed
 *    ▲  └───▶ sending ─▶ rejected
 *    └─not sent─┘ ├────▶ accepted ─▶ confirmed, or accepted_unverified
 *                 └────▶ unknown  ─▶ confirmed, or exception
 */
export type WriteState =
  | 'prepared'
  | 'preflight_failed'
  | 'sending'
  | 'rejected'
  | 'accepted'
  | 'unknown'
  | 'confirmed'
  | 'accepted_unverified'
  | 'exception';

/** One change that Sanad means to make in Salla. The database keeps all but its lifecycle from changing. */
export interface RemoteWrite<Intent, Evidence> {
  id: string;
  store_id: string;
  /** What it is about. A subject's writes take their steps one at a time, under one lease. */
  subject: string;
  intent: Intent;
  requested_by: string;
  because: Cause;
  created_at: Date;

  state: WriteState;
  /** Why it waits, or ended as it did. */
  detail: string | null;
  attempt_id: string | null;
  sent_at: Date | null;
  /** The baseline, and what has been read since. Null until preflight. */
  evidence: Evidence | null;
}

/** What is particular to one kind of write. Each part commits with the state that it leads to, and calls nobody. */
export interface WriteFeature<Intent, Evidence> {
  kind: string;
  /** Checks that the intent still stands, and notes the baseline. */
  preflight(
    work: UnitOfWork,
    write: RemoteWrite<Intent, Evidence>,
  ): Promise<{ call: SallaCall; evidence: Evidence } | { refused: string }>;
  /** Salla has certainly not applied it, and never will. `reply` is its refusal, if it was asked. */
  abandon(work: UnitOfWork, write: RemoteWrite<Intent, Evidence>, reply: string | null): Promise<void>;
  /** Weighs what has been read since it was sent. `overdue` ends the wait, and it is never sent again. */
  judge(
    work: UnitOfWork,
    write: RemoteWrite<Intent, Evidence>,
  ): Promise<{ verdict: 'confirmed' | 'waiting' | 'overdue'; evidence: Evidence }>;
}
