import { Injectable } from '@nestjs/common';
import { Problem, requireTestStore } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { v7 as uuidv7 } from 'uuid';
import { Translator } from './translator';

/** Keeps `sanad webhooks send` and the simulator away from real stores. Salla's own webhooks never come here. */
@Injectable()
export class SimulatedWebhooks {
  constructor(
    private readonly translator: Translator,
    private readonly services: ServiceClient,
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
      requireTestStore(await this.services.store(storeId), 'Salla');
    } catch (error) {
      if (!(error instanceof Problem && error.status === 404)) throw error;
    }
  }
}
