export type { CountSummary, CountView } from './counts/counts.controller';
export type { InventorySettings } from './inventory-settings';
export * from './inventory.service';
export type { Hold } from './ledger/holds';
export type { StockView } from './levels/stock-view';
export type { OrderStockView } from './orders/order-stock.controller';
export type { Break } from './reconcile/find-breaks';
export type { Reconciliation } from './reconcile/reconciliation.entity';
export type { Settled } from './salla/salla-stock.controller';
