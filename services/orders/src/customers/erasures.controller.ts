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
import { DataSource } from 'typeorm';
import { SALLA_CHANGE } from '../fulfillment/handling/messages';
import { OrderBatch } from '../lifecycle/order-batch';
import { changedByRequest, type ChangedOrder, OrderRecomputer } from '../lifecycle/order-recomputer';
import { StoreCopies } from '../lifecycle/store-copies';
import { erasePayloads } from '../order/erasures.store';
import { lockStoreCopies, type StoredOrder } from '../order/orders.store';
import { needsItsAddress, withoutAddresses } from './erase-handling';

class EraseDetails extends WithReason {
  @OptionalField(IsId('The `customer_id` of their orders')) customer_id?: string;
  @OptionalField(IsId('In its place, for an order that has none')) order_id?: string;
}

export interface Erased {
  orders: string[];
}

type Found = Pick<StoredOrder, 'order_id' | 'snapshot' | 'handling'>;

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
      throw Problem.invalidField('customer_id', 'or order_id must be given, and not both');
    await this.stores.mustExist(store);
    const found = await this.find(store, body);
    if (body.order_id !== undefined && found.length === 0)
      throw Problem.notFound(`order ${body.order_id} in store ${store}`);
    const open = found.filter(needsItsAddress).map(({ order_id }) => order_id);
    if (open.length > 0)
      throw new Problem(
        409,
        'orders_open',
        `These orders still need the address: ${open.slice(0, 20).join(', ')}. Finish or cancel them first`,
      );
    if (preview === 'true') return { orders: found.map(({ order_id }) => order_id) };

    // Each by name too, since Salla may not have said when it was placed.
    const subjects = found.map(({ order_id }) => `order:${order_id}`);
    await this.record(
      store,
      body.customer_id ? [...subjects, `customer:${body.customer_id}`] : subjects,
      body,
    );
    // The log outlives a restore, after which this has to be repeated.
    this.logger.warn({ store, customer_id: body.customer_id, order_id: body.order_id }, 'details erased');
    // Again, for any that was first heard of meanwhile. From now on they come in without the details.
    const ids = (await this.find(store, body)).flatMap((one) => (needsItsAddress(one) ? [] : one.order_id));
    const touched = ids.map((id) =>
      changedByRequest({ store, id }, 'contact.erased', { actor: body.actor, reason: body.reason, cause }),
    );
    for (let at = 0; at < touched.length; at += BATCH_RECORDS)
      await this.outbox.transaction((work) =>
        this.eraseFrom(work, store, touched.slice(at, at + BATCH_RECORDS)),
      );
    return { orders: ids };
  }

  /** By customer, it reads all of the store's orders: an index would cost every order, for a rare request. */
  private find(store: string, { customer_id, order_id }: EraseDetails): Promise<Found[]> {
    const which = order_id === undefined ? `snapshot ->> 'customer_id'` : 'id';
    return this.database.query(
      `SELECT id AS order_id, snapshot, handling FROM orders WHERE store_id = $1 AND ${which} = $2 ORDER BY id`,
      [store, order_id ?? customer_id],
    );
  }

  private record(store: string, subjects: string[], { actor = 'api', reason }: EraseDetails): Promise<void> {
    return this.database.transaction(async (manager) => {
      await lockStoreCopies(manager, [store]);
      await manager.query(
        `WITH noted AS (UPDATE store_copies SET has_erasures = true WHERE id = $1)
         INSERT INTO erasures SELECT $1, unnest($2::text[]), now(), $3, $4
         ON CONFLICT (store_id, subject) DO UPDATE SET erased_at = now(), actor = $3, reason = $4`,
        [store, subjects, actor, reason],
      );
    });
  }

  private async eraseFrom(work: UnitOfWork, store_id: string, touched: ChangedOrder[]): Promise<void> {
    // A write's row is locked before its order's.
    await work.manager.query(
      `UPDATE remote_writes SET evidence = '{"address_before": null}', detail = CASE WHEN reply <> 'rejected' THEN detail END
       WHERE store_id = $1 AND kind = $2 AND subject = ANY ($3)`,
      [store_id, SALLA_CHANGE, touched.map(({ order_id }) => order_id)],
    );
    const batch = await OrderBatch.open(work, touched);
    for (const { order_id, audit } of touched) {
      batch.eraseContact({ store_id, order_id }, withoutAddresses, audit);
      erasePayloads(work, { store_id, order_id }, audit.cause);
    }
    await this.orders.recompute(
      batch,
      touched.map((touched) => ({ ...touched, audit: { ...touched.audit, source: 'policy' } })),
    );
  }
}
