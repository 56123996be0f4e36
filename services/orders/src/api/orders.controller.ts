import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Instant, jsonSchemaOf, observations, type Order, orderEvents } from '@sanad/contracts';
import {
  fromCursor,
  OrderPath,
  type Page,
  PageQuery,
  pageSchema,
  Problem,
  StorePath,
  toPage,
} from '@sanad/http';
import { DataSource, MoreThan } from 'typeorm';
import { AuditEntry } from '../core/audit-entry.entity';
import { type Contact, OrderRow } from '../core/order.entity';
import { DetailsOnDemand } from './details-on-demand';
import { listOrders, placeOf } from './list-orders';
import { OrdersQuery } from './order-requests';

type OrderView = Order & { version: number; updated_at: Instant };

const ORDER_FIELDS = {
  ...jsonSchemaOf(orderEvents, 'Order').properties,
  version: { type: 'integer', description: "The `aggregate_version` of the order's newest event." },
  updated_at: { type: 'string', format: 'date-time', description: 'When Sanad made that version.' },
};
const CONTACT_FIELDS = {
  customer: jsonSchemaOf(observations, 'Person'),
  receiver: { ...jsonSchemaOf(observations, 'Person'), nullable: true },
  shipping_address: { ...jsonSchemaOf(observations, 'Address'), nullable: true },
};

const toView = (row: OrderRow): OrderView => ({
  ...row.snapshot,
  version: row.version,
  updated_at: row.updated_at.toISOString(),
});

function toAuditView({
  recorded_at,
  actor,
  action,
  source,
  stamp,
  version,
  changes,
  correlation_id,
  causation_id,
}: AuditEntry): object {
  return { recorded_at, actor, action, source, stamp, version, changes, correlation_id, causation_id };
}

@ApiTags('orders')
@Controller('v1/stores/:store/orders')
export class OrdersController {
  constructor(
    private readonly database: DataSource,
    private readonly details: DetailsOnDemand,
  ) {}

  @ApiOperation({ summary: "List a store's orders, newest first" })
  @ApiOkResponse({ schema: pageSchema({ type: 'object', properties: ORDER_FIELDS }) })
  @Get()
  async list(@Param() { store }: StorePath, @Query() query: OrdersQuery): Promise<Page<OrderView>> {
    return toPage(await listOrders(this.database.manager, store, query), query.limit, placeOf, toView);
  }

  @ApiOperation({
    summary: 'Read an order, with its customer and address',
    description: 'One that is not `complete` is returned as it stands, and then read from Salla.',
  })
  @ApiOkResponse({ schema: { type: 'object', properties: { ...ORDER_FIELDS, ...CONTACT_FIELDS } } })
  @Get(':id')
  async read(@Param() path: OrderPath): Promise<OrderView & Contact> {
    const row = await this.find(path);
    if (!row.snapshot.complete) await this.details.ask({ store_id: path.store, order_id: path.id });
    return { ...toView(row), ...row.contact };
  }

  @ApiOperation({ summary: 'List what was said about an order, by whom, and what it changed, oldest first' })
  @Get(':id/audit')
  async audit(@Param() path: OrderPath, @Query() { cursor, limit }: PageQuery): Promise<Page<object>> {
    await this.find(path);
    const entries = await this.database.manager.find(AuditEntry, {
      where: {
        store_id: path.store,
        order_id: path.id,
        seq: MoreThan(fromCursor(cursor, /^\d{1,18}$/) ?? '0'),
      },
      order: { seq: 'ASC' },
      take: limit + 1,
    });
    return toPage(entries, limit, (entry) => entry.seq, toAuditView);
  }

  private async find({ store, id }: OrderPath): Promise<OrderRow> {
    const row = await this.database.manager.findOneBy(OrderRow, { store_id: store, id });
    if (!row) throw Problem.notFound(`order ${id} in store ${store}`);
    return row;
  }
}
