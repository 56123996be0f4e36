export * from './attempts';
export {
  cancelLabel,
  type Destination,
  isSamePlace,
  labelOrder,
  labelParcel,
  partsLacking,
  type SallaLabel,
  shipmentMade,
} from './labels';
export { setLineQuantity, setShipTo, setStatus } from './order-writes';
export { MAX_NESTING, parsePayload, type Payload, TooDeeplyNested, Untranslatable } from './payload';
export { canSallaRefund, paymentMethodOf } from './payment-methods';
export { isCreditNote, type OrderPayment, PAID_STATUSES, refundTransaction } from './payments';
export type { Place, Places, UnknownPlace } from './places';
export * from './read-auth-replies';
export { withNationalAddress } from './read-contact';
export { type Grant, TOKEN } from './read-grant';
export {
  type ListPage,
  type ListRow,
  locatedOrder,
  missingOrder,
  ORDER_LOCATED,
  ORDER_MISSING,
} from './read-order-replies';
export * from './read-rate-headers';
export type { StoreStatus, Subscription } from './read-store-replies';
export * from './read-webhook';
export { relocateStock } from './relocation';
export * from './salla-api';
export * from './salla-calls';
export * from './sample-webhook';
export * from './sealed-grants';
export {
  type Handover,
  HANDOVERS,
  phaseOf,
  setActualTime,
  type ShipmentDetails,
  shipmentProgressOf,
  type ShownTime,
} from './shipments';
export { progressOf, STAGES } from './stages';
export {
  changeQuantities,
  isSallaItem,
  type Product,
  productOf,
  type QuantityRow,
  refusedChanges,
} from './stock';
export * from './webhook-check';
export * from './page-cache';
