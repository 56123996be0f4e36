import type { Order } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import type { Calendar, Dated } from './calendar';
import { countedMoney, type DatedEntry, type OrderFacts, type Prices, totalOfKind } from './order-facts';
import { ofType, type SallaDocument } from './salla-documents';
import type { Takeback } from './takebacks';

export type Reason = 'sale' | 'edit' | 'cancellation' | 'return' | 'refund' | 'salla_document' | 'correction';

/** Something that may change what the customer is charged. It has one of the optional fields, unless it is the sale. */
export interface ChargeStep extends Dated {
  /** The same each time that the order is posted. */
  key: string;
  reason: Reason;
  prices?: Prices;
  takeback?: Takeback;
  money?: DatedEntry;
  salla?: SallaDocument;
  /** For a return whose amount is left to a credit note of Salla's: the key of that note's step. */
  creditedBy?: string;
}

const datedAs = ({ at, is_estimated }: Dated): Dated => ({ at, is_estimated });

const byTime = (a: Dated, b: Dated): number => (a.at < b.at ? -1 : Number(a.at > b.at));

/** The earliest of Salla's invoice, the payment and the shipment. A part payment counts once the store has taken the order. */
export function saleTimeOf(facts: OrderFacts, order: Order, salla: SallaDocument[]): Dated | undefined {
  const captures = countedMoney(facts).filter(({ entry }) => entry.kind === 'capture');
  const isAwaitingRest =
    ['draft', 'awaiting_payment', 'pending_inventory'].includes(order.status) &&
    totalOfKind(captures, 'capture') < minorOf(order.total);
  const evidence = [
    ...ofType(salla, 'invoice'),
    ...(isAwaitingRest ? [] : captures),
    facts.shipment ?? [],
  ].flat();
  return evidence.sort(byTime)[0];
}

/** Salla marks an order returned for a part of it too. A credit note from then on says how much. */
function creditNoteFor(
  returned: Dated,
  salla: SallaDocument[],
  calendar: Calendar,
): SallaDocument | undefined {
  const startOfDay = calendar.startOf(calendar.dayOf(returned.at));
  return ofType(salla, 'credit_note').find(
    ({ at, gross }) => gross !== null && (at >= returned.at || at === startOfDay),
  );
}

/** In the order of their times. An edit or a cancellation from before the sale comes before it, and so is part of the invoice. */
export function stepsOf(
  facts: OrderFacts,
  sale: Dated,
  salla: SallaDocument[],
  calendar: Calendar,
): ChargeStep[] {
  const fromSale = (dated: Dated): Dated => datedAs(dated.at < sale.at ? sale : dated);
  const [edits, money] = [facts.prices.slice(1), countedMoney(facts)];
  const ofMoney = (kind: string, reason: Reason): ChargeStep[] =>
    money
      .filter(({ entry }) => entry.kind === kind)
      .map((dated) => ({ ...fromSale(dated), key: dated.entry.id, reason, money: dated }));
  const takebacks = facts.takebacks.map((takeback, at): ChargeStep => {
    const isWholeReturn = takeback.isWhole && takeback.reason === 'return';
    const note = isWholeReturn ? creditNoteFor(takeback, salla, calendar) : undefined;
    const units = note ? (facts.takebacks[at - 1]?.units ?? []) : takeback.units;
    const counted = { reason: takeback.reason, isWhole: takeback.isWhole && !note, units };
    return {
      ...datedAs(takeback),
      key: `takeback ${at}`,
      reason: takeback.reason,
      takeback: counted,
      creditedBy: note && `salla ${note.id}`,
    };
  });
  // The sort is stable, so steps of the same instant stay in this order.
  return [
    ...edits.map((prices, at): ChargeStep => ({
      ...datedAs(prices),
      key: `edit ${at}`,
      reason: 'edit',
      prices,
    })),
    { ...datedAs(sale), key: 'sale', reason: 'sale' } as const,
    ...ofMoney('capture', 'correction'),
    ...takebacks,
    ...ofMoney('refund', 'refund'),
    ...salla.map((document): ChargeStep => ({
      ...fromSale(document),
      key: `salla ${document.id}`,
      reason: 'salla_document',
      salla: document,
    })),
  ].sort(byTime);
}
