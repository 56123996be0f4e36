import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import type { AuditContext } from '../order/audit-context';
import { lockStoreCopies, type OrderRef } from '../order/orders.store';
import { StoreCopy } from '../order/store-copy.entity';
import { OrderBatch } from './order-batch';

/** The copy keeps the highest version. */
export async function copyStore(
  work: UnitOfWork,
  store: Store,
  version: number,
  audit: AuditContext,
): Promise<void> {
  await lockStoreCopies(work.manager, [store.id]);
  const before = await work.manager.findOneBy(StoreCopy, { id: store.id });
  const { fulfillment = null, status = null } = store.automation_since ?? {};
  const readable = (store.connection?.state ?? 'no_token') !== 'no_token';
  await work.manager.query(
    `INSERT INTO store_copies AS copy (id, version, timezone, connected_at, readable, stock_owner, locations, fulfillment_since, status_since, is_restored)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
     ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, readable = $5, stock_owner = $6, locations = $7,
       fulfillment_since = $8, status_since = $9, is_restored = $10
     WHERE copy.version <= $2`,
    [
      store.id,
      version,
      store.timezone,
      store.connected_at,
      readable,
      store.stock_owner,
      JSON.stringify(store.locations ?? []),
      fulfillment,
      status,
      Boolean(store.restored),
    ],
  );
  if (!before) await recomputeEarlyOrders(work, store, audit);
  // An order may have overtaken the news of the switch, or have been waiting to learn of the store's only branch.
  const isNews = before?.fulfillment_since?.toISOString() !== fulfillment || !before.locations?.length;
  if (fulfillment && isNews)
    await work.manager.query(
      `UPDATE orders SET due_at = now()
       WHERE store_id = $1 AND listed_at >= date_trunc('second', $2::timestamptz) AND created_at >= $2 AND handling ->> 'released_at' IS NULL`,
      [store.id, fulfillment],
    );
}

/** An order placed after the store was connected may have overtaken the news of that. */
async function recomputeEarlyOrders(work: UnitOfWork, store: Store, audit: AuditContext): Promise<void> {
  const overtakers = await work.manager.query<OrderRef[]>(
    `SELECT store_id, id AS order_id FROM orders
     WHERE store_id = $1 AND (listed_at >= $2 OR placed_at IS NULL) AND (snapshot ->> 'historical')::boolean`,
    [store.id, store.connected_at],
  );
  if (overtakers.length === 0) return;
  const batch = await OrderBatch.open(work, overtakers);
  for (const ref of overtakers) batch.reviseHistorical(ref, audit);
  await batch.save();
}

/** A request can overtake the event that tells of its store. */
@Injectable()
export class StoreCopies {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
  ) {}

  /** Asks the owner, which answers 404 for a store that it does not have. */
  async refresh(id: string): Promise<void> {
    const { store, version } = await this.services.request<{ store: Store; version: number }>(
      'stores',
      `/internal/stores/${id}`,
    );
    const held = await this.database.manager.findOneBy(StoreCopy, { id });
    if (held?.stock_owner && Number(held.version) >= version) return;
    const audit = {
      actor: 'stores',
      action: 'store.read',
      source: 'event',
      stamp: null,
      cause: firstCause(),
    };
    await this.outbox.transaction((work) => copyStore(work, store, version, audit));
  }

  async mustExist(id: string): Promise<void> {
    if (!(await this.database.manager.existsBy(StoreCopy, { id }))) await this.refresh(id);
  }
}
