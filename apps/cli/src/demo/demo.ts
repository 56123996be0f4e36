import type { BackfillView } from '@sanad/backfill';
import type { Store } from '@sanad/contracts';
import type { SystemStatus } from '@sanad/gateway';
import type { Page } from '@sanad/http';
import type { StockView } from '@sanad/inventory';
import type { PlacementView, RelocationView } from '@sanad/orders';
import { ReferenceProvider, serveOverHttp } from '@sanad/payment-provider';
import type { WebhookSecurity } from '@sanad/salla';
import {
  CATALOGUE,
  DAY_MS,
  type Endpoints,
  MAIN_BRANCH,
  SallaSimulator,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { EventEmitter, once } from 'node:events';
import { type ApiClient, ApiError } from '../api-client';
import { required } from '../settings';
import { cancelAfterTransfer, placeByPhone, PROVIDER } from './channel-story';
import { tellOfPickup } from './pickup-story';
import { COLLECTED_ORDER, DEMO_STORE, PAST_ORDERS, RELOCATED_ORDER, STORIES, WAYBILL } from './stories';
import { untilSteady } from './until-steady';
import { recallWarehouseOrders, tellOfReturn, tellOfWarehouse } from './warehouse-stories';

const HOUR_MS = 3_600_000;
const UNITS = 40;
const JEDDAH = 500200;

const RELOCATION = {
  operation_key: 'demo',
  source: String(MAIN_BRANCH),
  destination: String(JEDDAH),
  reason: 'Jeddah can ship it today',
  actor: 'demo',
};

/** Far above Salla's plans, so that the demo is ready in seconds. */
const CALLS_PER_MINUTE = 12_000;

export interface Played {
  relocationId: string;
  phoneOrderId: string;
  returnId: string;
}

/** A simulated Salla with one store, which is the same store at each start. */
export class Demo {
  private readonly closing = new AbortController();

  private constructor(
    private readonly simulator: SallaSimulator,
    readonly salla: Endpoints,
    private readonly open: () => void,
  ) {}

  /** Calls wait until the app is installed again: the simulator does not know the last start's tokens. */
  static async listen(): Promise<Demo> {
    const simulator = new SallaSimulator({
      webhookRetryMs: 200,
      readings: { relocationMoves: 'claim', actualTimes: 'as_sent', invoiceListHasNumbers: true },
    });
    const gate = new EventEmitter();
    const opened = once(gate, 'open').then(() => undefined);
    simulator.beforeCall = ({ path }) =>
      path === `/orders/${RELOCATED_ORDER}/inventory/relocate` ? 'reply_lost' : opened;
    return new Demo(simulator, await simulator.listen(), () => gate.emit('open'));
  }

  /** Sends the stories' webhooks, installs the app, waits until the store's history and stock are in, and plays the other stories. */
  async play(api: ApiClient, ingressUrl: string, { secrets }: WebhookSecurity): Promise<Played> {
    const path = `/v1/stores/${DEMO_STORE.id}`;
    const { connected_at } = await api
      .call<Store>('POST', '/v1/stores', DEMO_STORE)
      .catch((error: unknown) => {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        return api.call<Store>('GET', path);
      });
    const start = Math.floor(Date.parse(connected_at) / HOUR_MS) * HOUR_MS - 12 * HOUR_MS;
    const secret = required(secrets[0], 'SALLA_WEBHOOK_SECRET');
    this.simulator.sendWebhooksTo({ url: `${ingressUrl}/webhooks/salla`, secret });
    const store = this.simulator.addStore({
      ...DEMO_STORE,
      callsPerMinute: CALLS_PER_MINUTE,
      issuesInvoices: true,
    });
    for (const product of CATALOGUE) for (const { id } of store.branches) store.stock.set(product, id, UNITS);
    store.addHistory(PAST_ORDERS, start - 730 * DAY_MS, start);
    const [earlier] = await api.all<RelocationView>(`${path}/relocations`, { order_id: RELOCATED_ORDER });
    await this.tell(store, start, Number(earlier?.moved ? earlier.destination : MAIN_BRANCH));
    await recallWarehouseOrders(api, store);

    await store.install();
    await untilSteady(() => isQuiet(api));
    this.open();
    await untilSteady(async () => {
      const { data } = await api.call<Page<BackfillView>>('GET', `${path}/backfills`);
      return (
        data.every(({ state, details_pending }) => state !== 'running' && details_pending === 0) &&
        (await api.all<StockView>(`${path}/stock`)).some(({ reserved }) => reserved > 0) &&
        isQuiet(api)
      );
    });
    const returnId = await tellOfReturn(api, path);
    await tellOfPickup(api, ingressUrl, store);
    // Nothing plays this ERP, so it never books the relocation.
    await api.call('PUT', `${path}/systems/erp`);
    await api.call('PUT', `${path}/deadlines`, { acknowledgement: 1 });
    const { id } = await api.call<RelocationView>(
      'POST',
      `${path}/orders/${RELOCATED_ORDER}/relocations`,
      RELOCATION,
    );
    const gateway = { url: api.url, key: api.key, storeId: store.id };
    // It only fails while Sanad is stopping, or its database is down, which Sanad itself reports.
    void serveOverHttp(new ReferenceProvider(PROVIDER), gateway, this.closing.signal, () => undefined);
    const phoneOrderId = await placeByPhone(api, path);
    await cancelAfterTransfer(api, path);
    await tellOfWarehouse(api, store, this.closing.signal);
    await untilSteady(
      async () =>
        (await api.call<RelocationView>('GET', `${path}/relocations/${id}`)).moved !== null &&
        (await api.call<PlacementView>('GET', `${path}/orders/${phoneOrderId}/placement`)).waiting.length ===
          0,
    );
    await api.call('POST', `${path}/reconciliations`, { actor: 'demo' });
    return { relocationId: id, phoneOrderId, returnId };
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.simulator.close();
  }

  private async tell(store: SimulatedStore, start: number, relocatedTo: number): Promise<void> {
    const { webhooks } = this.simulator;
    for (const [position, { id, paymentMethod, statuses, mishap }] of STORIES.entries()) {
      const [status, ...later] = statuses;
      const placedAt = start + position * HOUR_MS;
      const jumbled = Number(mishap === 'jumbled');
      Object.assign(webhooks.mishaps, { repeated: jumbled, delayed: jumbled, dropped: 0 });
      const moved = id === RELOCATED_ORDER && {
        branch: relocatedTo,
        lines: CATALOGUE.slice(0, 1).map((product) => ({ id: 1, product, quantity: 2 })),
      };
      const order = store.place({
        id: BigInt(id),
        paymentMethod,
        status,
        placedAt,
        updatedAt: placedAt,
        ...moved,
      });
      webhooks.mishaps.dropped = Number(mishap === 'dropped');
      for (const next of later) {
        if (!jumbled) await webhooks.settled();
        store.change(order, { status: next, updatedAt: order.updatedAt + HOUR_MS });
      }
      await webhooks.settled();
      if (id === COLLECTED_ORDER) store.shipping.label(order, { number: WAYBILL, status: order.status });
    }
  }
}

async function isQuiet(api: ApiClient): Promise<boolean> {
  const { services } = await api.call<SystemStatus>('GET', '/v1/status');
  return services.every(
    (service) => 'outbox' in service && service.outbox.pending === 0 && !service.consumer?.lag,
  );
}
