import type { StoreView } from '@sanad/contracts/api';
import { connectToStore, type StoreClient, type StoreOptions } from '../api/connect';
import { dayOrInstantOf } from '../typed-time';

export interface StockOptions extends StoreOptions {
  item?: string;
  location?: string;
  asOf?: string;
  yes?: boolean;
}

/** `as_of` is `--as-of` in the form that the API takes. */
export async function connectToStock(
  options: StockOptions,
): Promise<{ api: StoreClient; store: StoreView; as_of: string | undefined }> {
  const { api, store } = await connectToStore(options);
  return {
    api,
    store,
    as_of: options.asOf === undefined ? undefined : dayOrInstantOf(options.asOf, store.timezone),
  };
}

export const signed = (units: number): string => (units > 0 ? `+${units}` : String(units));
