import type { Instant } from '@sanad/contracts';
import { type StoreScope, StoreTable } from '../common/table.store';
import { Policy, type Terms } from './policy';

export interface PolicyRow {
  version: number;
  terms: Terms;
  created_at: Instant | null;
}

export const POLICIES = new StoreTable<PolicyRow>('policies', ['version'], {
  version: 'int',
  terms: 'json',
  created_at: 'timestamptz',
});

export async function readPolicy(scope: StoreScope, version: number): Promise<Policy | null> {
  if (version === 0) return Policy.DEFAULT;
  const row = await POLICIES.get(scope, 'version', version);
  return row ? new Policy(row.version, row.created_at, row.terms) : null;
}
