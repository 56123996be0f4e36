import type { BackfillView } from '@sanad/backfill';
import type { Page } from '@sanad/http';
import { freePort } from '@sanad/local-servers';
import {
  type AnsweredCall,
  DAY_MS,
  type Readings,
  SallaSimulator,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { NodeProcess } from '@sanad/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { SANAD } from '../contestants';
import { SECRET } from '../workload';

const HISTORY_MS = 3 * 365 * DAY_MS;

/** A fresh `sanad up` with its default settings, and a simulated Salla with its real minutes. */
export class Rig {
  readonly calls: AnsweredCall[] = [];

  private constructor(
    readonly simulator: SallaSimulator,
    readonly sanad: NodeProcess,
    private readonly url: string,
  ) {
    simulator.on('answered', (call) => this.calls.push(call));
  }

  static async run<T>(
    measure: (rig: Rig) => Promise<T>,
    nodeFlags: string[] = [],
    bus = 'embedded',
  ): Promise<T> {
    const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
    const simulator = new SallaSimulator();
    const port = String(await freePort());
    simulator.sendWebhooksTo({ url: `http://127.0.0.1:${port}/webhooks/salla`, secret: SECRET });
    const flags = [
      '--bus',
      bus,
      '--port',
      '0',
      '--ingress-port',
      port,
      '--kafka-port',
      String(await freePort()),
    ];
    const sanad = new NodeProcess([...nodeFlags, SANAD, 'up', '--data', folder, ...flags], {
      SALLA_API_URL: (await simulator.listen()).apiUrl,
      SALLA_WEBHOOK_SECRET: SECRET,
      SANAD_ADMIN_KEY: SECRET,
    });
    try {
      return await measure(new Rig(simulator, sanad, await sanad.ready()));
    } finally {
      await sanad.stop();
      await simulator.close();
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Its orders are spread over three years. */
  addStore(
    id: number,
    orders: number,
    callsPerMinute: number,
    readings: Partial<Readings> = {},
  ): SimulatedStore {
    const store = this.simulator.addStore({ id: String(id), callsPerMinute, readings });
    store.addHistory(orders, Date.now() - HISTORY_MS, Date.now());
    return store;
  }

  async api<T>(method: string, store: SimulatedStore, path: string, body?: object): Promise<T> {
    const headers = {
      authorization: `Bearer ${SECRET}`,
      ...(body && { 'content-type': 'application/json' }),
    };
    const reply = await fetch(`${this.url}/v1/stores/${store.id}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return (await reply.json()) as T;
  }

  /** Installs the app, and gives the seconds until the store's history is proven. */
  async backfill(store: SimulatedStore): Promise<number> {
    const installedAt = Date.now();
    await store.install();
    for (;;) {
      await setTimeout(1_000);
      const [backfill] = (await this.api<Page<BackfillView>>('GET', store, '/backfills')).data;
      if (!backfill?.finished_at) continue;
      if (backfill.state !== 'completed' || backfill.listed !== store.orders.size)
        throw new Error(`The backfill went wrong: ${JSON.stringify(backfill)}`);
      return (Date.parse(backfill.finished_at) - installedAt) / 1000;
    }
  }
}
