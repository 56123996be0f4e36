import type { Api, StoreView } from '@sanad/contracts/api';
import { DataFolder, type FolderOptions } from '../data-folder';
import { readSettings, required } from '../settings';
import { RouteClient, type RoutesBelow } from './route-client';

export interface ApiOptions extends FolderOptions {
  url?: string;
  json?: boolean;
  /** The command is meant to act a second time. */
  again?: boolean;
}

export interface StoreOptions extends ApiOptions {
  store?: string;
}

/** Calls any route, by its full path. */
export class GatewayClient extends RouteClient<Api> {
  forStore(id: string): StoreClient {
    return new RouteClient(this.connection, `/v1/stores/${id}`);
  }
}

type StoreRoutes = RoutesBelow<'/v1/stores/{store}'>;

/** Calls one store's routes, by the path that follows `/v1/stores/{store}`. */
export type StoreClient = RouteClient<StoreRoutes>;

/** A store route's query, such as `StoreQuery<'GET /cod'>`, for typing the options that feed it. */
export type StoreQuery<R extends keyof StoreRoutes> = StoreRoutes[R]['query'];

/** Finds the Sanad at `--url`, or else the one that runs in the data folder. */
export async function connect(options: ApiOptions): Promise<GatewayClient> {
  const { url, again } = options;
  const { key, adminKey } = readSettings();
  if (url)
    return new GatewayClient({ url, key: required(key ?? adminKey, 'SANAD_KEY or SANAD_ADMIN_KEY'), again });
  const { folder, running } = await DataFolder.running(options);
  return new GatewayClient({ url: running.url, key: key ?? adminKey ?? folder.key('admin'), again });
}

/** The store that was named, or else the key's. Null for the admin key. */
export const selectedStoreId = async (
  gateway: GatewayClient,
  named: string | undefined,
): Promise<string | null> => named ?? (await gateway.call('GET /v1/me')).store;

/** Connects to the store that was named, or else the key's, or else the only one. */
export async function connectToStore(options: StoreOptions): Promise<{ api: StoreClient; store: StoreView }> {
  const gateway = await connect(options);
  const id = await selectedStoreId(gateway, options.store);
  const [store, another] =
    id === null
      ? (await gateway.call('GET /v1/stores', { query: { limit: 2 } })).data
      : [await gateway.forStore(id).call('GET /')];
  if (!store) throw new Error('There is no store yet. Install the app, or run "sanad stores add"');
  if (another) throw new Error('There are several stores. Say which store; "sanad stores list" shows them');
  return { api: gateway.forStore(store.id), store };
}
