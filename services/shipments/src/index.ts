export type { CorrectedShipment } from './api/remedies.controller';
export type { ShipmentView } from './api/shipment-view';
export { FORMAT_2 as SHIPMENTS_FORMAT_2 } from './migrations/format-2';
export type { CarrierView, Trial } from './carriers/carriers.controller';
export type { Receipt } from './custody/custody';
export type { EvidenceView } from './evidence/evidence-view';
export type { Handoff, Measures } from './measures/measures';
export type { ShipmentsSettings } from './shipments-settings';
export * from './shipments.service';
