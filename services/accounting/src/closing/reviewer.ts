import { Injectable } from '@nestjs/common';
import type { BackfillView } from '@sanad/contracts/api';
import type { Page } from '@sanad/http';
import { Health } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { addDays, dayAt, earlier } from '@sanad/time';
import { setTimeout } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { UNRESOLVED_KINDS, type UnresolvedKind } from '../documents/unresolved';
import { lastPosition } from '../entries/entries.store';
import type { Period } from '../entries/period';
import { countUnresolved } from '../entries/unresolved.store';
import { OrderLoader } from '../loading/order-loader';
import { hasOrdersToPost } from '../loading/reads.store';

/** Well within the time that the gateway gives a request. */
const TIMEOUT_MS = 10_000;
const POLL_MS = 50;

/** How far the clocks of two machines may be apart. */
const SKEW_MS = 250;

/** Whether a period's figures are whole. */
export interface PeriodReview {
  /** Every change of an order up to the request has been posted. */
  is_caught_up: boolean;
  /** The period starts before the store was connected, and no backfill has proven those days. */
  lacks_history: boolean;
  /** The number of orders of each kind. */
  unresolved: { kind: UnresolvedKind; count: number }[];
  /** Give it to each request of an export as `through`, so that all have the same entries. */
  position: string;
}

@Injectable()
export class Reviewer {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,

    private readonly health: Health,
    private readonly loader: OrderLoader,
  ) {}

  async review(storeId: string, period: Period): Promise<PeriodReview> {
    const { manager } = this.database;
    const lacks_history = await this.lacksHistory(storeId, period);
    const is_caught_up = await this.catchUp(storeId);
    const counts = await countUnresolved(manager, storeId, period);
    const unresolved = UNRESOLVED_KINDS.flatMap((kind) => counts.find((count) => count.kind === kind) ?? []);
    return { is_caught_up, lacks_history, unresolved, position: await lastPosition(manager, storeId) };
  }

  /** Follows what was on its way when it was called through each queue in turn, so a steady flow of orders cannot hold it up. */
  async catchUp(storeId: string): Promise<boolean> {
    const deadline = performance.now() + TIMEOUT_MS;

    const queues = [
      (before: Date) => this.services.isBehind('orders', 'consumer', before),
      (before: Date) => this.services.isBehind('orders', 'outbox', before),
      (before: Date) => this.health.isBehind('consumer', before),
      () => hasOrdersToPost(this.database.manager, storeId),
    ];
    for (const isBehind of queues) {
      const before = new Date(Date.now() + SKEW_MS);
      while (await isBehind(before)) {
        if (performance.now() > deadline) return false;
        this.loader.wake();
        await setTimeout(POLL_MS);
      }
    }
    return true;
  }

  /** Orders from before a store was connected are known only as far as a backfill has proven them. */
  private async lacksHistory(storeId: string, { from, to }: Period): Promise<boolean> {
    const { connection, connected_at, timezone } = await this.services.store(storeId);
    const dayBefore = addDays(dayAt(Date.parse(connected_at), timezone), -1);
    if (from > dayBefore || (connection?.state ?? 'no_token') === 'no_token') return false;
    const lastDay = earlier(to, dayBefore);
    const proves = (run: BackfillView): boolean => {
      const provenFrom = run.state === 'completed' ? (run.from ?? from) : run.watermark;
      return provenFrom !== null && provenFrom <= from && (run.to ?? lastDay) >= lastDay;
    };
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Page<BackfillView> = await this.services.request(
        'backfill',
        'GET /v1/stores/{store}/backfills',
        { store: storeId, query: { limit: 200, cursor } },
      );
      if (page.data.some(proves)) return false;
      cursor = page.next_cursor;
    }
    return true;
  }
}
