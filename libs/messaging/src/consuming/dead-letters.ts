import type { OwnFinding, UnitOfWork } from '../publishing/unit-of-work';

export interface DeadLetter {
  /** A UUIDv7, so ids sort by age. */
  id: string;
  /** The topic, or `salla` for a webhook. */
  source: string;
  type: string | null;
  store_id: string | null;
  key: string | null;
  order_id: string | null;
  /** A `waiting` message has no fault of its own: it is behind a parked one of the same store and key. */
  state: 'parked' | 'waiting';
  cause: string | null;
  attempts: number;
  parked_at: string;
}

export interface InspectedDeadLetter extends DeadLetter {
  headers: Record<string, string>;
  /** A message as it decodes. */
  record: object | null;
  /** A webhook's body with its secrets masked, or the bytes of a message that does not decode. */
  text: string | null;
}

export type Untouched = { outcome: 'waiting'; behind: string } | { outcome: 'not_found' };

export type Replay =
  { outcome: 'replayed'; followed_by: number } | { outcome: 'parked'; cause: string } | Untouched;

export type Discard = { outcome: 'discarded'; followed_by: number } | Untouched;

/** What a service could not process. Nothing in it replays by itself, except a record whose schema has become known. */
export abstract class DeadLetters {
  abstract count(): Promise<number>;
  /** Oldest first. */
  abstract list(afterId: string | null, limit: number): Promise<DeadLetter[]>;
  abstract inspect(id: string): Promise<InspectedDeadLetter | null>;
  abstract replay(id: string, work: UnitOfWork): Promise<Replay>;
  /** `why` goes into the history of its discrepancy. */
  abstract discard(id: string, why: string, work: UnitOfWork): Promise<Discard>;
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
