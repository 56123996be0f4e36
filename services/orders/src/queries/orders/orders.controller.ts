import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  OrderPath,
  type Page,
  PageQuery,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { DataSource, MoreThan } from 'typeorm';
import { AuditEntry } from '../../order/audit-entry.entity';
import { type OrderView, viewOf } from '../../order/order-view';
import { type Contact, OrderRow } from '../../order/order.entity';
import { noSuchOrder } from '../../order/orders.store';
import { placeOf } from '../../order/period';
import { DetailsOnDemand } from './details-on-demand';
import { listOrders } from './order-list.store';
import { OrdersQuery } from './order-requests';

export type AuditEntryView = Omit<AuditEntry, 'seq' | 'store_id' | 'order_id'>;

const showAuditEntry = ({ seq, store_id, order_id, ...entry }: AuditEntry): AuditEntryView => entry;

@ApiTags('orders')
@Controller('v1/stores/:store/orders')
export class OrdersController {
  constructor(
    private readonly database: DataSource,
    private readonly details: DetailsOnDemand,
  ) {}

  @ApiOperation({ summary: "List a store's orders, newest first" })
  @RequirePermission('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() query: OrdersQuery): Promise<Page<OrderView>> {
    return toPage(
      await listOrders(this.database.manager, store, query),
      query.limit,
      ({ listed_at, id }) => placeOf(listed_at, id),
      viewOf,
    );
  }

  @ApiOperation({
    summary: 'Read an order. Its customer, receiver and address need `contacts.read`',
    description: 'One that is not `complete` is returned as it is, and then read from Salla.',
  })
  @RequirePermission('read')
  @Get(':id')
  async read(
    @Param() path: OrderPath,
    @CurrentCaller() caller: Caller,
  ): Promise<OrderView & Partial<Contact>> {
    const row = await this.find(path);
    if (!row.snapshot.complete) await this.details.ask({ store_id: path.store, order_id: path.id });
    return { ...viewOf(row), ...(hasPermission(caller, 'contacts.read') && row.contact) };
  }

  @ApiOperation({
    summary: "List an order's audit trail, oldest first: who did or reported what, and what changed",
  })
  @RequirePermission('read')
  @Get(':id/audit')
  async audit(
    @Param() path: OrderPath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<AuditEntryView>> {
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
    return toPage(entries, limit, (entry) => entry.seq, showAuditEntry);
  }

  private async find({ store, id }: OrderPath): Promise<OrderRow> {
    const row = await this.database.manager.findOneBy(OrderRow, { store_id: store, id });
    if (!row) throw noSuchOrder({ store_id: store, order_id: id });
    return row;
  }
}
