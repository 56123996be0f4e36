import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { JournalEntry, Order } from '@sanad/contracts';
import { type Caller, Calling, may, Needs, type Page, StorePath, toPage } from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import { accountsOf } from '../core/journal/accounts.store';
import { minorOf } from '../core/journal/amounts';
import { showEntry } from '../core/journal/entry';
import { tally } from '../core/journal/tally';
import { keyOf } from '../core/orders.store';
import { afterPlace, PeriodQuery, periodOf, placeOf } from '../core/period';

type Named = { system: string; type: string; id: string };

export interface Taxed {
  /** Whether it counts towards sales and VAT. */
  is_sale: boolean;
  /** A percentage; `mixed` if its lines' differ; or `unknown` until its tax is. */
  vat_rate: string;
}

export type BookedOrder = Omit<Order, 'lines'> &
  Taxed & {
    customer_name: string | null;
    references: Named[];
  };

export type BookedRefund = JournalEntry & {
  order: Pick<Order, 'id' | 'reference' | 'invoices'> & Taxed & { currency: string | null };
  references: Named[];
};

const NO_SALE_UNLESS_PAID: Order['status'][] = [
  'awaiting_payment',
  'pending_inventory',
  'on_hold',
  'cancelled',
  'returned',
];

/** One that was paid in full stays a sale, and its refund is booked against it. */
const isSale = ({ status, payments, total }: Order): boolean =>
  status !== 'draft' &&
  (!NO_SALE_UNLESS_PAID.includes(status) || minorOf(payments?.captured) >= Math.max(1, minorOf(total)));

function taxedAs(order: Order): Taxed {
  const { tax, tax_percent, lines } = order;
  const rates = new Set(
    [tax_percent, ...lines.map((line) => line.tax_percent)].filter((rate) => rate !== null),
  );
  const [rate = 'unstated', another] = rates;
  return { is_sale: isSale(order), vat_rate: tax ? (another ? 'mixed' : rate) : 'unknown' };
}

const referencesOf = (orderId: string, subjectId: string): string => `(
  SELECT coalesce(json_agg(json_build_object('system', system, 'type', r.type, 'id', r.id) ORDER BY r.seq), '[]')
  FROM outside_references AS r WHERE r.store_id = $1 AND r.order_id = ${orderId} AND subject_id = ${subjectId}
) AS "references"`;

/** What `sanad orders export` writes, a page at a time. */
@ApiTags('month end')
@Controller('v1/stores/:store/books')
export class MonthEndController {
  constructor(private readonly database: DataSource) {}

  @ApiOperation({
    summary: 'List the orders that were placed in a period, oldest first, without their lines',
    description: '`customer_name` is null without `contacts.read`.',
  })
  @Needs('read')
  @Get('orders')
  async orders(
    @Param() { store }: StorePath,
    @Query() query: PeriodQuery,
    @Calling() caller: Caller,
  ): Promise<Page<BookedOrder>> {
    const rows = await this.database.query<
      { snapshot: Order; listed_at: Date; customer_name: string | null; references: Named[] }[]
    >(
      `SELECT snapshot, listed_at, contact #>> '{customer,name}' AS customer_name, ${referencesOf('orders.id', 'orders.id')}
       FROM orders WHERE store_id = $1 AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND placed_at IS NOT NULL
       ORDER BY listed_at, id LIMIT $5`,
      await parametersFor(this.database.manager, store, query),
    );
    return toPage(
      rows,
      query.limit,
      ({ listed_at, snapshot }) => placeOf(listed_at, snapshot.id),
      ({ snapshot, customer_name, references }) => ({
        ...snapshot,
        lines: undefined,
        customer_name: may(caller, 'contacts.read') ? customer_name : null,
        ...taxedAs(snapshot),
        references,
      }),
    );
  }

  @ApiOperation({
    summary: 'List the refunds that were paid in a period, oldest first, whenever their orders were placed',
  })
  @Needs('read')
  @Get('refunds')
  refunds(@Param() { store }: StorePath, @Query() query: PeriodQuery): Promise<Page<BookedRefund>> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const rows = await manager.query<
        {
          store_id: string;
          order_id: string;
          id: string;
          occurred_at: Date;
          snapshot: Order;
          references: Named[];
        }[]
      >(
        `SELECT store_id, order_id, id, occurred_at, ${referencesOf('journal.order_id', 'journal.id::text')},
           (SELECT snapshot FROM orders WHERE store_id = $1 AND id = order_id)
         FROM journal WHERE store_id = $1 AND kind = 'refund' AND occurred_at >= $2 AND (occurred_at, id::text COLLATE "C") > ($2, $3) AND occurred_at < $4
           AND NOT EXISTS (
             SELECT FROM journal AS later WHERE later.store_id = $1 AND later.order_id = journal.order_id
               AND later.kind = 'reversal' AND later.entry ->> 'concerns' = journal.id::text
           )
         ORDER BY occurred_at, id LIMIT $5`,
        await parametersFor(manager, store, query),
      );
      const accounts = await accountsOf(manager, rows, new Date().toISOString());
      const page = toPage(rows, query.limit, ({ occurred_at, id }) => placeOf(occurred_at, id));
      const data = page.data.flatMap((row) => {
        const account = accounts.get(keyOf(row));
        const entry = account?.entries.find(({ id }) => id === row.id);
        if (!account || !entry) return [];
        const { id, reference, invoices, total } = row.snapshot;
        const order = {
          id,
          reference,
          invoices,
          ...taxedAs(row.snapshot),
          currency: total?.currency ?? null,
        };
        return {
          ...showEntry(entry, tally(account, order.currency ?? '').setAside.get(entry)),
          order,
          references: row.references,
        };
      });
      return { ...page, data };
    });
  }
}

async function parametersFor(manager: EntityManager, store: string, query: PeriodQuery): Promise<unknown[]> {
  const { start, end } = await periodOf(manager, store, query);
  return [store, ...afterPlace(query.cursor, start), end ?? 'infinity', query.limit + 1];
}
