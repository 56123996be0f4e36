import { MAX_NESTING, parsePayload, type Payload, TooDeeplyNested, Untranslatable } from '@sanad/salla';
import type { CarrierTerms, FieldPaths } from '../model/carrier';
import { byWaybill, type Statement } from '../model/observation';

const MAX_SCANS = 5_000;
const MAX_TEXT = 200;

export interface Reading {
  statements: Statement[];
  /** Why some or all of it could not be read. It quotes nothing of the payload. */
  fault: string | null;
}

interface Scan {
  scan: Payload;
  /** The nearest waybill. */
  waybill: string | null;
}

function textAt(place: Payload, path: string | undefined): string | null {
  const text = path
    ?.split('.')
    .reduce((found, key) => found.at(key), place)
    .text();
  return text?.slice(0, MAX_TEXT).toWellFormed() ?? null;
}

function* scansIn(place: Payload, fields: FieldPaths, key: string, outer: string | null): Generator<Scan> {
  const waybill = textAt(place, fields.waybill) ?? outer;
  if ((fields.scans ?? key) === key && textAt(place, fields.code) !== null) yield { scan: place, waybill };
  else if (place.isList) for (const part of place.list()) yield* scansIn(part, fields, key, waybill);
  else for (const name of place.keys()) yield* scansIn(place.at(name), fields, name, waybill);
}

/** Turns the bytes of a carrier's webhook into what it says of each parcel. */
export function readCall(body: Buffer, { fields, timezone }: CarrierTerms): Reading {
  const unread = (fault: string): Reading => ({ statements: [], fault });
  if (!fields) return unread('The carrier has no field paths');
  let payload: Payload;
  try {
    payload = parsePayload(body);
  } catch (error) {
    if (error instanceof TooDeeplyNested) return unread(`The body nests deeper than ${MAX_NESTING} levels`);
    if (error instanceof Untranslatable) return unread(error.message);
    throw error;
  }
  const scans = [...scansIn(payload, fields, '', null)];
  if (scans.length === 0)
    return unread(`Nothing in it has ${[fields.scans, fields.code].filter(Boolean).join('.')}`);
  if (scans.length > MAX_SCANS) return unread(`It has over ${MAX_SCANS} scans`);

  const statements = scans.flatMap(({ scan, waybill }): Statement[] => {
    const subject = byWaybill(waybill ?? '');
    if (subject === null) return [];
    const [type, time, zone, event_id] = [fields.code, fields.time, fields.zone, fields.event_id].map(
      (path) => textAt(scan, path),
    );
    return [
      {
        subject,
        type: type ?? '',
        time: [textAt(scan, fields.date), time].filter(Boolean).join(' '),
        timezone: zone ?? timezone,
        event_id: event_id ?? null,
      },
    ];
  });
  const nameless = scans.length - statements.length;
  return {
    statements,
    fault: nameless > 0 ? `${nameless} of its ${scans.length} scans have no ${fields.waybill}` : null,
  };
}
