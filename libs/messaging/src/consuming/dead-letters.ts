import type { OwnFinding } from '../publishing/outbox';
import type { UnitOfWork } from '../publishing/unit-of-work';

export interface DeadLetter {
  /** A UUIDv7, so ids sort by age. */
  id: string;
  /** The topic, or `salla` for a webhook. */
  source: string;
  type: string | null;
  store_id: string | null;
  key: string | null;
  /** A `waiting` message has no fault of its own: it is behind a parked one of the same store and key. */
  state: 'parked' | 'waiting';
  cause: string | null;
  attempts: number;
  parked_at: string;
}

export type Replay =
  | { outcome: 'replayed'; followed_by: number }
  | { outcome: 'parked'; cause: string }
  | { outcome: 'waiting'; behind: string }
  | { outcome: 'not_found' };

/** What a service could not process. Nothing in it replays by itself. */
export abstract class DeadLetters {
  abstract count(): Promise<number>;
  /** Oldest first. */
  abstract list(afterId: string | null, limit: number): Promise<DeadLetter[]>;
  abstract replay(id: string, work: UnitOfWork): Promise<Replay>;
}

export function deadLetterFinding(id: string, cause: string, orderId: string | null): OwnFinding {
  return {
    kind: 'dead_letter',
    subject: `dead_letter:${id}`,
    order_id: orderId,
    severity: 'serious',
    detail: cause,
  };
}
