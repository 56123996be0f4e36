export { Refresher } from './connection/refresher';
export type { StoresSettings } from './stores-settings';
export * from './stores.service';
