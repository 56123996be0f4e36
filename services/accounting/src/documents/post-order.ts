import type { AccountingDocument, Order } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import type { Calendar } from './calendar';
import { mismatchWithSalla, sallaNumbersOf } from './match-salla';
import { factsAfter, NO_FACTS, type OrderFacts, type OrderUpdate } from './order-facts';
import { postDocuments } from './post-documents';
import { type BookedSettlement, postSettlements } from './post-settlements';
import { type SallaDocument, sallaDocumentsOf } from './salla-documents';
import { saleTimeOf, stepsOf } from './steps';
import { type Unresolved, unresolvedOf } from './unresolved';

/** All that the books hold of one order. */
export interface OrderBooks {
  facts: OrderFacts;
  postedSteps: string[];
  unresolved: Unresolved[];
  documents: AccountingDocument[];
  settlements: BookedSettlement[];
}

export const NO_BOOKS: OrderBooks = {
  facts: NO_FACTS,
  postedSteps: [],
  unresolved: [],
  documents: [],
  settlements: [],
};

/** Salla's numbers and the lines' items may become known after a document is posted. A closed month takes neither. */
function withLabels(
  documents: AccountingDocument[],
  order: Order,
  salla: SallaDocument[],
  calendar: Calendar,
) {
  const numbers = sallaNumbersOf(documents, salla);
  const items = new Map(order.lines.map(({ id, item }) => [id, item]));
  return documents.map((document) => {
    if (calendar.isClosed(document.date)) return document;
    const lines = document.lines.map((line) =>
      line.kind === 'goods' ? { ...line, item: items.get(line.line_id ?? '') ?? line.item } : line,
    );
    const labelled = { ...document, salla_number: numbers.get(document.id) ?? document.salla_number, lines };
    return isDeepStrictEqual(labelled, document) ? document : labelled;
  });
}

/** The order's books after one more of its versions. Entries are only added, and one that has not changed is the same object. */
export function postOrder(books: OrderBooks, change: OrderUpdate, calendar: Calendar): OrderBooks {
  const { order, times, versionAt } = change;
  const facts = factsAfter(books.facts, change);
  const context = { order, facts, calendar };
  const salla = sallaDocumentsOf(
    order,
    facts.shipment ?? { at: order.placed_at ?? versionAt, is_estimated: true },
  );
  const sale = saleTimeOf(facts, order, salla);
  const steps = sale && facts.prices.length > 0 ? stepsOf(facts, sale, salla, calendar) : [];
  const { added, postedSteps } = postDocuments(context, steps, books);
  const documents = withLabels([...books.documents, ...added], order, salla, calendar);
  const settlements = [...books.settlements, ...postSettlements(context, documents, books.settlements)];
  const unresolved = unresolvedOf(context, {
    documents,
    day: calendar.dayOf(sale?.at ?? order.placed_at ?? times.changed_at ?? versionAt),
    isSale: sale !== undefined,
    mismatch: mismatchWithSalla(order, documents, salla, facts.takebacks.at(-1)?.isWhole === true),
  });
  return { facts, postedSteps, unresolved, documents, settlements };
}
