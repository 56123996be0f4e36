import { deserialize, serialize } from 'node:v8';
import { Installation } from './installation';
import { Labelling } from './labelling';
import { MAIN_BRANCH, makeOrder, progressByAge, type SimulatedOrder, wholeSecond } from './order';
import { OrderList } from './order-list';
import { envelopeTime, statusEntry, toJson, webhookOrder, zonelessTime } from './payloads';
import { type PaymentContents, Payments } from './payments';
import { Random } from './random';
import { RateLimit } from './rate-limit';
import type { Readings } from './readings';
import { Shipping } from './shipping';
import { Stock, type StockContents } from './stock';
import type { Subscription } from './subscriptions';
import type { Receiver, Webhooks } from './webhooks';

export const SCOPES = [
  'settings.read',
  'orders.read_write',
  'shipping.read_write',
  'branches.read',
  'metadata.read',
  'products.read_write',
  'transactions.read_write',
  'webhooks.read_write',
  'offline_access',
];

export interface StoreOptions {
  id: string;
  name?: string;
  /** 120, 360 and 720 are the limits of Salla's plans. */
  callsPerMinute?: number;
  /** False for an app that chose no store events in the partners' portal, and must subscribe to each. */
  portalEvents?: boolean;
  /** Without this feature, only a whole order can be relocated. */
  multiShipments?: boolean;
  /** False, the default, for a store that is not registered for VAT invoices. */
  issuesInvoices?: boolean;
  readings?: Partial<Readings>;
}

/** What all the stores of one simulator share. */
export interface Platform {
  seed: number;
  readings: Readings;
  minuteMs: number;
  pageCacheMs: number;
  webhooks: Webhooks;
  /** The app's webhook URL and secret. */
  app: Receiver | null;
}

export interface Branch {
  id: number;
  name: string;
  type: 'branch' | 'warehouse';
  status: 'active' | 'inactive';
  is_default: boolean;
  is_cod_available: boolean;
  city?: { name: string; name_en: string };
}

interface Contents {
  orders: SimulatedOrder[];
  stock: StockContents;
  payments: PaymentContents;
}

/** The truth about one store, and what its merchant and shoppers can do to it. */
export class SimulatedStore {
  readonly id: string;
  readonly name: string;
  readonly readings: Readings;
  readonly orders = new Map<string, SimulatedOrder>();
  readonly installation: Installation;
  readonly list: OrderList;
  readonly rateLimit: RateLimit;
  readonly stock: Stock;
  readonly payments: Payments;
  readonly shipping = new Shipping(this);
  readonly labelling = new Labelling(this);
  readonly multiShipments: boolean;
  /** Each relocation that has been applied, in order. */
  readonly relocated: { order: SimulatedOrder; source: number; destination: number }[] = [];
  subscriptions: Subscription[] = [];
  branches: Branch[] = [
    {
      id: MAIN_BRANCH,
      name: 'مستودع الرياض',
      type: 'warehouse',
      status: 'active',
      is_default: true,
      is_cod_available: true,
      city: { name: 'الرياض', name_en: 'Riyadh' },
    },
    {
      id: 500200,
      name: 'فرع جدة',
      type: 'branch',
      status: 'active',
      is_default: false,
      is_cod_available: false,
      city: { name: 'جدة', name_en: 'Jeddah' },
    },
  ];
  private readonly random: Random;
  private readonly portalEvents: boolean;

  constructor(
    options: StoreOptions,
    private readonly platform: Platform,
  ) {
    this.id = options.id;
    this.name = options.name ?? 'متجر تجريبي';
    this.readings = { ...platform.readings, ...options.readings };
    this.portalEvents = options.portalEvents ?? true;
    this.multiShipments = options.multiShipments ?? true;
    this.random = new Random(`${platform.seed} orders`);
    this.installation = new Installation(this.id, this.readings);
    this.list = new OrderList(
      this.orders,
      this.readings,
      platform.pageCacheMs,
      new Random(`${platform.seed} ties`),
    );
    this.stock = new Stock(this.readings);
    this.payments = new Payments(
      this.readings,
      options.issuesInvoices ?? false,
      (event, data) => this.sendWebhook(event, data),
      (order) => {
        order.updatedAt = Math.max(order.updatedAt + 1_000, wholeSecond(Date.now()));
        this.list.ordersChanged();
      },
    );
    this.rateLimit = new RateLimit(options.callsPerMinute ?? 120, platform.minuteMs);
  }

  /** Its orders, parcels, stock and payments. Its tokens are not among them. */
  save(): Buffer {
    const { orders, stock, payments } = this;
    return serialize({
      orders: [...orders.values()],
      stock: stock.contents,
      payments: payments.contents,
    } satisfies Contents);
  }

