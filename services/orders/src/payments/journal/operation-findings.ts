import type { DiscrepancyKind } from '@sanad/messaging';
import { formatMoney } from '@sanad/money';
import type { Finding, Findings } from '../../order/findings';
import type { Journal } from './journal';
import type { JournalTotals } from './journal-totals';
import { isDeniedByProvider, type Operation } from './operation';

/** A provider that has ignored this many queries is not merely slow. */
const QUERIES_BEFORE_FINDING = 3;

export const isUnresolved = ({ state, via, queries }: Operation): boolean =>
  state === 'unknown' && (via === 'salla' || queries >= QUERIES_BEFORE_FINDING);

export function unknownOutcome({ id, kind, minor, currency, via, provider, sent_at }: Operation): Finding {
  const amount = formatMoney(minor, currency);
  return {
    severity: 'serious',
    detail: `Nobody knows whether the ${kind} ${id} of ${amount} took effect`,
    ref: id,
    sides: [
      { source: 'orders', value: `asked to ${kind} ${amount}`, at: sent_at },
      { source: provider ?? via, value: 'no clear answer' },
    ],
  };
}

/** Findings about what Sanad has asked a provider or Salla to do. */
export function operationFindings({ operations }: Journal, { counted }: JournalTotals): Findings {
  const findings: Findings = {};
  const raise = (kind: DiscrepancyKind, finding: Finding): void => {
    findings[kind] ??= finding;
  };
  for (const operation of operations) {
    const { id, kind, minor, currency, via, provider, ended_at, check } = operation;
    const source = provider ?? via;
    const amount = formatMoney(minor, currency);
    if (isDeniedByProvider(operation) && counted.some((entry) => entry.id === id))
      raise('provider_differs', {
        severity: 'serious',
        detail: `The journal has the ${kind} ${id} of ${amount}, and ${source} says that it never took effect`,
        ref: id,
        sides: [
          { source: 'journal', value: `${kind} ${amount}`, at: ended_at },
          { source, value: check?.said ?? '', at: check?.at },
        ],
      });
    // Placement reports on authorizations, since only it knows whether the order has a provider at all.
    if (kind !== 'authorize' && isUnresolved(operation))
      raise('payment_outcome_unknown', unknownOutcome(operation));
  }
  return findings;
}
