import { SOURCES } from '@sanad/access';
import { waybillKey } from '@sanad/carriers';
import type { Instant } from '@sanad/contracts';
import { readDeclaredTime, type TimeDoubt } from '@sanad/time';
import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';

/** An observation, and what the rules and the reviews make of it. */
export interface AssessedObservation {
  observation: StoredObservation;
  /** Null for a code that is not known. */
  type: ObservationType | null;
  state: 'accepted' | 'quarantined' | 'ignored' | 'rejected';
  reason: string | null;
  /** Lower is believed first. An upheld one is below zero, and the last to be upheld is lowest. */
  rank: number;
}

export type TimedObservation = AssessedObservation & { observation: { occurred_at: Instant } };

export { SOURCES };
export type Source = (typeof SOURCES)[number];

/** `other` is a status that is known to say nothing of custody, such as a label or a planned pickup. */
export const TYPES = [
  'ready',
  'picked_up',
  'in_transit',
  'out_for_delivery',
  'delivered',
  'exception',
  'returning',
  'other',
] as const;
export type ObservationType = (typeof TYPES)[number];

/** The `verification` of what came by the API. */
export const BY_API = 'api_key';

/** The `verification` of what the orders service passed on from a warehouse. */
export const BY_COMMAND = 'command';

/** What one source said about one parcel. It never changes. */
export interface Observation {
  id: string;
  /** `id:` and a shipment's id, or `waybill:` and a waybill. */
  subject: string;
  /** Of its source and event id. */
  event_key: string;
  /** Of what it says. */
  digest: string;
  source: Source;
  /** The registered carrier that it came from. */
  carrier: string | null;
  source_event_id: string;
  /** One of `TYPES`, or the carrier's own code. */
  type: string;
  time_as_sent: string;
  timezone: string | null;
  occurred_at: Instant | null;
  doubt: TimeDoubt | null;
  received_at: Instant;
  payload_hash: string;
  verification: string;
  actor: string | null;
  correction: { reason: string; previous: Instant | null } | null;
}

/** Enough of an observation to set beside another. */
export type ObservationSummary = Pick<
  Observation,
  'id' | 'source' | 'carrier' | 'source_event_id' | 'subject' | 'type' | 'occurred_at'
>;

/** With another that has its event id and other content, if there is one. */
export type StoredObservation = Observation & {
  twin: (ObservationSummary & Pick<Observation, 'digest'>) | null;
};

export interface Review {
  observation_id: string;
  verdict: 'uphold' | 'reject';
  actor: string;
  reason: string;
  /** The shipment's time of that type before the review. */
  previous: Instant | null;
  reviewed_at: Instant;
}

/** What a source gave for one event. */
export interface Statement {
  subject: string;
  type: string;
  time: string;
  /** If `time` was respelt on its way here. */
  time_as_sent?: string;
  timezone: string | null;
  event_id: string | null;
}

export type ObservationSource = Pick<
  Observation,
  'source' | 'carrier' | 'received_at' | 'verification' | 'actor'
>;

/** The bytes that one or more observations came in. */
export interface RawPayload {
  hash: string;
  bytes: Buffer;
}

export const rawPayload = (bytes: Buffer): RawPayload => ({ hash: hash('sha256', bytes), bytes });

export const byId = (shipmentId: string): string => `id:${shipmentId}`;

export function byWaybill(waybill: string): string | null {
  const key = waybillKey(waybill);
  return key === '' ? null : `waybill:${key}`;
}

const fingerprintOf = (parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);

export function toObservation(
  origin: ObservationSource,
  statement: Statement,
  payload: RawPayload,
): Observation {
  const { subject, type, time, time_as_sent = time, timezone, event_id } = statement;
  const { instant, doubt } = readDeclaredTime(time, timezone);
  // Not of the payload: a carrier sends a parcel's whole history again with each new scan.
  const digest = fingerprintOf([subject, type.toUpperCase(), instant ?? [time, timezone]]);
  const source_event_id = event_id ?? `fingerprint:${digest}`;
  return {
    id: uuidv7(),
    subject,
    event_key: fingerprintOf([origin.source, origin.carrier, source_event_id]),
    digest,
    ...origin,
    source_event_id,
    type,
    time_as_sent,
    timezone,
    occurred_at: instant,
    doubt,
    payload_hash: payload.hash,
    correction: null,
  };
}
