import type { Money } from '@sanad/contracts';
import { formatMoney, minorOf } from '@sanad/money';
import type { Findings } from '../../order/findings';
import type { Journal } from './journal';
import type { JournalTotals } from './journal-totals';

const side = (source: string, what: string, minor: number, currency: string) => ({
  source,
  value: `${what} ${formatMoney(minor, currency)}`,
});

/** Findings about the journal's entries and their sums. */
export function journalFindings(journal: Journal, money: JournalTotals, total: Money): Findings {
  const { setAside, captured, refunded, refunding, unquantified, counted } = money;
  const { currency } = total;
  const show = (minor: number): string => formatMoney(minor, currency);
  const findings: Findings = {};
  const [firstSetAside] = setAside;
  if (firstSetAside) {
    const [entry, why] = firstSetAside;
    const { id, kind, source, occurred_at } = entry;
    const amount = formatMoney(entry.minor ?? 0, entry.currency);
    findings.payment_set_aside = {
      severity: 'serious',
      detail: `The ${kind} ${id} of ${amount}, from ${source}, moves no money. ${why}`,
      ref: id,
      sides: [
        { source, value: `${kind} ${amount}`, at: occurred_at },
        side('journal', 'captured', captured, currency),
      ],
    };
  }
  const reversed = [...journal.contested.values()]
    .flat()
    .find((entry) => entry.minor !== null && entry.currency === currency);
  if (reversed) {
    const { id, kind, source } = reversed;
    const minor = reversed.minor ?? 0;
    findings.payment_reversed = {
      severity: 'serious',
      detail: `The ${kind} ${id} of ${show(minor)} was reversed by hand, and its source still reports it`,
      ref: id,
      sides: [
        side(source === 'delivery' ? 'carrier' : 'salla', kind, minor, currency),
        { source: 'journal', value: 'reversed' },
      ],
    };
  }
  if (refunded > captured)
    findings.over_refunded = {
      severity: 'serious',
      detail: `Refunds of ${show(refunded)} exceed the captures by ${show(refunded - captured)}`,
      sides: [
        side('journal', 'refunded', refunded, currency),
        side('journal', 'captured', captured, currency),
      ],
    };
  // Salla's own figures may run ahead of a total that it has yet to report.
  const excess = captured - refunded - minorOf(total);
  if (
    excess > 0 &&
    counted.some(({ kind, source }) => kind === 'capture' && (source === 'outside' || source === 'provider'))
  )
    findings.overpaid = {
      severity: 'warning',
      detail: `${show(excess)} more than the total has been paid`,
      sides: [
        side('journal', 'paid', captured - refunded, currency),
        side('orders', 'total', minorOf(total), currency),
      ],
    };
  const [unknown] = unquantified;
  if (unknown)
    findings.refund_amount_unknown = { severity: 'warning', detail: unknown.reason ?? '', ref: unknown.id };
  const toRecord = refunding.find(({ state }) => state === 'to_record');
  if (toRecord)
    findings.refund_to_record = {
      severity: 'serious',
      detail: `Sanad cannot send ${show(toRecord.minor)} of a refund. Pay it to the customer yourself, and record it`,
      ref: toRecord.id,
    };
  return findings;
}

export function remittanceFindings(remitted: number, collected: number, currency: string): Findings {
  if (remitted === 0 || remitted === collected) return {};
  return {
    [remitted < collected ? 'cod_short' : 'cod_over']: {
      severity: 'warning',
      detail: `The carrier collected ${formatMoney(collected, currency)}, and has remitted ${formatMoney(remitted, currency)}`,
      sides: [
        side('delivery', 'collected', collected, currency),
        side('carrier', 'remitted', remitted, currency),
      ],
    },
  };
}
