import type { Hook } from '@sanad/carriers';
import type { Shipment } from '@sanad/contracts';
import { withWesternDigits } from '@sanad/time';
import { BY_API, BY_COMMAND, type Observation, type ObservationType, TYPES } from './observation';

/** Dotted paths. A scan is any object in a payload that has `code`. */
export interface FieldPaths {
  /** Only objects under a key of this name are scans. */
  scans?: string;
  /** In the scan, or else in the nearest object around it. The rest are in the scan itself. */
  waybill: string;
  code: string;
  /** If the day and the time of day are apart. */
  date?: string;
  time: string;
  zone?: string;
  event_id?: string;
}

/** All that Sanad knows of a carrier. */
export interface CarrierTerms extends Pick<Hook, 'check' | 'header'> {
  preset: string | null;
  /** Salla's ids or names for it. */
  known_as: string[];
  /** Of a time that gives none itself. */
  timezone: string | null;
  /** Null for one that only sends reports. */
  fields: FieldPaths | null;
  /** By code, in upper case. */
  codes: Record<string, ObservationType>;
}

export const codeKey = (code: string): string => code.trim().toUpperCase();

/**
 * By the carrier's mapping as it is now, so that fixing the mapping fixes the past. Null if it is not known. Only a
 * caller of the API may use Sanad's own words: a carrier's "picked up" can be by the customer.
 */
export function typeOf(
  { type: code, verification }: Pick<Observation, 'type' | 'verification'>,
  carrier: CarrierTerms | undefined,
): ObservationType | null {
  const key = codeKey(code);
  if (carrier && Object.hasOwn(carrier.codes, key)) return carrier.codes[key] ?? null;
  return (
    ([BY_API, BY_COMMAND].includes(verification) && TYPES.find((type) => type === code.toLowerCase())) || null
  );
}

const wordsOf = (name: string): string =>
  ` ${withWesternDigits(name)
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()} `;

/** A name matches as whole words, so "DHL" carries for "DHL Express". */
export const carries = (
  { known_as }: CarrierTerms,
  { carrier_id, carrier_name }: Pick<Shipment, 'carrier_id' | 'carrier_name'>,
): boolean =>
  known_as.some(
    (name) => name === carrier_id || (carrier_name !== null && wordsOf(carrier_name).includes(wordsOf(name))),
  );
