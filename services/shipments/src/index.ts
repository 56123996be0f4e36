export { FORMAT_2 as SHIPMENTS_FORMAT_2 } from './migrations/format-2';
export type { CarrierView } from './carriers/carriers.controller';
export type { ShipmentsSettings } from './shipments-settings';
export * from './shipments.service';
