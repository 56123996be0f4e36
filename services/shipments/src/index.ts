export type { ShipmentView } from './api/shipment-view';
export type { CarrierView, Trial } from './carriers/carriers.controller';
export type { Receipt } from './custody/custody';
export type { EvidenceView } from './evidence/evidence-view';
export type { Measures } from './measures/measures';
export type { Handoff } from './measures/measures.controller';
export type { ShipmentsSettings } from './shipments-settings';
export * from './shipments.service';
