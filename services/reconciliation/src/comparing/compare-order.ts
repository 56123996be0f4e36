import type { ShippingExtract, StockExtract } from '@sanad/extracts';
import { hash } from 'node:crypto';
import { type DiscrepancyRow, type FindingReport, SELF } from '../discrepancies/discrepancy';
import { compareDeadlines, DEADLINE_KINDS } from './compare-deadlines';
import { compareShipping, SHIPPING_KINDS } from './compare-shipping';
import { compareStock, STOCK_KINDS } from './compare-stock';
import type { Difference, OrderSnapshot } from './difference';

/** All that is known of one order in one comparison. A source that could not be reached is undefined. */
export interface ComparisonInput extends OrderSnapshot {
  storeId: string;
  stock: StockExtract | undefined;
  shipping: ShippingExtract | undefined;
  /** Its discrepancies that are not closed, whoever found them. */
  unclosed: DiscrepancyRow[];
  /** The differences of an earlier comparison, once every message that was in flight then has been handled. */
  confirmed: string[];
}

export interface Comparison {
  reports: FindingReport[];
  /** The differences that may be only in flight. */
  suspects: string[];
  /** The next deadline. */
  dueAt: string | null;
}

/** It includes both sides' versions, so that a difference which comes and goes is never taken for a lasting one. */
function fingerprintOf(
  { kind, subject, detail }: Difference,
  { order, stock, shipping }: ComparisonInput,
): string {
  const versions = [order, stock?.claim, ...(stock?.reservations ?? []), ...(shipping?.shipments ?? [])].map(
    (record) => record?.version ?? 0,
  );
  return hash('md5', JSON.stringify([kind, subject, detail, versions.sort()]), 'base64');
}

type Named = Pick<DiscrepancyRow, 'kind' | 'subject'>;

export const isSame = (a: Named, b: Named): boolean => a.kind === b.kind && a.subject === b.subject;

export function compareOrder(input: ComparisonInput): Comparison {
  const { storeId: store_id, order, stock, shipping, unclosed, confirmed, now } = input;
  // A parked message is the one cause of whatever it has left undone. The order is compared again when it goes.
  if (unclosed.some(({ kind, state }) => kind === 'dead_letter' && state === 'open'))
    return { reports: [], suspects: [], dueAt: null };

  const { order_id } = order;
  const isDue = ({ dueAt = now }: Difference): boolean => dueAt <= now;
  const mismatches = [
    ...(stock ? compareStock(input, stock) : []),
    ...(shipping ? compareShipping(input, shipping) : []),
  ];
  const checked = [...DEADLINE_KINDS, ...(stock ? STOCK_KINDS : []), ...(shipping ? SHIPPING_KINDS : [])];
  const own = unclosed.filter(({ owner, kind }) => owner === SELF && checked.includes(kind));
  const explaining = [...mismatches.filter(isDue), ...unclosed.filter((row) => !own.includes(row))];
  const all = [...mismatches, ...compareDeadlines(input, new Set(explaining.map(({ kind }) => kind)))];
  const differences = all.filter(isDue);

  const isConfirmed = (difference: Difference): boolean =>
    own.some((row) => isSame(row, difference)) || confirmed.includes(fingerprintOf(difference, input));
  const raised = differences.filter(isConfirmed).map(({ ref = null, ...finding }): FindingReport => ({
    ...finding,
    ref,
    store_id,
    order_id,
    owner: SELF,
    isOpen: true,
  }));
  const suspects = differences
    .filter((difference) => !isConfirmed(difference))
    .map((difference) => fingerprintOf(difference, input));
  // What is in flight can hide another difference for a moment, so nothing closes beside a suspect.
  const cleared =
    suspects.length > 0
      ? []
      : own.filter((row) => !differences.some((difference) => isSame(row, difference)));
  return {
    reports: [...raised, ...cleared.map((row) => ({ ...row, isOpen: false }))],
    suspects,
    dueAt: all.flatMap((difference) => (isDue(difference) ? [] : (difference.dueAt ?? []))).sort()[0] ?? null,
  };
}
