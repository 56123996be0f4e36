import type { AccountingDocument, Order } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { type Month, monthOf } from '@sanad/time';
import type { Calendar, Dated } from './calendar';
import { chargeAfter } from './charge';
import { totalGross, totalVat } from './charged-line';
import { type BookedLine, bookedLinesOf, differencesBetween, showLine, toBookedLines } from './differences';
import type { OrderFacts } from './order-facts';
import type { ChargeStep, Reason } from './steps';

export interface PostingContext {
  order: Order;
  facts: OrderFacts;
  calendar: Calendar;
}

/** Adds documents to one order's, a month at a time and oldest first. */
class DocumentWriter {
  readonly added: AccountingDocument[] = [];
  /** The lines of every document up to the month in hand. */
  private readonly booked: BookedLine[] = [];
  private readonly counted: AccountingDocument[] = [];

  constructor(
    private readonly context: PostingContext,
    private readonly storedCount: number,
  ) {}

  count(document: AccountingDocument): void {
    this.counted.push(document);
    this.booked.push(...bookedLinesOf(document));
  }

  /** Posts whatever the documents so far lack of the charge after these steps. */
  bringTo(steps: ChargeStep[], reason: Reason, dated: Dated): void {
    const { order, facts } = this.context;
    const basis = { currency: order.total?.currency ?? '', exchange_rate: order.exchange_rate };
    const isExport = (facts.country ?? 'SA') !== 'SA';
    const wanted = toBookedLines(chargeAfter(facts, steps), basis, isExport);
    const differences = differencesBetween(wanted, this.booked);
    for (const { credited } of differences) this.post('credit_note', credited, reason, dated);
    // A correction that credits one thing and invoices another books the sale anew.
    const isRebooking = reason === 'correction' && differences.some(({ credited }) => credited.length > 0);
    for (const { invoiced } of differences)
      this.post('invoice', invoiced, isRebooking ? 'sale' : reason, dated);
  }

  private post(type: 'invoice' | 'credit_note', lines: BookedLine[], reason: Reason, dated: Dated): void {
    const [first] = lines;
    if (!first) return;
    const { order, calendar } = this.context;
    const sign = type === 'invoice' ? 1 : -1;
    const money = (minor: number) => toMoney({ minor: sign * minor, currency: first.currency });
    const invoices = this.counted.filter((document) => document.type === 'invoice');
    const invoice = invoices.findLast((document) => document.reason === 'sale') ?? invoices[0];
    const document: AccountingDocument = {
      id: `${order.id}-${this.storedCount + this.added.length + 1}`,
      type,
      reason,
      order_id: order.id,
      order_reference: order.reference,
      ...calendar.datesOf(dated),
      credited_invoice: type === 'credit_note' ? (invoice?.id ?? null) : null,
      salla_number: null,
      exchange_rate: first.exchange_rate,
      net: money(totalGross(lines) - totalVat(lines)),
      vat: money(totalVat(lines)),
      gross: money(totalGross(lines)),
      lines: lines.map((line) => showLine(line, sign)),
    };
    this.added.push(document);
    this.count(document);
  }
}

/**
 * Makes the documents up to the end of each month add up to what the customer was charged by then. Each step that has
 * not been posted before gets the documents of its own date. What a month then still has too much or too little of,
 * because a step has moved or has been withdrawn, is a correction. A closed month counts as part of the next open one.
 */
export function postDocuments(
  context: PostingContext,
  steps: ChargeStep[],
  stored: { documents: AccountingDocument[]; postedSteps: string[] },
): { added: AccountingDocument[]; postedSteps: string[] } {
  const { calendar } = context;
  const postingMonthOf = (day: string): Month => monthOf(calendar.postingDay(day));
  const placed = steps.map((step) => {
    const day = calendar.dayOf(step.at);
    return { step, month: postingMonthOf(day), key: `${monthOf(day)} ${step.key}` };
  });
  const documents = stored.documents.map((document) => ({ document, month: postingMonthOf(document.date) }));
  const posted = new Set(stored.postedSteps);
  const writer = new DocumentWriter(context, documents.length);

  for (const month of [...new Set([...placed, ...documents].map((entry) => entry.month))].sort()) {
    const stepsSoFar = (): ChargeStep[] =>
      placed.flatMap((other) =>
        other.month < month || (other.month === month && posted.has(other.key)) ? other.step : [],
      );
    const ofMonth = documents.flatMap((entry) => (entry.month === month ? entry.document : []));
    for (const document of ofMonth) writer.count(document);
    const fresh = placed.filter((entry) => entry.month === month && !posted.has(entry.key));
    // A return that was credited in full may now be left to Salla's credit note. Before that note, the sale would be invoiced again.
    const awaited = stepsSoFar().map(({ creditedBy }) => creditedBy);
    const firstToPost = fresh.findLastIndex(({ step }) => awaited.includes(step.key));
    for (const [at, { step, key }] of fresh.entries()) {
      posted.add(key);
      if (at >= firstToPost) writer.bringTo(stepsSoFar(), step.reason, step);
    }
    const last = ofMonth.at(-1);
    const dated = last ? { at: last.occurred_at, is_estimated: last.is_date_estimated } : stepsSoFar().at(-1);
    if (fresh.length === 0 && dated) writer.bringTo(stepsSoFar(), 'correction', dated);
  }
  return { added: writer.added, postedSteps: placed.map(({ key }) => key) };
}
