import type { Instant } from '@sanad/contracts';
import { formatMoney } from '@sanad/money';
import { DAY_MS } from '@sanad/time';
import type { Priced } from '../../../order/amounts/parts';
import type { Finding, Findings } from '../../../order/findings';
import { currencyOf } from '../../../payments/journal/amounts';
import type { Entry } from '../../../payments/journal/entry';
import type { Journal, NewEntry } from '../../../payments/journal/journal';
import { journalTotals, sumAmounts } from '../../../payments/journal/journal-totals';
import { isOpen } from '../../../payments/journal/operation';
import { shareAmount } from '../../../payments/journal/share-refund';
import { matchRefunds, type RefundMatches } from './match-refunds';
import { type ListedRefund, mayFollow, type RefundEvidence } from './refund-evidence';
import { paidTransactions, type SallaMoney } from './salla-money';

/** An estimated time is corrected only if it is further off than this. */
const DATE_TOLERANCE_MS = 3_600_000;

/** A refund that was paid by hand is marked in Salla at about the same time. */
const SAME_REFUND_WITHIN_MS = 3 * DAY_MS;

const UNKNOWN_AMOUNT =
  "Salla has made a refund, and has not said how much. Record what Salla's dashboard shows";

const sallaRefundsIn = ({ known, confirmed, dismissed, unbooked }: RefundMatches): number =>
  sumAmounts([...known, ...confirmed.keys(), ...dismissed, ...unbooked]);

/** Salla's figures for the refunds, where they cannot both be true. */
function conflictIn(
  evidence: RefundEvidence,
  matches: RefundMatches,
  captured: number,
  currency: string,
): [string, string] | null {
  const show = (minor: number): string => formatMoney(minor, currency);
  const [refunded, { disputedTotal, isDenied }] = [sallaRefundsIn(matches), evidence];
  const inferred = sumAmounts([...matches.confirmed.keys(), ...matches.unbooked]);
  if (inferred > 0 && refunded > captured) return [`refunded ${show(refunded)}`, `paid ${show(captured)}`];
  if (inferred > 0 && isDenied) return [`refunded ${show(inferred)}`, 'no transaction shows a refund'];
  return disputedTotal !== null && disputedTotal > refunded
    ? [`refunded ${show(disputedTotal)}`, `${show(sumAmounts(evidence.listed))} in the order's history`]
    : null;
}

/** Whether Salla shows a refund that no amount accounts for. */
function hasUnknownAmount(evidence: RefundEvidence, matches: RefundMatches): boolean {
  const { unreadable, listed, hasPartialRefund, inFull, notices, unlistedNotices, isDenied } = evidence;
  const { known, shown, confirmed, dismissed, unbooked } = matches;
  if (hasPartialRefund && sallaRefundsIn(matches) <= inFull) return true;
  const counted = known.length + confirmed.size + dismissed.length + unbooked.length;
  if (unreadable > 0 && counted < listed.length + unreadable) return true;
  if (isDenied || (inFull > 0 && !hasPartialRefund)) return false;
  const echoes = unlistedNotices.filter(({ seen_at, at }) =>
    known.some(({ sent_at }) => !sent_at || (seen_at >= sent_at && mayFollow(at ?? seen_at, sent_at))),
  );
  const echoed = Math.min(shown.length, notices.length - unlistedNotices.length);
  return unlistedNotices.length > Math.min(echoes.length, known.length - echoed);
}

/** If Sanad knew a transaction while it was paid, it saw the refund within a sweep of its being made. */
function estimatedTime({ entries }: Journal, reported: SallaMoney): Instant | undefined {
  const watched = paidTransactions(reported).filter(
    ({ id, status, seen_at }) =>
      status !== 'paid' &&
      entries.some(({ key, recorded_at }) => key === `transaction:${id}` && recorded_at < seen_at),
  );
  const { placed_at, placed_at_per_entry } = reported.fields;
  return (
    watched.at(-1)?.seen_at ??
    reported.facts.observations[0]?.stamp ??
    placed_at ??
    placed_at_per_entry ??
    undefined
  );
}

