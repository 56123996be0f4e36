import type { Location } from '@sanad/contracts';
import { Policy } from '../order/policy.store';
import { type Bar, REQUIREMENTS, type RoutingPolicy, whyBarred } from './rank-locations';

export interface RelocationPolicy extends RoutingPolicy {
  /** How many times a relocation that is clearly unmoved is retried without a person. */
  retries: number;
  max_snapshot_age_seconds: number;
  /** By how many units a baseline may be off without an explanation. */
  tolerated_units: number;
}

export const DEFAULT_POLICY: RelocationPolicy = {
  requires: [...REQUIREMENTS],
  excluded: [],
  priority: [],
  retries: 0,
  max_snapshot_age_seconds: 3_600,
  tolerated_units: 0,
};

export const RELOCATION_POLICY = new Policy('relocation', DEFAULT_POLICY);

/** Salla relocates only between its own active branches. */
export function whyNoSource(branch: Location | undefined): Bar | null {
  if (!branch || branch.outside_salla) return 'outside_salla';
  return branch.active ? null : 'inactive';
}

export const whyNoDestination = (
  branch: Location | undefined,
  method: string | null,
  policy: RoutingPolicy,
): Bar | null => (!branch || branch.outside_salla ? 'outside_salla' : whyBarred(branch, method, policy));
