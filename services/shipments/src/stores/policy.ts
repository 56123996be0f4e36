import { RIYADH } from '@sanad/time';
import { type Source, SOURCES } from '../custody/observation';

export const TIME_FORMATS = ['YYYY-MM-DD HH:mm:ss', 'YYYY-MM-DDTHH:mm:ssZ'] as const;

export interface ShippingPolicy {
  /** Most trusted first. */
  trust: Source[];
  /** Witnesses who are further apart than this are in conflict. */
  tolerance_seconds: number;
  /** How far a witness's clock may be from Sanad's or Salla's. */
  skew_seconds: number;
  /** How long a parcel that is ready may wait for its carrier. */
  pickup_limit_seconds: number;
  /** Salla documents neither the format nor the zone of its actual times. */
  salla_time_format: (typeof TIME_FORMATS)[number];
  salla_timezone: string;
}

export const DEFAULT_POLICY: ShippingPolicy = {
  trust: [...SOURCES],
  tolerance_seconds: 900,
  skew_seconds: 300,
  pickup_limit_seconds: 172_800,
  salla_time_format: 'YYYY-MM-DD HH:mm:ss',
  salla_timezone: RIYADH,
};