  /** Into a store that is still empty. */
  restore(saved: Buffer): void {
    const { orders, stock, payments } = deserialize(saved) as Contents;
    for (const order of orders) this.orders.set(String(order.id), order);
    this.stock.restore(stock);
    this.payments.restore(payments);
    this.list.ordersChanged();
  }

  /** Tokens as a developer would copy them, with no webhook. */
  grant(scopes = SCOPES): ReturnType<Installation['grant']> {
    return this.installation.grant(scopes);
  }

  /** Also a reinstall, or an update of the app. Gives the webhook's body, for a test to replay. */
  install(scopes = SCOPES): Promise<string> {
    return this.notifyApp('app.store.authorize', this.grant(scopes));
  }

  uninstall(): Promise<string> {
    this.installation.end();
    return this.notifyApp('app.uninstalled', { id: 1, app_name: 'Sanad', store_type: 'demo' });
  }

  /** An order from the past, of which no webhook is left. */
  addPast(placedAt: number, changes: Partial<SimulatedOrder> = {}, now = Date.now()): SimulatedOrder {
    const order = this.add(placedAt, { ...progressByAge(this.random, placedAt, now), ...changes });
    this.stock.follow(order, { isPast: true });
    this.payments.issueInvoices(order, { isPast: true });
    return order;
  }

  /** Orders at random times from `from` up to `to`, which have got as far as they would by `to`. */
  addHistory(count: number, from: number, to: number, changes: Partial<SimulatedOrder> = {}): void {
    for (let added = 0; added < count; added++)
      this.addPast(from + this.random.below(to - from), changes, to);
  }

  place(changes: Partial<SimulatedOrder> = {}): SimulatedOrder {
    const order = this.add(Date.now(), changes);
    order.statusChanges = [{ status: order.status, at: order.updatedAt }];
    this.stock.follow(order);
    this.sendWebhook('order.created', webhookOrder(order, this.readings));
    this.payments.issueInvoices(order);
    return order;
  }

  /** `events` are announced beside the one that every change has. */
  change(order: SimulatedOrder, changes: Partial<SimulatedOrder>, ...events: string[]): void {
    const statuses = order.statusChanges ?? [{ status: order.status, at: order.updatedAt }];
    Object.assign(order, { updatedAt: Math.max(order.updatedAt, wholeSecond(Date.now())) }, changes);
    order.statusChanges = changes.status
      ? [...statuses, { status: order.status, at: order.updatedAt }]
      : statuses;
    this.payments.takePayment(order);
    this.stock.follow(order);
    this.list.ordersChanged();
    if (changes.status) this.sendWebhook('order.status.updated', statusEntry(order, this.readings));
    else this.sendWebhook('order.updated', webhookOrder(order, this.readings));
    for (const event of events) this.sendWebhook(event, webhookOrder(order, this.readings));
    this.payments.issueInvoices(order);
  }

  /** Leaves `updated_at` as it was. */
  delete(order: SimulatedOrder): void {
    order.deleted = true;
    this.stock.follow(order);
    this.list.ordersChanged();
    this.sendWebhook('order.deleted', webhookOrder(order, this.readings));
  }

  /** The event names a branch, and says nothing of when it was so. */
  setBranches(branches: Branch[], event = 'store.branch.updated'): void {
    this.branches = branches;
    this.sendWebhook(event, { ...branches[0], type: {} });
  }

  /** Sends a store event to the app, and to each subscription for it. */
  sendWebhook(event: string, data: object): void {
    const { app, webhooks } = this.platform;
    const body = toJson({ event, merchant: BigInt(this.id), created_at: envelopeTime(Date.now()), data });
    const subscribed = this.subscriptions.filter((subscription) => subscription.event === event);
    for (const receiver of app && this.portalEvents ? [app, ...subscribed] : subscribed)
      webhooks.send(receiver, body);
  }

  private add(placedAt: number, changes: Partial<SimulatedOrder>): SimulatedOrder {
    const order = { ...makeOrder(this.random, 50_001 + this.orders.size, placedAt), ...changes };
    this.orders.set(String(order.id), order);
    this.payments.takePayment(order);
    this.list.ordersChanged();
    return order;
  }

  private async notifyApp(event: string, data: object): Promise<string> {
    const { app, webhooks } = this.platform;
    const body = toJson({ event, merchant: BigInt(this.id), created_at: zonelessTime(Date.now()), data });
    if (app) await webhooks.deliver(app, body);
    return body;
  }
}
