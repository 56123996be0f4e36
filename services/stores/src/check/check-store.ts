import { type SallaApi, SallaFailure } from '@sanad/salla';
import { isActive, writeScopesFor } from '../automation/write-scopes';
import { type StoreRow, toStore } from '../store/store.entity';
import { type Assumption, testAssumptions } from './assumptions';
import { checkSubscriptions, type WebhookEndpoint } from './subscriptions';

export interface ScopeCheck {
  scope: string;
  needed_for: string;
  /** Null if a read could not tell, or for a write scope that Salla has neither listed nor refused. */
  granted: boolean | null;
}

export interface StoreCheck {
  scopes: ScopeCheck[];
  /**
   * The events that have no subscription, and those whose subscription is not known to be signed with the current
   * secret. Both are null without a webhook URL, or if the subscriptions could not be read.
   */
  subscriptions: { url: string | null; missing: string[] | null; unsigned: string[] | null };
  assumptions: Assumption[];
}

/** A pasted token does not say what it may do, so each scope is tried with a read. */
const SCOPES: [scope: string, neededFor: string, read: (salla: SallaApi) => Promise<unknown>][] = [
  [
    'orders.read',
    'history and healing; changing an order needs orders.read_write',
    (salla) => salla.statuses(),
  ],
  [
    'shipping.read',
    "shipments, and an order's branch and address; labels and pickup times need shipping.read_write",
    (salla) => salla.get('/shipments', { per_page: '1' }, Boolean),
  ],
  ['branches.read', "the store's locations", (salla) => salla.branches()],
  [
    'products.read',
    'stock; pushing it needs products.read_write',
    (salla) => salla.get('/products/quantities', { per_page: '1' }, Boolean),
  ],
  [
    'transactions.read',
    'payments, and refunds whose webhook was lost; refunding needs transactions.read_write',
    (salla) => salla.get('/transactions', { per_page: '1' }, Boolean),
  ],
  [
    'metadata.read',
    "Salla's ids of cities and districts, to change an address",
    (salla) => salla.get('/countries', { per_page: '1' }, Boolean),
  ],
  [
    'webhooks.read',
    'this check; adding or signing subscriptions needs webhooks.read_write',
    (salla) => salla.subscriptions(),
  ],
];

async function isGranted(read: Promise<unknown>): Promise<boolean | null> {
  try {
    await read;
    return true;
  } catch (error) {
    if (!(error instanceof SallaFailure)) throw error;
    if (error.kind === 'missing_scope') return false;
    if (error.kind === 'refused') return null;
    throw error;
  }
}

export async function checkStore(
  salla: SallaApi,
  store: StoreRow,
  endpoint: WebhookEndpoint | null,
): Promise<StoreCheck> {
  const scopes: ScopeCheck[] = [];
  for (const [scope, needed_for, read] of SCOPES)
    scopes.push({ scope, needed_for, granted: await isGranted(read(salla)) });
  scopes.push({
    scope: 'offline_access',
    needed_for: 'a refresh token, to stay connected past 14 days',
    granted: store.refresh_due_at !== null,
  });
  for (const { scope, switches, granted } of writeScopesFor((name) => isActive(name, toStore(store)), store))
    scopes.push({ scope, needed_for: `the switches that are on: ${switches.join(', ')}`, granted });
  const granted = (wanted: string): boolean | null | undefined =>
    scopes.find(({ scope }) => scope === wanted)?.granted;
  return {
    scopes,
    subscriptions: {
      url: endpoint?.url ?? null,
      ...(endpoint && granted('webhooks.read')
        ? await checkSubscriptions(salla, endpoint)
        : { missing: null, unsigned: null }),
    },
    assumptions: granted('orders.read') === false ? [] : await testAssumptions(salla, store.id),
  };
}
