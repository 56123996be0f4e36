import type { AccountingDocument, Order } from '@sanad/contracts';
import { formatMoney, minorOf } from '@sanad/money';
import type { Day } from '@sanad/time';
import { SAR } from './exchange';
import { bookedBalance, SALLA_MISMATCHES, type SallaMismatch } from './match-salla';
import type { PostingContext } from './post-documents';

export const UNRESOLVED_KINDS = [
  'order_unread',
  'vat_unknown',
  'refund_amount_unknown',
  'payment_set_aside',
  'exchange_rate_unknown',
  'destination_unknown',
  'amounts_unexplained',
  'customer_owed',
  ...SALLA_MISMATCHES,
] as const;

export type UnresolvedKind = (typeof UNRESOLVED_KINDS)[number];

/** The kinds of an order that is left out of the VAT. */
export const WITHOUT_VAT: UnresolvedKind[] = ['order_unread', 'vat_unknown'];

/** Something about an order that an accountant should see before closing the month of `day`. */
export interface Unresolved {
  kind: UnresolvedKind;
  day: Day;
  detail: string;
}

/** In minor units. A rounding of up to this much is ordinary. */
const LARGEST_ROUNDING = 100;

const NO_SALE_BY_ITSELF: Order['status'][] = ['draft', 'awaiting_payment', 'cancelled'];

interface Posted {
  documents: AccountingDocument[];
  /** The day of the sale, or else of the order's placing. */
  day: Day;
  isSale: boolean;
  mismatch: SallaMismatch | null;
}

function withoutVat({ complete, flags, status }: Order, isSale: boolean): Omit<Unresolved, 'day'> | null {
  if (!isSale && (complete || NO_SALE_BY_ITSELF.includes(status))) return null;
  if (complete)
    return {
      kind: 'vat_unknown',
      detail: "Salla has not given the order's VAT or its rate, so it is not booked",
    };
  return flags.includes('missing_in_salla')
    ? {
        kind: 'vat_unknown',
        detail: 'Salla no longer has the order, and never gave its details, so it is not booked',
      }
    : {
        kind: 'order_unread',
        detail: "The order's details have not been read from Salla, so it is not booked",
      };
}

export function unresolvedOf({ order, facts, calendar }: PostingContext, posted: Posted): Unresolved[] {
  const { documents, isSale, mismatch } = posted;
  const { currency = SAR } = order.total ?? {};
  const [firstDay, lastDay] = [documents[0]?.date, documents.at(-1)?.date];
  const found: Unresolved[] = [];
  const note = (kind: UnresolvedKind, detail: string, day = calendar.postingDay(posted.day)): void => {
    if (!found.some((other) => other.kind === kind)) found.push({ kind, day, detail });
  };

  const unbooked = order.charges ? null : withoutVat(order, isSale);
  if (unbooked) note(unbooked.kind, unbooked.detail);
  for (const { entry, at } of facts.money) {
    const day = calendar.postingDay(calendar.dayOf(at));
    if (entry.amount === null)
      note('refund_amount_unknown', 'Salla made a refund, and has not said how much', day);
    else if (entry.set_aside !== null)
      note('payment_set_aside', `A ${entry.kind} is left out. ${entry.set_aside}`, day);
  }
  if (mismatch)
    note(mismatch.kind, mismatch.detail, mismatch.kind === 'salla_invoice_missing' ? firstDay : lastDay);
  if (documents.length === 0) return found;

  if (currency !== SAR && order.exchange_rate === null)
    note(
      'exchange_rate_unknown',
      `The order is in ${currency} with no exchange rate, so it has no figures in SAR`,
      firstDay,
    );
  if (
    currency !== SAR &&
    facts.country === null &&
    order.lines.some(({ vat_rate }) => Number(vat_rate) === 0)
  )
    note(
      'destination_unknown',
      'The order names no country, so it counts as zero-rated and not as an export',
      firstDay,
    );
  const rounding = order.charges?.find(({ kind }) => kind === 'rounding');
  if (rounding && [rounding.net, rounding.vat].some((money) => Math.abs(minorOf(money)) > LARGEST_ROUNDING))
    note(
      'amounts_unexplained',
      `Its rounding line has ${rounding.net.amount}, and VAT of ${rounding.vat.amount}`,
      firstDay,
    );
  const held = minorOf(order.payments?.captured) - minorOf(order.payments?.refunded);
  const owed = held - bookedBalance(documents, 'gross');
  if (owed > 0)
    note(
      'customer_owed',
      `${formatMoney(owed, currency)} has been paid beyond what is charged, and not refunded`,
      lastDay,
    );
  return found;
}
