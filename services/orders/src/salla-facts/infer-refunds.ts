import type { Instant, SallaPayment } from '@sanad/contracts';
import { inWords } from '@sanad/money';
import type { Account, Posting } from '../core/journal/account';
import { currencyOf, isPaidByHand } from '../core/journal/amounts';
import { type Priced, shareAmount } from '../core/journal/share-refund';
import { ofKind, tally, totalOf } from '../core/journal/tally';
import { paidTransactions, type SallaMoney, tellsOfRefund } from './infer-captures';

/** How far Salla's clock may be behind ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** A sum that Salla has told of. */
interface Told {
  notice: SallaPayment;
  minor: number;
}

/** A refund that Sanad knows singly. One that it sent explains only what Salla said afterwards. */
interface Known {
  minor: number;
  sentAt: Instant | null;
}

const mayExplain = ({ sentAt }: Known, { at, seen_at }: SallaPayment): boolean =>
  sentAt === null || (seen_at >= sentAt && Date.parse(at ?? seen_at) >= Date.parse(sentAt) - CLOCK_SKEW_MS);

/** What is left of the sums once each known refund has taken one of its size, or else what it can of the later ones. */
function unexplained(told: Told[], known: Known[]): Told[] {
  const left = told.map((sum) => ({ ...sum }));
  const unmatched = known.filter((refund) => {
    const twin = left.find(({ minor, notice }) => minor === refund.minor && mayExplain(refund, notice));
    if (twin) twin.minor = 0;
    return !twin;
  });
  for (const refund of unmatched) {
    let rest = refund.minor;
    // A notice of less than Sanad sent is neither its echo nor a total that has it.
    const mayHold = ({ notice }: Told): boolean =>
      mayExplain(refund, notice) && (refund.sentAt === null || (notice.amount?.minor ?? 0) >= refund.minor);
    for (const sum of left.filter(mayHold)) {
      const taken = Math.min(rest, sum.minor);
      [sum.minor, rest] = [sum.minor - taken, rest - taken];
    }
  }
  return left.filter(({ minor }) => minor > 0);
}

function areEachKnown(told: Told[], known: Known[]): boolean {
  const countOf = (minor: number, sums: { minor: number }[]): number =>
    sums.filter((sum) => sum.minor === minor).length;
  return told.every(({ minor }) => countOf(minor, told) <= countOf(minor, known));
}

/** If Sanad knew the transaction while it was paid, it saw the refund within a sweep of its being made. */
function noticedAt({ entries }: Account, refunded: SallaPayment[]): Instant | undefined {
  const watched = refunded.filter(({ id, seen_at }) =>
    entries.some(({ key, recorded_at }) => key === `transaction:${id}` && recorded_at < seen_at),
  );
  return watched.at(-1)?.seen_at;
}

/**
 * A notice's amount is either its own refund's or a running total. Amounts that ever fail to rise are each a refund.
 * Rising ones are read as a total, which is the least that they can mean, and `doubt` is how much more they may.
 */
function readNotices(notices: SallaPayment[], known: Known[]): { refunds: Told[]; doubt: number } {
  const singly = notices.map((notice) => ({ notice, minor: notice.amount?.minor ?? 0 }));
  const rises = singly.map((sum, at) => ({ ...sum, minor: sum.minor - (singly[at - 1]?.minor ?? 0) }));
  const most = unexplained(singly, known);
  if (most.length === 0 || rises.some(({ minor }) => minor <= 0)) return { refunds: most, doubt: 0 };
  const least = unexplained(rises, known);
  return { refunds: least, doubt: areEachKnown(rises, known) ? 0 : totalOf(most) - totalOf(least) };
}

