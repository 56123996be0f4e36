import { Injectable } from '@nestjs/common';
import type { Location, Order, OrderObservation, Store } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { Refusal } from '@sanad/refusals';
import { missingOrder, type RetryLimit, SallaApi, SallaFailure, Untranslatable } from '@sanad/salla';
import { sallaSender, ServiceClient, type ServiceReplyTo } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { OrderRef } from '../order/orders.store';
import { DestinationPlanner } from '../routing/destination-planner';
import { RELOCATION_POLICY } from '../routing/relocation-policy';
import { StockCoverage } from '../routing/stock-coverage';
import { queuedMoves } from './orders-to-move.store';
import { unitsToMove } from './plan-moves';
import type { BranchLookup } from './relocation';

type ProbeAnswer = ServiceReplyTo<'backfill', 'POST /internal/stores/{store}/orders/{id}/branches'>['answer'];

/** True for a failed read that can be tried again later. */
export const isUnanswered = (error: unknown): error is Error =>
  error instanceof SallaFailure || error instanceof Untranslatable || error instanceof Problem;

/** What a relocation reads, from Salla and from the other services. */
@Injectable()
export class RelocationSources {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
  ) {}

  store(id: string): Promise<Store> {
    return this.services.store(id);
  }

  async coverage(storeId: string, order_ids: string[]): Promise<StockCoverage> {
    const input = { store: storeId, body: { order_ids } };
    return new StockCoverage(
      await this.services.request('inventory', 'POST /internal/stores/{store}/cover', input),
    );
  }

  /** Plans from the last stock sweep, with no call to Salla. Each relocation's preflight checks the stock again. */
  async planner(storeId: string, locations: Location[], orderIds: string[]): Promise<DestinationPlanner> {
    const { manager } = this.database;
    const queued = await queuedMoves(manager, storeId);
    const coverage = await this.coverage(storeId, [...orderIds, ...queued.map(({ id }) => id)]);
    const planner = new DestinationPlanner(
      locations,
      await RELOCATION_POLICY.read(manager, storeId),
      coverage,
    );
    // A queued relocation has no hold yet, but its units must not be offered twice.
    for (const { intent, ...order } of queued) {
      const wanted = unitsToMove(order, intent.source, coverage);
      if (wanted instanceof Refusal) continue;
      const units = intent.items?.filter(
        ({ id, quantity }) => quantity > 0 && wanted.units.some((line) => line.id === id),
      );
      planner.take(order.id, units ?? wanted.units, intent.destination);
    }
    return planner;
  }

  /** One sweep serves all relocations, and inventory decides when it runs. */
  async askForSweep(storeId: string, { reply }: StockCoverage): Promise<void> {
    if (!reply.sweeping)
      await this.services.request('inventory', 'POST /v1/stores/{store}/stock/sweep', { store: storeId });
  }

  /** Throws `Untranslatable`. */
  async order({ store_id, order_id }: OrderRef, retryLimit: RetryLimit): Promise<OrderObservation> {
    const details = await this.salla(store_id, retryLimit).order(order_id);
    return details ? details.observeLines() : missingOrder(new Date());
  }

  /** Null if it has no shipment that names a branch. */
  async byShipments({ store_id, order_id }: OrderRef, signal: AbortSignal): Promise<BranchLookup | null> {
    const branches = await this.salla(store_id, { signal }).shipmentBranches(order_id);
    return Object.keys(branches).length > 0
      ? { by: 'shipments', at: new Date().toISOString(), branches }
      : null;
  }

  /** Asks through backfill, which schedules all reads of the store's order list. This may wait for a pass to end. */
  async byFilter(
    { store_id, order_id }: OrderRef,
    { reference }: Order,
    branches: string[],
    signal: AbortSignal,
  ): Promise<BranchLookup> {
    const input = {
      store: store_id,
      id: order_id,
      body: { id: uuidv7(), reference: reference ?? '', branches },
    };
    const route = 'POST /internal/stores/{store}/orders/{id}/branches';
    let answer: ProbeAnswer = reference === null ? { listed: null, at: new Date().toISOString() } : null;
    while (!answer) {
      signal.throwIfAborted();
      ({ answer } = await this.services.request('backfill', route, input));
    }
    if ('failure' in answer) throw new SallaFailure('outage', answer.failure);
    return {
      by: 'branch_filter',
      at: answer.at,
      branches: Object.fromEntries((answer.listed ?? []).map((id) => [id, null])),
    };
  }

  private salla(storeId: string, retryLimit: RetryLimit): SallaApi {
    return new SallaApi(sallaSender(this.services, 'orders', storeId), 'reconciliation', retryLimit);
  }
}
