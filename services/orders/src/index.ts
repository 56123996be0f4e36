export type { OrdersSettings } from './orders-settings';
export * from './orders.service';
export type { RelocationView } from './relocation/relocation-view';
