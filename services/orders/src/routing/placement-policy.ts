import { Policy } from '../order/policy.store';

export const SEQUENCES = ['reserve_then_authorize', 'authorize_then_reserve', 'both_at_once'] as const;

/** The terms that are copied to an order when it is placed. Later changes of the policy do not affect it. */
export interface Rules {
  sequence: (typeof SEQUENCES)[number] | 'from_hold';
  capture_on: 'confirmation' | 'shipping';
  hold_seconds: number;
  max_age_seconds: number;
  transfer_seconds: number;
  retry_seconds: number;
  past_cap: 'refuse' | 'hold';
}

export interface PlacementPolicy extends Rules {
  provider: string;
  tax_percent: string;
  priority: string[];
  excluded: string[];
  max_waiting: number;
  silence_seconds: number;
  drain_per_second: number;
}

export const PLACEMENT_POLICY = new Policy<PlacementPolicy>('placement', {
  sequence: 'reserve_then_authorize',
  capture_on: 'confirmation',
  hold_seconds: 900,
  max_age_seconds: 900,
  transfer_seconds: 3 * 86_400,
  retry_seconds: 5,
  past_cap: 'refuse',
  provider: 'default',
  tax_percent: '15.00',
  priority: [],
  excluded: [],
  max_waiting: 1_000,
  silence_seconds: 10,
  drain_per_second: 20,
});
