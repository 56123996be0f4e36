import { Body, Controller, HttpCode, Inject, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  IsId,
  OptionalField,
  PreviewQuery,
  Problem,
  RequirePermission,
  StorePath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { BATCH_RECORDS, Outbox, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { chunksOf } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../lifecycle/order-batch';
import { changedByRequest, type ChangedOrder, OrderRecomputer } from '../lifecycle/order-recomputer';
import { StoreCopies } from '../lifecycle/store-copies';
import { erasePayloads } from '../order/erasures.store';
import {
  eraseAddressEvidence,
  findOrdersToErase,
  type FoundOrder,
  recordErasure,
} from './customer-erasure.store';
import { needsItsAddress, withoutAddresses } from './erase-handling';

class EraseDetails extends WithReason {
  @OptionalField(IsId('The `customer_id` of their orders')) customer_id?: string;
  @OptionalField(IsId('Instead of `customer_id`, for an order that has none')) order_id?: string;
}

export interface Erased {
  orders: string[];
}

@ApiTags('orders')
@Controller('v1/stores/:store/erasures')
export class ErasuresController {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly stores: StoreCopies,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  @ApiOperation({
    summary: "Erase a customer's name, phone, e-mail and addresses from the orders placed so far",
    description: 'Lines, money and stock stay. A repeat is harmless, and finishes one that was cut short.',
  })
  @RequirePermission('contacts.erase')
  @Post()
  @HttpCode(200)
  async erase(
    @Param() { store }: StorePath,
    @Query() { preview }: PreviewQuery,
    @Body() body: EraseDetails,
    @Write() { cause }: WriteRequest,
  ): Promise<Erased> {
    if ((body.customer_id === undefined) === (body.order_id === undefined))
      throw Problem.of('erasure_needs_one_subject', { field: 'customer_id' });
    await this.stores.mustExist(store);
    const find = (): Promise<FoundOrder[]> => findOrdersToErase(this.database.manager, store, body);
    const found = await find();
    if (body.order_id !== undefined && found.length === 0)
      throw Problem.of('order_not_found', { order: body.order_id, store });
    const open = found
      .filter(needsItsAddress)
      .map(({ order_id, snapshot }) => snapshot.reference ?? order_id);
    if (open.length > 0)
      throw Problem.of('erasure_blocked_by_open_orders', { orders: open.slice(0, 20).join(', ') });
    if (preview === 'true') return { orders: found.map(({ order_id }) => order_id) };

    // Each order is recorded too: a customer's erasure covers orders by their placed_at, which may be unknown.
    const subjects = found.map(({ order_id }) => `order:${order_id}`);
    if (body.customer_id) subjects.push(`customer:${body.customer_id}`);
    await this.database.transaction((manager) => recordErasure(manager, store, subjects, body));
    // The log outlives a restore, after which this has to be repeated.
    this.logger.warn({ store, customer_id: body.customer_id, order_id: body.order_id }, 'details erased');
    // Search again for orders that arrived meanwhile. Later ones are stored without the details.
    const ids = (await find()).flatMap((order) => (needsItsAddress(order) ? [] : order.order_id));
    const touched = ids.map((id) =>
      changedByRequest({ store, id }, 'contact.erased', { actor: body.actor, reason: body.reason, cause }),
    );
    for (const chunk of chunksOf(touched, BATCH_RECORDS))
      await this.outbox.transaction((work) => this.eraseFrom(work, store, chunk));
    return { orders: ids };
  }

  private async eraseFrom(work: UnitOfWork, store_id: string, touched: ChangedOrder[]): Promise<void> {
    await eraseAddressEvidence(work.manager, store_id, touched);
    const batch = await OrderBatch.open(work, touched);
    for (const { order_id, audit } of touched) {
      batch.eraseContact({ store_id, order_id }, withoutAddresses, audit);
      erasePayloads(work, { store_id, order_id }, audit.cause);
    }
    const automatic = touched.map((ref) => ({ ...ref, audit: { ...ref.audit, source: 'policy' } }));
    await this.orders.recompute(batch, automatic);
  }
}
