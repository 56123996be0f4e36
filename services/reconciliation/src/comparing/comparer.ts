import { Inject, Injectable } from '@nestjs/common';
import { OPERATOR } from '@sanad/access';
import type { OrderExtract, ShippingExtract, StockExtract } from '@sanad/extracts';
import { Problem } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { meter } from '@sanad/telemetry';
import { DataSource, type EntityManager } from 'typeorm';
import { deadlinesOf } from '../deadlines/deadlines.store';
import { unclosedOfOrders } from '../discrepancies/discrepancies.store';
import { type DiscrepancyRow, SELF } from '../discrepancies/discrepancy';
import { lockStores, recordFindings } from '../discrepancies/record-findings.store';
import { sendFixRequest } from '../discrepancies/send-fix-request';
import { kindOf } from '../kinds/kinds';
import { lockMarks, ORDERS_AT_ONCE, saveMarks } from '../marks/marks.store';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { compareOrder } from './compare-order';
import { Horizon } from './horizon';
import { nextMark } from './next-mark';

export interface Compared {
  /** Those that were asked for, or else those that came next. */
  orderIds: string[];
  unreachable: string[];
  /** Why the first of those could not be read. */
  failure?: Problem;
}

interface Sources extends Compared {
  began: Date;
  /** Its value before anything was read. */
  horizon: Date;
  orders: Map<string, OrderExtract>;
  stock: Map<string, StockExtract>;
  shipping: Map<string, ShippingExtract>;
}

/** Compares a page of a store's orders across the services, in a fixed number of calls and queries. */
@Injectable()
export class Comparer {
  private readonly compared = meter().createCounter('sanad_orders_compared', {
    description: 'Orders compared across the services',
  });

  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly horizon: Horizon,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
  ) {}

  async compare(storeId: string, which: { order_ids: string[] } | { after: string }): Promise<Compared> {
    const sources = await this.read(storeId, which);
    const { orderIds, unreachable, failure } = sources;
    if (orderIds.length === 0 || unreachable.includes('orders')) return { orderIds, unreachable, failure };
    const rows = await this.database.transaction((manager) => this.saveResults(manager, storeId, sources));
    this.compared.add(orderIds.length, { store: storeId });
    this.horizon.wake();
    for (const row of rows) await this.repair(row);
    return { orderIds, unreachable, failure };
  }

  private async read(storeId: string, which: { order_ids: string[] } | { after: string }): Promise<Sources> {
    const [began, horizon, unreachable] = [new Date(), this.horizon.passed, [] as string[]];
    let failure: Problem | undefined;
    const ask = async <T extends { order_id: string }>(
      service: string,
      extracts: Promise<T[]>,
    ): Promise<Map<string, T>> => {
      try {
        return new Map((await extracts).map((extract) => [extract.order_id, extract]));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        unreachable.push(service);
        failure ??= error;
        return new Map();
      }
    };
    const { services } = this;
    const [store, route] = [storeId, 'POST /internal/stores/{store}/extracts'] as const;
    const orders = await ask<OrderExtract>(
      'orders',
      'after' in which
        ? services.request('orders', `${route}/next`, { store, body: { ...which, limit: ORDERS_AT_ONCE } })
        : services.request('orders', route, { store, body: which }),
    );
    const known = { order_ids: [...orders.keys()] };
    const [stock, shipping] =
      orders.size > 0
        ? await Promise.all([
            ask<StockExtract>('inventory', services.request('inventory', route, { store, body: known })),
            ask<ShippingExtract>('shipments', services.request('shipments', route, { store, body: known })),
          ])
        : [new Map<string, never>(), new Map<string, never>()];
    const orderIds = 'after' in which ? known.order_ids : which.order_ids;
    return { orderIds, unreachable: unreachable.sort(), failure, began, horizon, orders, stock, shipping };
  }

  private async saveResults(
    manager: EntityManager,
    storeId: string,
    sources: Sources,
  ): Promise<DiscrepancyRow[]> {
    const { orderIds, began, horizon } = sources;
    const { reconcileMs } = this.settings;
    const pass = { began, now: new Date(), isComplete: sources.unreachable.length === 0, reconcileMs };
    await lockStores(manager, [storeId]);
    const deadlines = await deadlinesOf(manager, storeId);
    const marks = await lockMarks(manager, storeId, orderIds);
    const unclosed = new Map<string | null, DiscrepancyRow[]>();

    for (const row of await unclosedOfOrders(manager, storeId, orderIds))
      unclosed.set(row.order_id, [...(unclosed.get(row.order_id) ?? []), row]);

    const compared = orderIds.map((id) => {
      const [order, mark, rows] = [sources.orders.get(id), marks.get(id), unclosed.get(id) ?? []];
      const confirmed = mark?.awaits && mark.awaits <= horizon ? mark.suspects : [];
      const [stock, shipping] = [sources.stock.get(id), sources.shipping.get(id)];
      const input = {
        storeId,
        stock,
        shipping,
        unclosed: rows,
        confirmed,
        deadlines,
        now: began.toISOString(),
      };
      // An event may name an order that is some other system's.
      const comparison = order
        ? compareOrder({ ...input, order })
        : { reports: [], suspects: [], dueAt: null };
      return { comparison, mark: nextMark(id, mark, comparison, rows, pass) };
    });
    const kept = compared.flatMap(({ mark }) => mark ?? []);
    await saveMarks(manager, storeId, marks, kept);
    const reports = compared.flatMap(({ comparison }) => comparison.reports);
    return recordFindings(manager, reports, began);
  }

  /** Applies an automatic fix once each time that the discrepancy opens. If that does not help, it is left to a person. */
  private async repair(row: DiscrepancyRow): Promise<void> {
    const { request } = kindOf(row);
    if (!request?.isAutomatic || row.state !== 'open' || row.fixed_at) return;
    const author = { caller: OPERATOR, actor: SELF, reason: 'A local copy was behind' };
    await sendFixRequest(this.database, this.services, { row, request }, author).catch((error: unknown) => {
      // Its history has the refusal, and the next comparison tries again.
      if (!(error instanceof Problem)) throw error;
    });
  }
}
