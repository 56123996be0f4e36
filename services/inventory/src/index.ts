export type { InventorySettings } from './inventory-settings';
export * from './inventory.service';
export { ReservationsController } from './reservations/reservations.controller';
export { STORE_LOCK } from './store-copy/store-copy.store';
