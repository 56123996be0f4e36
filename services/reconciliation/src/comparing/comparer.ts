import { Inject, Injectable } from '@nestjs/common';
import { OPERATOR } from '@sanad/access';
import type { OrderExtract, ShippingExtract, StockExtract } from '@sanad/extracts';
import { Problem } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { meter } from '@sanad/telemetry';
import { DataSource, type EntityManager } from 'typeorm';
import { type Row, SELF } from '../discrepancies/discrepancy';
import { lockStores, record } from '../discrepancies/record';
import { applyRemedy } from '../discrepancies/remedy';
import { kindOf } from '../kinds/kinds';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { deadlinesOf } from './deadlines.store';
import { Horizon } from './horizon';
import { judgeOrder } from './judge-order';
import { lockMarks, saveMarks } from './marks';
import { nextMark } from './next-mark';

export const ORDERS_AT_ONCE = 500;

export interface Compared {
  /** Those that were asked for, or else those that came next. */
  orderIds: string[];
  unreachable: string[];
  /** Why the first of those could not be read. */
  failure?: Problem;
}

interface Reading extends Compared {
  began: Date;
  /** As it stood before anything was read. */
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
    const reading = await this.read(storeId, which);
    const { orderIds, unreachable, failure } = reading;
    if (orderIds.length === 0 || unreachable.includes('orders')) return { orderIds, unreachable, failure };
    const rows = await this.database.transaction((manager) => this.settle(manager, storeId, reading));
    this.compared.add(orderIds.length, { store: storeId });
    this.horizon.wake();
    for (const row of rows) await this.repair(row);
    return { orderIds, unreachable, failure };
  }

  private async read(storeId: string, which: { order_ids: string[] } | { after: string }): Promise<Reading> {
    const [began, horizon, unreachable] = [new Date(), this.horizon.passed, [] as string[]];
    let failure: Problem | undefined;
    const ask = async <T extends { order_id: string }>(
      service: string,
      question: object,
      path = '',
    ): Promise<Map<string, T>> => {
      try {
        const extracts = await this.services.request<T[]>(
          service,
          `/internal/stores/${storeId}/extracts${path}`,
          question,
        );
        return new Map(extracts.map((extract) => [extract.order_id, extract]));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        unreachable.push(service);
        failure ??= error;
        return new Map();
      }
    };
    const orders = await ('after' in which
      ? ask<OrderExtract>('orders', { ...which, limit: ORDERS_AT_ONCE }, '/next')
      : ask<OrderExtract>('orders', which));
    const known = { order_ids: [...orders.keys()] };
    const [stock, shipping] =
      orders.size > 0
        ? await Promise.all([ask<StockExtract>('inventory', known), ask<ShippingExtract>('shipments', known)])
        : [new Map<string, never>(), new Map<string, never>()];
    const orderIds = 'after' in which ? known.order_ids : which.order_ids;
    return { orderIds, unreachable: unreachable.sort(), failure, began, horizon, orders, stock, shipping };
  }

  private async settle(manager: EntityManager, storeId: string, reading: Reading): Promise<Row[]> {
    const { orderIds, began, horizon } = reading;
    const { reconcileMs } = this.settings;
    const pass = { began, now: new Date(), isComplete: reading.unreachable.length === 0, reconcileMs };
    await lockStores(manager, [storeId]);
    const deadlines = await deadlinesOf(manager, storeId);
    const marks = await lockMarks(manager, storeId, orderIds);
    const standing = new Map<string | null, Row[]>();
    const open = `SELECT * FROM discrepancies WHERE store_id = $1 AND order_id = ANY ($2) AND state <> 'closed'`;
    for (const row of await manager.query<Row[]>(open, [storeId, orderIds]))
      standing.set(row.order_id, [...(standing.get(row.order_id) ?? []), row]);

    const judged = orderIds.map((id) => {
      const [order, mark, rows] = [reading.orders.get(id), marks.get(id), standing.get(id) ?? []];
      const outlasted = mark?.awaits && mark.awaits <= horizon ? mark.suspects : [];
      const sources = { stock: reading.stock.get(id), shipping: reading.shipping.get(id) };
      // An event may name an order that is some other system's.
      const judgement = order
        ? judgeOrder({
            storeId,
            order,
            ...sources,
            standing: rows,
            outlasted,
            deadlines,
            now: began.toISOString(),
          })
        : { verdicts: [], suspects: [], dueAt: null };
      return { judgement, mark: nextMark(id, mark, judgement, rows, pass) };
    });
    await saveMarks(
      manager,
      storeId,
      marks,
      judged.flatMap(({ mark }) => mark ?? []),
    );
    return record(
      manager,
      judged.flatMap(({ judgement }) => judgement.verdicts),
      began,
    );
  }

  /** Applies an automatic fix once each time that the discrepancy opens. If that does not help, it is left to a person. */
  private async repair(row: Row): Promise<void> {
    const { remedy } = kindOf(row);
    if (!remedy?.isAutomatic || row.state !== 'open' || row.fixed_at) return;
    const signature = { caller: OPERATOR, actor: SELF, reason: 'A local copy was behind' };
    await applyRemedy(this.database, this.services, { row, remedy }, signature).catch((error: unknown) => {
      // Its history has the refusal, and the next look tries again.
      if (!(error instanceof Problem)) throw error;
    });
  }
}
