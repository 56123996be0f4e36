import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { Health } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { setTimeout } from 'node:timers/promises';

type Stage = [service: string, part: 'outbox' | 'consumer'];

const TO_ORDERS: Stage[] = [
  ['backfill', 'outbox'],
  ['orders', 'consumer'],
  ['orders', 'outbox'],
];

/** For each stage. Under Debezium, an outbox keeps a row for a few seconds after it was sent. */
const TIMEOUT_MS = 5_000;
const POLL_MS = 100;

/** Says how far this service has learned of a store's orders. That backfill has read one is not enough: it may be waiting in a queue. */
@Injectable()
export class OrderWatermark {
  constructor(
    private readonly services: ServiceClient,
    private readonly health: Health,
  ) {}

  /** Null while a service is down or behind. A remainder then waits a sweep longer. */
  async through(storeId: string): Promise<Instant | null> {
    try {
      // Orders may answer what it is told by asking backfill for the branch, so the way is gone over twice.
      const read = await this.swept(storeId);
      if (!read || !(await this.passes([...TO_ORDERS, ['backfill', 'consumer']]))) return null;
      const located = await this.swept(storeId);
      if (!located || !(await this.passes([...TO_ORDERS, ['inventory', 'consumer']]))) return null;
      return read < located ? read : located;
    } catch (error) {
      if (error instanceof Problem) return null;
      throw error;
    }
  }

  private async swept(storeId: string): Promise<Instant | null> {
    const input = { store: storeId, timeoutMs: TIMEOUT_MS };
    return (await this.services.request('backfill', 'GET /internal/stores/{store}/swept', input)).through;
  }

  /** Waits for each stage in turn to be done with what it holds by then. */
  private async passes(stages: Stage[]): Promise<boolean> {
    for (const stage of stages) {
      const before = new Date();
      while (await this.isBehind(stage, before)) {
        if (Date.now() > before.getTime() + TIMEOUT_MS) return false;
        await setTimeout(POLL_MS);
      }
    }
    return true;
  }

  private async isBehind([service, part]: Stage, before: Date): Promise<boolean> {
    if (service === 'inventory') return this.health.isBehind(part, before);
    return this.services.isBehind(service, part, before, TIMEOUT_MS);
  }
}
