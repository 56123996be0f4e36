import type { ObservedFields, OrderObservation } from '@sanad/contracts';
import { Payload, Untranslatable } from './payload';
import {
  currencyOf,
  isUnderWay,
  ORDER_READ,
  readLines,
  readOrderFields,
  scopeOf,
  stampOf,
} from './read-order';
import { readProof } from './read-proof';
import { readStatus } from './stages';

/** What a read found when Salla answered 404. It carries no field. */
export const ORDER_MISSING = 'order.missing';

/** What the list's branch filter showed. It carries only the branch. */
export const ORDER_LOCATED = 'order.located';

export type ListRow =
  | { orderId: string; observation: OrderObservation }
  | { orderId: string | null; observation: null; cause: string };

export interface ListPage {
  rows: ListRow[];
  total: number;
  page: number | null;
  lastPage: number;
}

function observe(source: 'list' | 'read', event: string, order: Payload, at: Date): OrderObservation {
  const currency = currencyOf(order);
  const status = order.at('status');
  const fields = readOrderFields(event, order, readStatus(status, status.at('customized')), currency);
  const proves = readProof(event, order, fields);
  if (proves.paid) fields.unpaid = false;
  return {
    source,
    event,
    stamp: null,
    sent_at: null,
    observed_at: at.toISOString(),
    fields,
    lines: [],
    lines_are: 'some',
    proves,
  };
}

function readPaging(reply: Payload): Omit<ListPage, 'rows'> {
  const paging = reply.at('pagination');
  const total = paging.at('total').count() ?? paging.at('total').refuse('is missing');
  const perPage = paging.at('perPage').count() || 1;
  return {
    total,
    page: paging.at('currentPage').count() || null,
    lastPage: paging.at('totalPages').count() ?? Math.ceil(total / perPage),
  };
}

/** One unreadable row spoils no other. A row has no stamp, and its items have no ids. */
export function readListPage(reply: Payload, at: Date): ListPage {
  const readRow = (row: Payload): ListRow => {
    try {
      return { orderId: row.at('id').requiredId(), observation: observe('list', 'order.listed', row, at) };
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      return { orderId: row.at('id').id(), observation: null, cause: error.message };
    }
  };
  return { ...readPaging(reply), rows: reply.at('data').list().map(readRow) };
}

/** Order Details, with the items and shipments that were read just after it and so share its stamp. */
export function readDetails(
  details: Payload,
  at: Date,
  items: Payload | null = null,
  shipments: Payload | null = null,
): OrderObservation {
  const order = shipments ? details.with('shipments', shipments) : details;
  const seen = observe('read', ORDER_READ, order, at);
  const lines = items?.list() ?? [];
  return {
    ...seen,
    stamp: stampOf(details.at('updated_at'), at),
    fields: { ...seen.fields, ...lessCertain(seen.fields, details) },
    lines: readLines(
      lines.filter((item) => !item.isEmpty),
      currencyOf(details),
    ),
    lines_are: items ? scopeOf(items, lines, seen.fields) : 'some',
  };
}

/** Salla's own example dates the order three hours early, and says only that it is no price quote, not that it is no draft. */
function lessCertain({ placed_at, draft, stage }: ObservedFields, details: Payload): Partial<ObservedFields> {
  const saysSo = draft === true || details.at('draft').flag() !== null || isUnderWay(stage);
  return { placed_at: null, placed_at_per_entry: placed_at, draft: saysSo ? draft : null };
}

export const locatedOrder = (branch_id: string, at: Date): OrderObservation =>
  observe('list', ORDER_LOCATED, new Payload({ shipping: { branch_id } }), at);

export const missingOrder = (at: Date): OrderObservation =>
  observe('read', ORDER_MISSING, new Payload({}), at);
