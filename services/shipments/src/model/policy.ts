import { RIYADH } from '@sanad/time';
import { type Source, SOURCES } from './observation';

export const TIME_FORMATS = ['YYYY-MM-DD HH:mm:ss', 'YYYY-MM-DDTHH:mm:ssZ'] as const;

export interface ShippingPolicy {
  /** Most trusted first. */
  trust: Source[];
  /** Sources that are further apart than this are in conflict. */
  tolerance_seconds: number;
  /** How far a source's clock may be from Sanad's or Salla's. */
  skew_seconds: number;
  /** How long a parcel that is ready may wait for its carrier. */
  pickup_limit_seconds: number;
  /** Salla documents neither the format nor the zone of its actual times. */
  salla_time_format: (typeof TIME_FORMATS)[number];
  salla_timezone: string;
  /** Salla's id of the courier for part of an order or a reship. Null takes that of the order's other shipments. */
  courier_id: string | null;
  /** The store knows that its carrier collects the sum that such a parcel's label is sent. */
  cod_per_parcel: boolean;
  /** How fast the label requests that waited out a failure go. */
  label_drain_per_minute: number;
}

export const DEFAULT_POLICY: ShippingPolicy = {
  trust: [...SOURCES],
  tolerance_seconds: 900,
  skew_seconds: 300,
  pickup_limit_seconds: 172_800,
  salla_time_format: 'YYYY-MM-DD HH:mm:ss',
  salla_timezone: RIYADH,
  courier_id: null,
  cod_per_parcel: false,
  label_drain_per_minute: 60,
};
