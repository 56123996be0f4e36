import type { Instant } from '@sanad/contracts';
import { canSallaRefund } from '@sanad/salla';
import type { Entry } from '../../../payments/journal/entry';
import type { Journal } from '../../../payments/journal/journal';
import { ofKind, sumAmounts } from '../../../payments/journal/journal-totals';
import { isOpen, type Operation } from '../../../payments/journal/operation';
import { type ListedRefund, mayFollow, type RefundEvidence } from './refund-evidence';

/** Salla's refunds beside the journal's. Salla gives a refund no id, so they are paired by amount and time. */
export interface RefundMatches {
  /** The refunds in Salla that Sanad sent or a person recorded. */
  known: Operation[];
  /** Those that Sanad has sent or left for a person to pay, and that Salla now lists. */
  shown: Operation[];
  /** Those that were paid outside Salla, and are taken for refunds that Salla shows. */
  pairedOutside: Operation[];
  /** The inferred entries that Salla's evidence bears out, each with its refund. */
  confirmed: Map<Entry, ListedRefund>;
  unconfirmed: Entry[];
  /** The inferred entries that a person has reversed, though Salla lists them. */
  dismissed: Entry[];
  unbooked: ListedRefund[];
}

/** Takes `minor` off the refunds, the first ones first. */
function deduct(refunds: ListedRefund[], minor: number): ListedRefund[] {
  return refunds.flatMap((refund) => {
    const taken = Math.min(minor, refund.minor);
    minor -= taken;
    return taken < refund.minor ? { ...refund, minor: refund.minor - taken } : [];
  });
}

/** Finds a listed refund of that amount whose time fits, and uses it up. */
type TakeRefund = (minor: number | null, fits?: (at: Instant) => boolean) => ListedRefund | undefined;

const timeOf = (refund: Entry | Operation): Instant =>
  'recorded_at' in refund ? refund.recorded_at : (refund.sent_at ?? refund.asked_at);

const byTime = (a: Entry | Operation, b: Entry | Operation): number => timeOf(a).localeCompare(timeOf(b));

/** Pairs the oldest first, since a refund that was booked before Sanad sent its own is another one, even of the same amount. */
function pairByTime(
  inferred: Entry[],
  sent: Operation[],
  paid: Operation[],
  take: TakeRefund,
): Pick<RefundMatches, 'confirmed' | 'shown'> {
  const confirmed = new Map<Entry, ListedRefund>();
  const shown: Operation[] = [];
  // A refund that Salla accepted is certainly in its lists. An earlier one of that amount whose outcome is unknown is paired last.
  const accepted = sent.filter((refund) => paid.includes(refund));
  const last = sent.filter(
    (refund) =>
      !accepted.includes(refund) &&
      accepted.some((other) => other.minor === refund.minor && byTime(other, refund) > 0),
  );
  const first = [...inferred, ...sent.filter((refund) => !last.includes(refund))];
  for (const claim of [...first.sort(byTime), ...last]) {
    if ('recorded_at' in claim) {
      const refund = take(claim.minor, (at) => mayFollow(claim.recorded_at, at));
      if (refund) confirmed.set(claim, refund);
    } else if (take(claim.minor, (at) => mayFollow(at, timeOf(claim)))) shown.push(claim);
  }
  return { confirmed, shown };
}

export function matchRefunds(
  journal: Journal,
  { listed, inFull, rounding }: RefundEvidence,
  method: string | null,
): RefundMatches {
  const entries = ofKind(journal.standing, 'refund');
  const refunds = journal.operations.filter(({ kind }) => kind === 'refund');
  const paid = refunds.filter(({ id }) => entries.some((entry) => entry.id === id));
  // Where Salla cannot send money back, the refund that it shows is the one that was paid outside it.
  const recorded = paid.filter(
    ({ via }) => via === 'salla_dashboard' || (via === 'outside' && !canSallaRefund(method)),
  );
  const sent = refunds.filter(
    (refund) => refund.via === 'salla' && (paid.includes(refund) || (isOpen(refund) && refund.sent_at)),
  );
  const inferred = entries.filter(({ source, minor }) => source === 'salla_refund' && minor !== null);

  let unbooked = [...listed];
  const take: TakeRefund = (minor, fits = () => true) => {
    const found = unbooked.find(
      (refund) => Math.abs(refund.minor - (minor ?? 0)) <= rounding && (!refund.at || fits(refund.at)),
    );
    unbooked = unbooked.filter((refund) => refund !== found);
    return found;
  };
  const recordedUnlisted = recorded
    .toSorted((a, b) => Number(a.via === 'outside') - Number(b.via === 'outside'))
    .filter(({ minor }) => !take(minor));

  const { confirmed, shown } = pairByTime(inferred, sent, paid, take);
  // The part of a refund that Sanad could not send may have been paid in Salla's dashboard.
  const byHand = refunds.filter(
    (refund) =>
      refund.state === 'to_record' ||
      (refund.split_id && refund.via === 'outside' && paid.includes(refund) && !recorded.includes(refund)),
  );
  const shownByHand = byHand.filter(({ minor, asked_at }) => take(minor, (at) => mayFollow(at, asked_at)));

  // A person may record two refunds as one. One that was paid outside Salla is those only if it equals their sum.
  const inferable = [...confirmed.values(), ...unbooked];
  const recordedAsOne = recordedUnlisted.filter(
    ({ via, minor }) => via === 'salla_dashboard' || minor === sumAmounts(inferable),
  );
  if (recordedAsOne.length > 0) {
    confirmed.clear();
    unbooked = deduct(inferable, sumAmounts(recordedAsOne));
  }
  // A row of `refunded_transactions` may be the sum of a transaction's refunds.
  if (unbooked.every(({ at }) => at === null))
    unbooked = deduct(unbooked, sumAmounts(sent.filter((refund) => !shown.includes(refund))));

  const known = [...recorded, ...sent, ...shownByHand];
  const rest = inFull - sumAmounts([...known, ...confirmed.keys(), ...unbooked]);
  if (rest > rounding) unbooked.push({ minor: rest, at: null });
  for (const entry of inferred.filter((candidate) => !confirmed.has(candidate))) {
    const refund = take(entry.minor, (at) => mayFollow(entry.recorded_at, at));
    if (refund) confirmed.set(entry, refund);
  }
  const dismissed = journal.dismissed.filter(
    ({ source, minor }) => source === 'salla_refund' && minor !== null && take(minor),
  );
  const unconfirmed = inferred.filter((entry) => !confirmed.has(entry));
  // Salla may list as one refund what the journal has as several, or the reverse. Equal sums confirm them.
  if (sumAmounts(unconfirmed) === sumAmounts(unbooked)) {
    for (const entry of unconfirmed.splice(0)) confirmed.set(entry, { minor: entry.minor ?? 0, at: null });
    unbooked = [];
  }
  const pairedOutside = recorded.filter(
    (refund) =>
      refund.via === 'outside' && (!recordedUnlisted.includes(refund) || recordedAsOne.includes(refund)),
  );
  return {
    known,
    pairedOutside,
    shown: [...shown, ...shownByHand],
    confirmed,
    unconfirmed,
    dismissed,
    unbooked,
  };
}
