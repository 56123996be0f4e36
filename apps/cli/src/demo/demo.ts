import type { StoreView } from '@sanad/contracts/api';
import { ReferenceProvider, serveOverHttp as serveProvider } from '@sanad/payment-provider';
import type { WebhookSecurity } from '@sanad/salla';
import { type Endpoints, type Fault, SallaSimulator, type SimulatedStore } from '@sanad/salla-simulator';
import { DAY_MS } from '@sanad/time';
import { ReferenceWarehouse, serveOverHttp as serveWarehouse } from '@sanad/warehouse';
import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GatewayClient } from '../api/connect';
import { required } from '../settings';
import { PROVIDER } from './channel-scenario';
import { isQuiet, playPast, playPresent } from './play-scenarios';
import { DEMO_STORE, HEALED_ORDER, JUMBLED_ORDER, RELOCATED_ORDER, UNMOVED_ORDER } from './scenarios';
import { passTraffic, TRAFFIC_SECONDS } from './traffic';
import { unlessConflict, untilSteady } from './until-steady';

/** Far above Salla's plans, so that the demo is ready in seconds. */
const CALLS_PER_MINUTE = 12_000;

export const DEMO_TUNING = {
  // The demo's provider forgets its payments at each start, and would deny them.
  providerCheckMs: 10 * 365 * DAY_MS,
  // Or a relocation would take twenty minutes to need a person.
  settleMs: 10_000,
};

/** What befalls the first write to each of these. */
const FIRST_TRIES: [call: string, Fault][] = [
  [`/orders/${RELOCATED_ORDER}/inventory/relocate`, 'reply_lost'],
  [`/orders/${UNMOVED_ORDER}/inventory/relocate`, 'server_error'],
  // Salla makes this refund, so the order's history settles it.
  [`refund of ${JUMBLED_ORDER}`, 'reply_lost'],
  // Salla does not make this one, and its answer does not say so. A person must check.
  [`refund of ${HEALED_ORDER}`, 'server_error'],
];

/** It only fails while Sanad is stopping, or its database is down, which Sanad itself reports. */
const unreported = (): void => undefined;

/** A simulated Salla with one store, which is kept from one start to the next. */
export class Demo {
  private readonly closing = new AbortController();
  private readonly gate = new EventEmitter();
  private readonly store: SimulatedStore;
  private faults = new Map<string, Fault>();
  private traffic?: NodeJS.Timeout;

  private constructor(
    private readonly simulator: SallaSimulator,
    readonly salla: Endpoints,
    private readonly file: string,
  ) {
    this.store = simulator.addStore({
      ...DEMO_STORE,
      callsPerMinute: CALLS_PER_MINUTE,
      issuesInvoices: true,
    });
    // Calls wait until the app is installed again: the simulator does not know the last start's tokens.
    const installed = once(this.gate, 'installed').then(() => undefined);
    simulator.beforeCall = ({ method, path }) => {
      const call = method === 'GET' ? '' : this.nameOfWrite(path);
      const fault = this.faults.get(call);
      this.faults.delete(call);
      return fault ?? installed;
    };
  }

  static async listen(folder: string): Promise<Demo> {
    const simulator = new SallaSimulator({
      webhookRetryMs: 200,
      readings: { relocationMoves: 'claim', actualTimes: 'as_sent', invoiceListHasNumbers: true },
    });
    return new Demo(simulator, await simulator.listen(), join(folder, 'simulated-store'));
  }

  /** Installs the app, plays the scenarios if the store is new, and lets shoppers in. */
  async play(gateway: GatewayClient, ingressUrl: string, { secrets }: WebhookSecurity): Promise<void> {
    const { simulator, store, closing } = this;
    const api = gateway.forStore(store.id);
    const isNew = !existsSync(this.file);
    await gateway.call('POST /v1/stores', { body: DEMO_STORE }).catch(unlessConflict);
    const { connected_at } = (await api.call('PATCH /', { body: { test_store: true } })) as StoreView;
    const secret = required(secrets[0], 'SALLA_WEBHOOK_SECRET');
    simulator.sendWebhooksTo({ url: `${ingressUrl}/webhooks/salla`, secret });
    if (isNew) await playPast(simulator, store, Date.parse(connected_at));
    else store.restore(readFileSync(this.file));

    await store.install();
    await untilSteady(() => isQuiet(api));
    this.gate.emit('installed');
    const target = { ...gateway.connection, storeId: store.id };
    void serveProvider(new ReferenceProvider(PROVIDER), target, closing.signal, unreported);
    const openWarehouses = (): void => {
      for (const { id } of store.branches)
        void serveWarehouse(new ReferenceWarehouse(String(id)), target, closing.signal, unreported);
    };
    if (isNew) {
      this.faults = new Map(FIRST_TRIES);
      await playPresent(api, store, ingressUrl, openWarehouses);
      this.faults.clear();
    } else openWarehouses();

    this.save();
    this.traffic = setInterval(() => {
      passTraffic(api, store).then(() => this.save(), unreported);
    }, TRAFFIC_SECONDS * 1_000);
  }

  async close(): Promise<void> {
    this.closing.abort();
    clearInterval(this.traffic);
    await this.simulator.close();
    if (this.traffic) this.save();
  }

  /** A refund's path has its transaction's id, which is not known beforehand, so it is named by its order. */
  private nameOfWrite(path: string): string {
    const refunded = this.store.payments.transactions.find(({ id }) => path.endsWith(`/transactions/${id}`));
    return refunded ? `refund of ${refunded.order.id}` : path;
  }

  private save(): void {
    writeFileSync(`${this.file}.new`, this.store.save(), { mode: 0o600 });
    renameSync(`${this.file}.new`, this.file);
  }
}
