import type { Instant } from '@sanad/contracts';
import { keyOf, type Place } from './balance';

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
