export type { CorrectedShipment } from './api/shipment-actions.controller';
export type { ShipmentView } from './custody/shipment-view';
export { FORMAT_2 as SHIPMENTS_FORMAT_2 } from './migrations/format-2';
export type { CarrierView, Trial } from './carriers/carriers.controller';
export type { Receipt } from './custody/custody';
export type { EvidenceView } from './api/evidence-view';
export type { Handoff, Measures } from './measures/measures.store';
export type { ShipmentsSettings } from './shipments-settings';
export * from './shipments.service';
