import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { demandTestStore, Problem, Services } from '@sanad/http';
import { v7 as uuidv7 } from 'uuid';
import { Translator } from './translator';

/** Keeps `sanad webhooks send` and the simulator away from real stores. Salla's own webhooks never come here. */
@Injectable()
export class SimulatedWebhooks {
  constructor(
    private readonly translator: Translator,
    private readonly services: Services,
  ) {}

  /** A store that has not been added has no orders to spoil, so its payloads can be tried out. */
  async refuseForRealStore(body: Buffer): Promise<void> {
    const arrival = { id: uuidv7(), body, receivedAt: new Date(), traceparent: undefined, carrier: null };
    const storeId = this.translator.translate(arrival)?.verdict.store_id;
    if (!storeId) return;
    if (!this.services.names.includes('stores'))
      throw Problem.unavailable(
        'Ingress cannot ask whether this is a test store. Set SANAD_STORES_URL for it',
      );
    try {
      demandTestStore(await this.services.ask<Store>('stores', `/v1/stores/${storeId}`), 'Salla');
    } catch (error) {
      if (!(error instanceof Problem && error.status === 404)) throw error;
    }
  }
}
