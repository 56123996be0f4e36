import { formatMoney, sumOf } from '@sanad/money';
import type { Entry } from './entry';
import type { Journal } from './journal';
import { isUnderWay, type Operation } from './operation';

/** What a journal adds up to, in the order's currency. */
export interface JournalTotals {
  /** The entries that stand and move money. */
  counted: Entry[];
  /** Why each of the others moves none. */
  setAside: Map<Entry, string>;
  /** Neither captured nor voided. */
  authorizations: Entry[];
  captured: number;
  refunded: number;
  remitted: number;
  /** The refunds that have been asked for, and may yet be paid. */
  refunding: Operation[];
  /** Refunds that Salla has reported without their amount. */
  unquantified: Entry[];
  refundable: number;
}

export const sumAmounts = (entries: { minor: number | null }[]): number =>
  sumOf(entries.map(({ minor }) => minor));

export const ofKind = (entries: Entry[], kind: Entry['kind']): Entry[] =>
  entries.filter((entry) => entry.kind === kind);

/** A capture at the door, as a delivery proves it or as somebody has recorded it. */
export const isCash = ({ kind, source, method }: Entry): boolean =>
  kind === 'capture' && (source === 'delivery' || (source === 'outside' && method === 'cod'));

export function journalTotals({ standing: current, operations }: Journal, currency: string): JournalTotals {
  const setAside = new Map<Entry, string>();
  for (const entry of current) {
    const fault =
      entry.currency === currency
        ? entry.dispute
        : `It is in ${entry.currency}, and the order is in ${currency}`;
    if (fault) setAside.set(entry, fault);
  }
  const captured = sumAmounts(ofKind(current, 'capture').filter((entry) => !setAside.has(entry)));
  // One such refund cannot be true. Several that only exceed the captures together may each be, and are all counted.
  for (const entry of ofKind(current, 'refund'))
    if (!setAside.has(entry) && (entry.minor ?? 0) > captured)
      setAside.set(entry, `It is more than the ${formatMoney(captured, currency)} that was captured`);

  const counted = current.filter((entry) => !setAside.has(entry));
  const spent = new Set(
    [...ofKind(counted, 'capture'), ...ofKind(counted, 'void')].map(({ concerns }) => concerns),
  );
  const refunds = ofKind(counted, 'refund');
  const refunding = operations.filter((operation) => operation.kind === 'refund' && isUnderWay(operation));
  const unquantified = refunds.filter(({ minor }) => minor === null);
  const isInDoubt = unquantified.length + ofKind([...setAside.keys()], 'refund').length > 0;
  return {
    counted,
    setAside,
    authorizations: ofKind(counted, 'authorization').filter(({ reference }) => !spent.has(reference)),
    captured,
    refunded: sumAmounts(refunds),
    remitted: sumAmounts(ofKind(counted, 'remittance')),
    refunding,
    unquantified,
    refundable: isInDoubt ? 0 : Math.max(0, captured - sumAmounts([...refunds, ...refunding])),
  };
}

/** What can still be refunded of the payment with this reference, as far as Sanad knows. */
export function refundableOf({ counted, refunding }: JournalTotals, capture: Entry): number {
  const refunds = [...ofKind(counted, 'refund'), ...refunding];
  return (capture.minor ?? 0) - sumAmounts(refunds.filter(({ concerns }) => concerns === capture.reference));
}
