import type { Store } from '@sanad/contracts';
import { type ApiClient, storeClient, type StoreOptions } from '../api-client';
import { dayOrInstantOf } from '../typed-time';

export interface StockOptions extends StoreOptions {
  item?: string;
  location?: string;
  asOf?: string;
  yes?: boolean;
}

export interface StockClient {
  api: ApiClient;
  store: Store;
  /** Up to and including `/stock`. */
  path: string;
  /** `--as-of`, as the API takes it. */
  as_of: string | undefined;
}

export async function stockClient(options: StockOptions): Promise<StockClient> {
  const { api, store, path } = await storeClient(options);
  const as_of = options.asOf === undefined ? undefined : dayOrInstantOf(options.asOf, store.timezone);
  return { api, store, path: `${path}/stock`, as_of };
}

export const signed = (units: number): string => (units > 0 ? `+${units}` : String(units));
