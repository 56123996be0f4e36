import { Policy } from '../../order/policy.store';

export interface FulfillmentPolicy {
  /** An order that is paid at the door waits until a person or the store has confirmed it. */
  confirm_cod: boolean;
  short_pick: 'reallocate' | 'hold';
  silence_seconds: number;
  max_waiting: number;
  max_age_seconds: number;
  drain_per_second: number;
  max_unlabelled: number;
  label_seconds: number;
}

export const FULFILLMENT_POLICY = new Policy<FulfillmentPolicy>('fulfillment', {
  confirm_cod: false,
  short_pick: 'reallocate',
  silence_seconds: 900,
  max_waiting: 1_000,
  max_age_seconds: 86_400,
  drain_per_second: 20,
  max_unlabelled: 200,
  label_seconds: 4 * 3_600,
});
