import type { Instant } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { keyOf, type Place } from '../ledger/balance';
import { StoreTable } from '../store-table';

export interface Rule {
  item: string;
  /** Without it, every location. */
  location?: string;
  safety_stock?: number;
  adjustment?: number;
}

export interface Terms {
  safety_stock: number;
  rules: Rule[];
  /** Whether an item that Salla does not count can be reserved. */
  unlimited: 'sell' | 'refuse';
  /** A count is held for review if it changes a balance by more than this many units, and this many times over. */
  review_units: number;
  review_factor: number;
}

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

export const ruleKey = ({ item, location = '' }: Rule): string => keyOf({ item, location });

/** One version of how a store turns its stock into what it may sell. A version never changes. */
export class Policy {
  static readonly DEFAULT = new Policy(0, null, {
    safety_stock: 0,
    rules: [],
    unlimited: 'sell',
    review_units: 200,
    review_factor: 10,
  });

  private readonly rules: Map<string, Rule>;

  constructor(
    readonly version: number,
    readonly created_at: Instant | null,
    readonly terms: Terms,
  ) {
    this.rules = new Map(terms.rules.map((rule) => [ruleKey(rule), rule]));
  }

  marginsOf({ item, location }: Place): { safety_stock: number; adjustment: number } {
    const [here, anywhere] = [this.rules.get(ruleKey({ item, location })), this.rules.get(ruleKey({ item }))];
    return {
      safety_stock: here?.safety_stock ?? anywhere?.safety_stock ?? this.terms.safety_stock,
      adjustment: here?.adjustment ?? anywhere?.adjustment ?? 0,
    };
  }
}

export async function readPolicy(
  manager: EntityManager,
  storeId: string,
  version: number,
): Promise<Policy | null> {
  if (version === 0) return Policy.DEFAULT;
  const [row] = await POLICIES.select(manager, storeId, 'AND version = $2', version);
  return row ? new Policy(row.version, row.created_at, row.terms) : null;
}
