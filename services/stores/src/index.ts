export type { Preview } from './automation/preview';
export type { StoreCheck } from './check/check-store';
export type { Subscribed } from './check/subscriptions';
export { Refresher } from './connection/refresher';
export type { StoresSettings } from './stores-settings';
export * from './stores.service';
export type { StoreView } from './store/store-settings';
