import type { ShippingExtract, StockExtract } from '@sanad/extracts';
import { hash } from 'node:crypto';
import { type Row, SELF, type Verdict } from '../discrepancies/discrepancy';
import { compareDeadlines, DEADLINE_KINDS } from './compare-deadlines';
import { compareShipping, SHIPPING_KINDS } from './compare-shipping';
import { compareStock, STOCK_KINDS } from './compare-stock';
import type { Difference, Look } from './difference';

/** All that is known of one order at one look. A source that could not be reached is undefined. */
export interface Case extends Look {
  storeId: string;
  stock: StockExtract | undefined;
  shipping: ShippingExtract | undefined;
  /** Its discrepancies that are not closed, whoever found them. */
  standing: Row[];
  /** The differences of an earlier look, if every message that was under way then has been handled since. */
  outlasted: string[];
}

export interface Judgement {
  verdicts: Verdict[];
  /** The differences that may be only in flight. */
  suspects: string[];
  /** The next deadline. */
  dueAt: string | null;
}

/** The same only if neither side has moved, so that one which comes and goes is never taken for one that stays. */
function fingerprintOf({ kind, subject, detail }: Difference, { order, stock, shipping }: Case): string {
  const versions = [order, stock?.claim, ...(stock?.reservations ?? []), ...(shipping?.shipments ?? [])].map(
    (one) => one?.version ?? 0,
  );
  return hash('md5', JSON.stringify([kind, subject, detail, versions.sort()]), 'base64');
}

type Named = Pick<Row, 'kind' | 'subject'>;

export const isSame = (a: Named, b: Named): boolean => a.kind === b.kind && a.subject === b.subject;

export function judgeOrder(its: Case): Judgement {
  const { storeId: store_id, order, stock, shipping, standing, outlasted, now } = its;
  // A parked message is the one cause of whatever it has left undone. The order is compared again when it goes.
  if (standing.some(({ kind, state }) => kind === 'dead_letter' && state === 'open'))
    return { verdicts: [], suspects: [], dueAt: null };

  const isDue = ({ dueAt = now }: Difference): boolean => dueAt <= now;
  const apart = [
    ...(stock ? compareStock(its, stock) : []),
    ...(shipping ? compareShipping(its, shipping) : []),
  ];
  const checked = [...DEADLINE_KINDS, ...(stock ? STOCK_KINDS : []), ...(shipping ? SHIPPING_KINDS : [])];
  const own = standing.filter(({ owner, kind }) => owner === SELF && checked.includes(kind));
  const explaining = [...apart.filter(isDue), ...standing.filter((row) => !own.includes(row))];
  const all = [...apart, ...compareDeadlines(its, new Set(explaining.map(({ kind }) => kind)))];
  const differences = all.filter(isDue);

  const isSure = (difference: Difference): boolean =>
    own.some((row) => isSame(row, difference)) || outlasted.includes(fingerprintOf(difference, its));
  const raised = differences
    .filter(isSure)
    .map(({ kind, subject, severity, detail, sides, ref = null }): Verdict => ({
      store_id,
      order_id: order.order_id,
      owner: SELF,
      stands: true,
      kind,
      subject,
      severity,
      detail,
      sides,
      ref,
    }));
  const suspects = differences
    .filter((difference) => !isSure(difference))
    .map((difference) => fingerprintOf(difference, its));
  // What is in flight can hide another difference for a moment, so nothing closes beside a suspect.
  const cleared =
    suspects.length > 0
      ? []
      : own.filter((row) => !differences.some((difference) => isSame(row, difference)));
  return {
    verdicts: [...raised, ...cleared.map((row) => ({ ...row, stands: false }))],
    suspects,
    dueAt: all.flatMap((difference) => (isDue(difference) ? [] : (difference.dueAt ?? []))).sort()[0] ?? null,
  };
}
