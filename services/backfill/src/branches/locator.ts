import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import { firstCause, Outbox } from '@sanad/messaging';
import { locatedOrder, type SallaApi, SallaFailure, uncachedEarliestDay } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { addDays, dayAt, RIYADH } from '@sanad/time';
import { DataSource } from 'typeorm';
import { BACKFILL_SETTINGS, type BackfillSettings } from '../backfill-settings';
import type { PassContext } from '../backfills/run';
import { Peers } from '../common/peers';
import { publishObservation } from '../observing/observe';
import { findUnlocated, saveLocatorRun } from './branches.store';
const TURNS_PER_SWEEP = 30;
const MAX_PAGES = 300;

/** Salla names an order's branch only once it has a shipment. Until then, only the list's branch filter shows it. */
@Injectable()
export class Locator {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly peers: Peers,
    @Inject(BACKFILL_SETTINGS) private readonly settings: BackfillSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Looks for the newest orders that are due, and those of the two days before. False if none is due. */
  async locate({ store, lease, lane }: PassContext): Promise<boolean> {
    const wanted = await findUnlocated(this.database.manager, store.id);
    if (wanted.length === 0) return false;

    const startedAt = new Date();
    const salla = this.peers.salla(store.id, lane, { signal: lease.signal });
    const times = wanted.map(({ placed_at }) => placed_at.getTime());
    const listed = await this.branchesOfOrders(salla, store.id, Math.min(...times), Math.max(...times));
    // An order under two branches is split, or the filter is ignored. Neither says where a line is.
    const found = wanted.flatMap(({ order_id }) => {
      const [branch, another] = listed?.get(order_id) ?? [];
      return branch && !another ? { order_id, branch } : [];
    });
    const restMs = this.settings.sweepMs / TURNS_PER_SWEEP;
    await this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      for (const { order_id, branch } of found)
        publishObservation(work, store.id, order_id, locatedOrder(branch, new Date()), firstCause());
      await saveLocatorRun(work.manager, store.id, {
        tried: listed ? wanted.map(({ order_id }) => order_id) : [],
        found: found.map(({ order_id }) => order_id),
        oldest: new Date(listed ? Math.min(...times) : 0),
        startedAt,
        restMs,
      });
    });
    return true;
  }

  /** Null after an outage, which costs no order a try. */
  private async branchesOfOrders(
    salla: SallaApi,
    storeId: string,
    oldest: number,
    newest: number,
  ): Promise<Map<string, Set<string>> | null> {
    const listed = new Map<string, Set<string>>();
    try {
      for (const { id, active, outside_salla } of (await this.peers.store(storeId)).locations ?? []) {
        if (!active || outside_salla) continue;
        for await (const orderId of ordersOf(salla, id, oldest, newest))
          listed.set(orderId, (listed.get(orderId) ?? new Set<string>()).add(id));
      }
      return listed;
    } catch (error) {
      if (!(error instanceof SallaFailure || error instanceof Problem)) throw error;
      this.logger.warn({ store: storeId, cause: error.message }, "orders' branches could not be read");
      return error instanceof SallaFailure && error.kind === 'refused' ? new Map() : null;
    }
  }
}

async function* ordersOf(
  salla: SallaApi,
  branch: string,
  oldest: number,
  newest: number,
): AsyncGenerator<string> {
  const days = { from_date: uncachedEarliestDay(), to_date: addDays(dayAt(newest, RIYADH), 2) };
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { rows, lastPage } = await salla.listOrders(
      { sort_by: 'created_at-desc', 'branch[]': branch, ...days },
      page,
    );
    yield* rows.flatMap(({ orderId }) => orderId ?? []);
    if (page >= lastPage || Date.parse(rows.at(-1)?.observation?.fields.placed_at ?? '') < oldest) return;
  }
}