/** The refunds that Salla's word may be about: Sanad's own, sent or paid, and those that a person has recorded. */
function knownRefunds(account: Account, said: SallaMoney, currency: string) {
  const money = tally(account, currency);
  const paid = new Set(ofKind(money.counted, 'refund').map(({ id }) => id));
  const refunds = account.operations.filter(
    (refund) => paid.has(refund.id) || (money.refunding.includes(refund) && refund.sent_at !== null),
  );
  // Salla cannot send cash or a transfer back, so there its word is of a refund that was paid outside it.
  const isByHand = isPaidByHand(said.fields.payment_method);
  const inSalla = refunds.filter(({ via }) => isByHand || via === 'salla' || via === 'salla_dashboard');
  const reported = ofKind(money.counted, 'refund').filter(({ source }) => source !== 'salla_refund');
  return {
    known: inSalla.map(({ minor, via, sent_at }): Known => ({
      minor,
      sentAt: via === 'salla' ? sent_at : null,
    })),
    unrefunded: money.captured - totalOf([...reported, ...refunds.filter(({ id }) => !paid.has(id))]),
  };
}

/** Posts the refunds that Salla has made and Sanad did not ask for. Salla gives them no id, and often no amount. */
export function inferRefunds(account: Account, said: SallaMoney, order: Priced, at: Instant | null): void {
  const currency = currencyOf(order);
  const notices = said.payments.filter(({ kind }) => kind === 'refund_notice');
  const transactions = paidTransactions(said);
  const isPartly = transactions.some(({ status }) => status === 'partial_refunded');
  const emptied = transactions.filter(({ status }) => status === 'refunded');
  const occurred_at =
    notices.at(-1)?.at ??
    noticedAt(
      account,
      transactions.filter(({ status }) => status !== 'paid'),
    ) ??
    at ??
    undefined;
  const wanted: Posting[] = [];
  const want = (key: string, minor: number | null, more: Partial<Posting> = {}): void => {
    // One that was shared out before the order's tax was known is posted again once it is.
    const about = {
      key: order.tax ? key : `${key}:untaxed`,
      minor,
      currency,
      method: said.fields.payment_method,
      occurred_at,
    };
    wanted.push({ kind: 'refund', source: 'salla_refund', actor: 'salla', ...about, ...more });
  };

  if (tellsOfRefund(said) || notices.length > 0 || isPartly || emptied.length > 0) {
    const { known, unrefunded } = knownRefunds(account, said, currency);
    const withSum = notices.filter(({ amount }) => amount?.currency === currency);
    const { refunds, doubt } = readNotices(withSum, known);
    const foreign = notices.flatMap((notice) =>
      notice.amount && notice.amount.currency !== currency ? { notice, minor: notice.amount.minor } : [],
    );
    for (const { notice, minor } of [...refunds, ...foreign])
      want(`notice:${notice.id}`, minor, {
        currency: notice.amount?.currency,
        occurred_at: notice.at ?? undefined,
      });

    // A notice with no amount means everything, unless a transaction says otherwise or Sanad has just refunded a part.
    const bare = notices.filter(({ amount }) => amount === null);
    const echoes = bare.filter((notice) => known.some((refund) => mayExplain(refund, notice)));
    const isBare =
      notices.length === 0 ? said.proven.refunded : bare.length > Math.min(echoes.length, known.length);
    const isWhole = notices.some(({ status }) => status === 'whole') || (isBare && !isPartly);
    const left = unrefunded - totalOf(refunds);
    const byTransactions =
      totalOf(emptied.flatMap(({ amount }) => amount ?? [])) - totalOf([...known, ...refunds]);
    const rest = isWhole ? left : Math.min(left, byTransactions);
    if (rest > 0) want(`rest:${notices.at(-1)?.at ?? ''}`, rest);

    const isUntold = known.length + notices.length === 0 ? isPartly || said.proven.partly_refunded : isBare;
    const key = `unknown:${notices.length}`;
    if (left > Math.max(0, rest) && (doubt > 0 || isUntold)) {
      const more = isUntold
        ? 'has refunded a part, and does not say how much'
        : `may have refunded up to ${inWords(doubt, currency)} more`;
      want(key, null, { reason: `Salla ${more}. Record what its dashboard shows` });
    }
  }
  account.infer(['salla_refund'], wanted, (posting) => {
    const isShared = posting.minor !== null && posting.currency === currency;
    account.post({
      ...posting,
      breakdown: isShared ? shareAmount(order, tally(account, currency), posting.minor ?? 0) : null,
    });
  });
}
