import type { Instant } from '@sanad/contracts';
import type { RemoteWrite, RemoteWrites } from '@sanad/remote-write';
import type { Handover } from '@sanad/salla';

/** Its subject is the shipment. */
export interface TimeIntent {
  order_id: string;
  handover: Handover;
  at: Instant;
  observation_id: string;
  /** The switch must have been on since before this. Null if a person asked. */
  accepted_at: Instant | null;
}

export interface TimeEvidence {
  attempts: number;
  /** The last attempt, and what Salla showed just before it. */
  sent: {
    status: string | null;
    shipping_number: string | null;
    time: string;
    baseline: string | null;
  } | null;
  /** Salla's 422 to that attempt. */
  refusal: string | null;
  /** Since that attempt. */
  first_read_at: Instant | null;
  /** `has_field` is false if Salla's reply has no such field at all. */
  read_back: { at: Instant; has_field: boolean; shows: string | null } | null;
  /** Where the protocol's last state does not say it. */
  ending: 'superseded' | 'not_sent' | 'observed_failed' | null;
}

export const NO_EVIDENCE: TimeEvidence = {
  attempts: 0,
  sent: null,
  refusal: null,
  first_read_at: null,
  read_back: null,
  ending: null,
};

export type TimeCommand = RemoteWrite<TimeIntent, TimeEvidence>;
export type TimeCommands = RemoteWrites<TimeIntent, TimeEvidence>;

export type SyncState =
  | 'pending'
  | 'dispatching'
  | 'observed_succeeded'
  | 'observed_failed'
  | 'outcome_unknown'
  | 'accepted_unverified'
  | 'superseded'
  | 'not_sent';

/** One that Salla never saw does not count. */
export const attemptsOf = ({ evidence, sent_at }: TimeCommand): number =>
  evidence?.sent ? evidence.attempts - Number(sent_at === null) : 0;

export function syncStateOf({ state, reply, evidence }: TimeCommand): SyncState {
  if (evidence?.ending) return evidence.ending;
  switch (state) {
    case 'prepared':
      return 'pending';
    case 'sending':
      return 'dispatching';
    case 'confirmed':
      return 'observed_succeeded';
    case 'rejected':
      return 'observed_failed';
    case 'accepted_unverified':
      return state;
    default:
      return reply === 'accepted' ? 'dispatching' : 'outcome_unknown';
  }
}
