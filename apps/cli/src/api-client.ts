import { connectToStore, type StoreOptions } from './api/connect';

export { ApiError } from '@sanad/contracts/api';
export type { StoreOptions };

/** Untyped calls, for `commands/order-actions.ts` only. Use `api/connect.ts`. */
export interface ApiClient {
  call<T>(method: string, path: string, body?: object): Promise<T>;
}

export async function storeClient(options: StoreOptions): Promise<{ api: ApiClient; path: string }> {
  const { api } = await connectToStore(options);
  const call = (method: string, path: string, body?: object) =>
    api.call(`${method} ${path}` as 'GET /', { body } as object);
  return { api: { call } as ApiClient, path: '' };
}
