import { type FieldError, MAX_FIELD_ERRORS, Problem } from '@sanad/http';
import type { Cause } from '@sanad/messaging';
import { DOUBTS } from '../custody/assess-observations';
import type { Offer } from '../custody/custody';
import {
  BY_API,
  byId,
  byWaybill,
  type ObservationSource,
  type RawPayload,
  rawPayload,
  toObservation,
} from '../model/observation';
import type { Parcel, Scan } from './observation-requests';

export const payloadOf = (given: object): RawPayload => rawPayload(Buffer.from(JSON.stringify(given)));

export function subjectOf({ shipment_id, waybill }: Parcel): string | null {
  if (shipment_id === undefined) return byWaybill(waybill ?? '');
  return waybill === undefined ? byId(shipment_id) : null;
}

export interface Submitted {
  scan: Scan;
  payload: RawPayload;
  /** Where the request has its parcel, and its time. */
  fields: { parcel: string; time: string };
}

/**
 * All of a request or none. Its caller can fix a time that is unreadable or has no zone, and is told to. Nobody can
 * fix one that daylight saving leaves in doubt, so that is kept for review.
 */
export function toOffers(
  by: Pick<ObservationSource, 'source' | 'carrier' | 'actor'>,
  submitted: Submitted[],
  cause: Cause,
): Offer[] {
  const origin = { ...by, received_at: new Date().toISOString(), verification: BY_API };
  const errors = new Map<string, FieldError>();
  const refuse = (field: string, why: string): unknown =>
    errors.set(field, { field, message: `${field} ${why}` });
  const offers = submitted.map(({ scan, payload, fields }) => {
    const { type, occurred_at: time, time_as_sent, timezone = null, source_event_id: event_id = null } = scan;
    const subject = subjectOf(scan);
    const observation = toObservation(
      origin,
      { subject: subject ?? '', type, time, time_as_sent, timezone, event_id },
      payload,
    );
    if (subject === null) refuse(fields.parcel, 'must have either a shipment_id or a waybill');
    if (observation.doubt === 'unreadable')
      refuse(
        fields.time,
        `is ${JSON.stringify(time)}, which ${DOUBTS.unreadable}. Write one such as 2026-01-31T14:08:00+03:00`,
      );
    if (observation.doubt === 'no_zone')
      refuse(fields.time, `is ${JSON.stringify(time)}, which has no offset. Give it one, or give timezone`);
    return { observation, payload, cause };
  });
  if (errors.size > 0) throw Problem.invalid(...[...errors.values()].slice(0, MAX_FIELD_ERRORS));
  return offers;
}
