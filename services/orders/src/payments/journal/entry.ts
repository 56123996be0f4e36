import type { Instant, JournalEntry, JournalKind, RefundShares } from '@sanad/contracts';
import { toMoney } from '@sanad/money';

export type Shares = Record<keyof RefundShares, number>;

export type LineShares = Shares & {
  id: string;
  quantity: number;
  minor: number;
  /** In a refund: the units that the line had then. An earlier release's refunds lack it. */
  ordered?: number;
};

/** What a refund is made of. It names lines only if it was asked for by line. */
export interface Breakdown {
  shares: Shares;
  lines: LineShares[];
}

/** Sanad infers the first four from other facts, and takes them back if those change. */
export type Source =
  | 'salla_order'
  | 'salla_transaction'
  | 'salla_refund'
  | 'delivery'
  | 'salla'
  | 'salla_dashboard'
  | 'provider'
  | 'outside'
  | 'statement'
  | 'sanad';

export interface Entry {
  id: string;
  kind: Exclude<JournalKind, 'unknown'>;
  /** What it records, so that a repeat finds it. */
  key: string;
  minor: number | null;
  currency: string;
  source: Source;
  occurred_at: Instant;
  recorded_at: Instant;
  actor: string;
  method?: string | null;
  provider?: string;
  reference?: string | null;
  concerns?: string | null;
  reason?: string | null;
  expires_at?: Instant | null;
  /** How it differs from what Sanad asked for. It then moves no money. */
  dispute?: string | null;
  breakdown?: Breakdown | null;
  /** For a Salla transaction: whether Salla can refund its method, if it says. */
  is_refundable?: boolean;
  /** For cash collected at the door: the order's total then. */
  order_total?: number;
  /** The entry that a person reversed, and that this books again. */
  restores?: string;
}

export const isInferred = ({ source }: Entry): boolean =>
  ['salla_order', 'salla_transaction', 'salla_refund', 'delivery'].includes(source);

function showShares(shares: Shares, currency: string): RefundShares {
  const money = (part: keyof Shares) => toMoney({ minor: shares[part], currency });
  return {
    goods: money('goods'),
    discount: money('discount'),
    shipping: money('shipping'),
    fees: money('fees'),
    tax: money('tax'),
    overpayment: money('overpayment'),
  };
}

export function showBreakdown(
  breakdown: Breakdown | null | undefined,
  currency: string,
): Pick<JournalEntry, 'shares' | 'lines'> {
  return {
    shares: breakdown ? showShares(breakdown.shares, currency) : null,
    lines: (breakdown?.lines ?? []).map(({ id, quantity, minor }) => ({
      id,
      quantity,
      amount: toMoney({ minor, currency }),
    })),
  };
}

export function showEntry(entry: Entry, setAside: string | undefined): JournalEntry {
  const { id, kind, minor, currency, source, occurred_at, actor } = entry;
  const { method = null, reference = null, concerns = null, reason = null } = entry;
  return {
    id,
    kind,
    amount: minor === null ? null : toMoney({ minor, currency }),
    method,
    source,
    reference,
    concerns,
    occurred_at,
    actor,
    reason,
    set_aside: setAside ?? null,
    ...showBreakdown(entry.breakdown, currency),
  };
}
