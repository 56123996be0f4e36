import { databaseUrl } from '@sanad/database';
import { NodeProcess } from '@sanad/testing';
import { join } from 'node:path';
import { Pool } from 'pg';
import { type Arena, clearArena } from '../contestants';
import { SECRET } from '../workload';

export const HEADERS = { authorization: `Bearer ${SECRET}`, 'content-type': 'application/json' };

const NOBODY = 'http://127.0.0.1:2';

export type BusKind = 'embedded' | 'kafka';

export const SETUPS: { name: string; bus: BusKind; alone: boolean }[] = [
  { name: 'inventory alone, Kafka', bus: 'kafka', alone: true },
  { name: '`sanad up`, Kafka', bus: 'kafka', alone: false },
  { name: '`sanad up`, embedded', bus: 'embedded', alone: false },
];

/** A fresh Sanad with its default settings. */
export class Rig {
  url = '';
  process!: NodeProcess;
  readonly inventory: Pool;

  private constructor(
    readonly arena: Arena,
    readonly bus: BusKind,
  ) {
    this.inventory = new Pool({
      connectionString: databaseUrl(arena.databaseUrl, 'inventory'),
      max: 1,
      idleTimeoutMillis: 0,
    });
  }

  static async run<T>(arena: Arena, bus: BusKind, measure: (rig: Rig) => Promise<T>): Promise<T> {
    const rig = new Rig(arena, bus);
    try {
      await rig.start('up', '--data', rig.data, '--ingress-port', '0');
      return await measure(rig);
    } finally {
      await rig.inventory.end();
      await rig.process.stop();
      await clearArena(arena, bus === 'kafka');
    }
  }

  get data(): string {
    return join(this.arena.folder, 'sanad');
  }

  /** Leaves the inventory service running by itself, as it does in production. */
  async isolateInventory(): Promise<void> {
    await this.process.stop();
    await this.start('serve', 'inventory');
  }

  async addStore(id: string, items: string[], quantity = 1_000_000): Promise<void> {
    const store = { id, name: id, stock_owner: 'ledger' };
    // The commit that is being compared may be from before test stores.
    await this.post('/v1/stores', { ...store, test_store: true }).catch(() => this.post('/v1/stores', store));
    await this.post(`/v1/stores/${id}/locations`, { id: 'main', name: 'main' });
    const lines = items.map((item) => ({ item, quantity }));
    await this.post(`/v1/stores/${id}/stock/counts`, { lines });
  }

  async post(path: string, body: object): Promise<unknown> {
    const reply = await fetch(this.url + path, {
      method: 'POST',
      headers: HEADERS,
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${path}: ${text}`);
    return JSON.parse(text);
  }

  private async start(...command: string[]): Promise<void> {
    this.process = new NodeProcess([this.arena.sanad, ...command, '--bus', this.bus, '--port', '0'], {
      DATABASE_URL: this.arena.databaseUrl,
      KAFKA_BROKERS: this.arena.brokers.join(),
      SANAD_ADMIN_KEY: SECRET,
      SANAD_INTERNAL_KEY: SECRET,
      SANAD_STORES_URL: NOBODY,
      SANAD_BACKFILL_URL: NOBODY,
      SANAD_ORDERS_URL: NOBODY,
    });
    this.url = await this.process.ready();
  }
}
