import { inWords } from '@sanad/money';
import type { Findings } from '../findings';
import type { Account } from './account';
import { isDisowned } from './operation';
import type { Tally } from './tally';

/** A provider that has ignored this many queries is not merely slow. */
const QUERIES_BEFORE_FINDING = 3;

/** Findings about what Sanad has asked a provider or Salla to do. */
export function operationFindings({ operations }: Account, { counted }: Tally): Findings {
  const findings: Findings = {};
  for (const operation of operations) {
    const { id, kind, minor, currency, state, via, provider, queries, sent_at, ended_at, check } = operation;
    const source = provider ?? via;
    const amount = inWords(minor, currency);
    if (isDisowned(operation) && counted.some((entry) => entry.id === id))
      findings.provider_differs ??= {
        severity: 'serious',
        detail: `The journal has the ${kind} ${id} of ${amount}, and ${source} says that it never took effect`,
        ref: id,
        sides: [
          { source: 'journal', value: `${kind} ${amount}`, at: ended_at },
          { source, value: check?.said ?? '', at: check?.at },
        ],
      };
    if (state === 'unknown' && (via === 'salla' || queries >= QUERIES_BEFORE_FINDING))
      findings.payment_outcome_unknown ??= {
        severity: 'serious',
        detail: `Nobody knows whether the ${kind} ${id} of ${amount} took effect`,
        ref: id,
        sides: [
          { source: 'orders', value: `asked to ${kind} ${amount}`, at: sent_at },
          { source, value: 'no clear answer' },
        ],
      };
  }
  return findings;
}