/** Books the refunds that were made in Salla without Sanad. Gives the findings, and whether an amount is in doubt. */
export function inferRefunds(
  journal: Journal,
  reported: SallaMoney,
  evidence: RefundEvidence,
  order: Priced,
): { findings: Findings; isInDoubt: boolean } {
  const [currency, method] = [currencyOf(order), reported.fields.payment_method];
  for (const entry of journal.standing)
    if (entry.source === 'salla_refund' && entry.currency !== currency) journal.replace(entry);
  const matches = matchRefunds(journal, evidence, method);
  const { confirmed, unconfirmed, known } = matches;
  noteShown(journal, matches);
  journal.contested.set('salla_refund', matches.dismissed);

  const { captured } = journalTotals(journal, currency);
  const conflict = conflictIn(evidence, matches, captured, currency);
  const isInDoubt =
    conflict !== null || (sallaRefundsIn(matches) < captured && hasUnknownAmount(evidence, matches));
  const unbooked = conflict ? [] : matches.unbooked;
  // A booked refund is taken back only on evidence. Until then its amount cannot be refunded again.
  const hasEvidence =
    evidence.listed.length + evidence.inFull > 0 ||
    evidence.isDenied ||
    known.some(({ via }) => via !== 'salla');
  const keepsUnconfirmed =
    unconfirmed.length > 0 && (isInDoubt || !hasEvidence) && sumAmounts(unbooked) < sumAmounts(unconfirmed);

  const { notices } = evidence;
  const timeOf = ({ at }: ListedRefund): Instant | null => at ?? notices.at(-1)?.at ?? null;
  const refund = { kind: 'refund', source: 'salla_refund', actor: 'salla', currency, method } as const;
  const post = (listed: ListedRefund): void => {
    const occurred_at = timeOf(listed);
    journal.post({
      ...refund,
      key: `refund${occurred_at ? '' : ':undated'}${order.tax ? '' : ':untaxed'}`,
      minor: listed.minor,
      occurred_at: occurred_at ?? estimatedTime(journal, reported),
      breakdown: shareAmount(order, journalTotals(journal, currency), listed.minor),
    });
  };
  /** One that was booked before its time or the order's tax was known is booked again once it is. */
  const isOutdated = ({ key, occurred_at }: Entry, listed: ListedRefund): boolean =>
    (key.includes(':untaxed') && order.tax !== null) ||
    (key.includes(':undated') &&
      Math.abs(Date.parse(timeOf(listed) ?? occurred_at) - Date.parse(occurred_at)) > DATE_TOLERANCE_MS);

  const outdated = [...confirmed].filter(([entry, listed]) => isOutdated(entry, listed));
  for (const entry of [...outdated.map(([old]) => old), ...(keepsUnconfirmed ? [] : unconfirmed)])
    journal.replace(entry);
  for (const listed of [...outdated.map(([, again]) => again), ...(keepsUnconfirmed ? [] : unbooked)])
    post(listed);

  const unknown: NewEntry = {
    ...refund,
    key: `unknown:${notices.length + evidence.unreadable}`,
    minor: null,
    occurred_at: notices.at(-1)?.at ?? estimatedTime(journal, reported),
    reason: conflict ? `Salla's figures disagree: ${conflict.join(', and ')}` : UNKNOWN_AMOUNT,
  };
  const stored = journal.standing.filter(({ source, minor }) => source === 'salla_refund' && minor === null);
  journal.reconcileEntries(stored, isInDoubt && !keepsUnconfirmed ? [unknown] : []);

  const findings: Findings = {};
  const doubtfulPair = doubtfulPairFinding(journal, evidence, matches);
  if (doubtfulPair) findings.payment_conflict = doubtfulPair;
  if (keepsUnconfirmed) findings.refund_unconfirmed = unconfirmedFinding(unconfirmed, currency);
  if (conflict && journalTotals(journal, currency).unquantified.length > 0)
    findings.refund_amount_unknown = {
      severity: 'serious',
      detail: unknown.reason ?? '',
      sides: conflict.map((value) => ({ source: 'salla', value })),
      ref: journalTotals(journal, currency).unquantified[0]?.id,
    };
  return { findings, isInDoubt };
}

function noteShown(journal: Journal, { shown }: RefundMatches): void {
  for (const refund of shown) {
    if (refund.state === 'to_record') {
      journal.amend(refund, { via: 'salla_dashboard' });
      journal.succeed(refund);
    } else if (isOpen(refund) && !refund.shown_at) journal.amend(refund, { shown_at: journal.now });
  }
}

/** Equal refunds, one in Salla and one paid by hand, count as one. If they are days apart, they may be two. */
function doubtfulPairFinding(
  { standing: current }: Journal,
  { listed, notices }: RefundEvidence,
  { pairedOutside }: RefundMatches,
): Finding | null {
  const times = [...listed, ...notices].flatMap(({ at }) => at ?? []);
  const entry = current.find(
    ({ id, occurred_at }) =>
      pairedOutside.some((refund) => refund.id === id) &&
      times.every((at) => Math.abs(Date.parse(at) - Date.parse(occurred_at)) > SAME_REFUND_WITHIN_MS),
  );
  if (!entry || times.length === 0) return null;
  const amount = formatMoney(entry.minor ?? 0, entry.currency);
  return {
    severity: 'serious',
    detail: `A refund of ${amount} was paid by hand, and Salla shows one from another day. They count as one. If they are two, also record the one in Salla`,
    ref: entry.id,
    sides: [
      { source: 'journal', value: `refunded ${amount}`, at: entry.occurred_at },
      { source: 'salla', value: `refunded ${amount}`, at: times.at(-1) },
    ],
  };
}

function unconfirmedFinding(entries: Entry[], currency: string): Finding {
  const amount = formatMoney(sumAmounts(entries), currency);
  return {
    severity: 'serious',
    detail: `The journal has a refund of ${amount} in Salla, and Salla does not confirm that amount`,
    ref: entries[0]?.id,
    sides: [
      { source: 'journal', value: `refunded ${amount}`, at: entries[0]?.occurred_at },
      { source: 'salla', value: 'no refund of that amount' },
    ],
  };
}
