import type { Store } from '@sanad/contracts';
import { dayAt, parseInstant, parseTypedDay, withWesternDigits } from '@sanad/time';
import { type ApiClient, storeClient, type StoreOptions } from '../api-client';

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

function momentOf(typed: string, zone: string): string {
  const text = withWesternDigits(typed);
  if (/^(now|الان)$/i.test(text)) return new Date().toISOString();
  const [, day = text, time] = /^(.*?)[T ]+(\d\d?:\d\d.*)$/.exec(text) ?? [];
  const date = parseTypedDay(day, dayAt(Date.now(), zone));
  const moment = time === undefined ? date : parseInstant(`${date}T${time.replace(/^\d:/, '0$&')}`, zone);
  if (moment === null) throw new Error(`"${typed}" is not a time. Write one such as "2026-01-31 14:30"`);
  return moment;
}

export async function stockClient(options: StockOptions): Promise<StockClient> {
  const { api, store, path } = await storeClient(options);
  const as_of = options.asOf === undefined ? undefined : momentOf(options.asOf, store.timezone);
  return { api, store, path: `${path}/stock`, as_of };
}

export const signed = (units: number): string => (units > 0 ? `+${units}` : String(units));
