// Generated from ../schemas by `npm run generate`. Do not edit.

/** RFC 3339 in UTC with milliseconds, such as 2026-01-31T09:00:00.000Z. On the wire, `timestamp-millis`. */
export type Instant = string;

/** One word for where an order is. */
export type OrderStatus =
  | 'draft'
  | 'awaiting_payment'
  | 'under_review'
  | 'in_progress'
  | 'ready_to_ship'
  | 'shipped'
  | 'delivered'
  | 'returning'
  | 'returned'
  | 'cancelled'
  | 'unknown';

/** Whether the store is committed to an order. */
export type CommercialState = 'pending' | 'confirmed' | 'on_hold' | 'cancelled' | 'closed' | 'unknown';

/** Where the money is. */
export type PaymentState =
  | 'pending'
  | 'authorized'
  | 'partially_captured'
  | 'captured'
  | 'partially_refunded'
  | 'refunded'
  | 'failed'
  | 'unknown';

/** How far the warehouse has got. Only a warehouse reports picking. */
export type FulfillmentState =
  'unallocated' | 'allocated' | 'picking' | 'partially_fulfilled' | 'fulfilled' | 'unknown';

/** Where the parcels are. */
export type ShippingState =
  'not_shipped' | 'label_created' | 'in_transit' | 'delivered' | 'exception' | 'unknown';

/** How far a return has got. */
export type ReturnState =
  'none' | 'requested' | 'approved' | 'received' | 'inspected' | 'completed' | 'unknown';

/** The five things that move independently in an order. */
export interface OrderStates {
  /** Has the store accepted the order? */
  commercial: CommercialState;
  /** What happened to the money? */
  payment: PaymentState;
  /** What was promised to the warehouse, and what is done? */
  fulfillment: FulfillmentState;
  /** Where are the parcels? */
  shipping: ShippingState;
  /** Is anything coming back? */
  return: ReturnState;
}

/** What has ever been true of an order. None turns false again. */
export interface Milestones {
  /** Money was taken. */
  paid: boolean;
  /** Goods left the store. */
  shipped: boolean;
  /** Goods reached the customer. */
  delivered: boolean;
}

/** A status in Salla's own words. */
export interface SallaStatus {
  /** Such as `under_review`. */
  slug: null | string;
  /** Its name, usually Arabic. */
  name: null | string;
  /** The id of the store's own status. */
  custom_id: null | string;
  /** The name of the store's own status. */
  custom_name: null | string;
}

/** An exact sum of money. */
export interface Money {
  /** A decimal in major units with exactly the currency's decimals: 129.50 for SAR, 1.250 for KWD. */
  amount: string;
  /** The ISO 4217 code. */
  currency: string;
}

/** A coupon or offer. */
export interface Discount {
  /** The coupon's or offer's code. */
  code: null | string;
  /** Salla's word for its kind. */
  type: null | string;
  /** What it takes off the order. */
  amount: Money;
  /** What it takes off shipping. */
  shipping_amount: null | Money;
}

/** A line as it was sold. Later changes to the catalogue do not touch it. */
export interface OrderLine {
  /** Salla's order item id. */
  id: string;
  /** PRODUCT_ID, or PRODUCT_ID:VARIANT_ID. */
  item: null | string;
  /** A label only: it may be missing or repeated. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** Units ordered. */
  quantity: null | number;
  /** Salla's price without tax. */
  unit_price: null | Money;
  /** Salla's discount on the line. */
  discount: null | Money;
  /** Salla's tax on the line. */
  tax: null | Money;
  /** The tax rate as a decimal. */
  tax_percent: null | string;
  /** Salla's line total, which includes tax and discount in some payloads and not in others. */
  total: null | Money;
}

/** Whether more is expected of an order. A dormant one's units count as gone, never as released. */
export type Activity = 'open' | 'shipped' | 'dormant' | 'closed' | 'unknown';

/** An order as it stands. It holds no name, address or text that a shopper wrote. Null means that no payload has said yet. */
export interface Order {
  /** Salla's order id, up to 19 digits. Unique within its store. */
  id: string;
  /** The order number that people see. */
  reference: null | string;
  /** True once the time, status, total and lines are known. Book an order only then. */
  complete: boolean;
  /** True if it was placed before the store was connected, or the store is not connected yet. */
  historical: boolean;
  /** When the order was placed. */
  placed_at: null | Instant;
  /** The headline, for lists. */
  status: OrderStatus;
  /** The five states. */
  states: OrderStates;
  /** What has ever been true. */
  milestones: Milestones;
  /** The status as Salla last gave it, even one that Sanad does not know. */
  salla_status: null | SallaStatus;
  /** Salla's customer id. */
  customer_id: null | string;
  /** Salla's slug, such as `mada`, `bank` or `cod`. */
  payment_method: null | string;
  /** The Salla branch that ships or hands over the order. */
  branch_id: null | string;
  /** Salla's total, tax included. It is the truth even where the parts do not add up. */
  total: null | Money;
  /** The lines, before discounts and tax. */
  subtotal: null | Money;
  /** Shipping, before tax. */
  shipping_cost: null | Money;
  /** The fee for cash on delivery. */
  cod_fee: null | Money;
  /** All tax on the order. */
  tax: null | Money;
  /** The tax rate as a decimal, such as 15.00. */
  tax_percent: null | string;
  /** The discounts applied. */
  discounts: Discount[];
  /** What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. */
  amount_to_collect: null | Money;
  /** What was ordered. */
  lines: OrderLine[];
  /** What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`. */
  flags: string[];
  /** Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
  lacks: null | string[];
  /** What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days. */
  activity: null | Activity;
}

/** A new version of an order, keyed by the order id. */
export interface OrderEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.created` for version 1, then `order.updated`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The key of the record. An order is identified by store and id together. */
  order_id: string;
  /** 1, 2, 3… for each order, with no gap. */
  aggregate_version: number;
  /** Rises only when Sanad is restored from a backup, after which versions may repeat. */
  epoch: number;
  /** When Sanad made this version. */
  occurred_at: Instant;
  /** The fields of `order` that differ from the version before, and `contact` for a name or address. Empty in version 1. */
  changed: string[];
  /** The whole order, in `order.created` and `order.updated`. */
  order: null | Order;
}

/** Who decides how much stock there is. */
export type StockOwner = 'salla' | 'ledger' | 'unknown';

/** Sanad calls Salla only for a store that is `connected`, or on `trial` with an access token that it cannot renew. */
export type ConnectionState =
  'no_token' | 'checking' | 'trial' | 'connected' | 'needs_authorization' | 'uninstalled' | 'unknown';

/** Sanad's access to a store's Salla API. */
export interface Connection {
  /** Whether Sanad can call Salla. */
  state: ConnectionState;
  /** What went wrong, in a sentence. */
  reason: null | string;
  /** The tokens came from the merchant installing the app, and were not pasted. */
  installed: boolean;
}

/** A Salla branch. Null means that Salla did not say. */
export interface Location {
  /** Salla's branch id. */
  id: string;
  /** Its name. */
  name: null | string;
  /** `branch` or `warehouse`. */
  type: null | string;
  /** False once it is switched off or no longer listed. */
  active: boolean;
  /** The store's main branch. */
  is_default: boolean;
  /** It takes cash on delivery. */
  takes_cod: null | boolean;
  /** It holds stock. */
  holds_stock: null | boolean;
  /** It ships orders. */
  ships: null | boolean;
}

/** A store that Sanad serves. */
export interface Store {
  /** The Salla merchant id. */
  id: string;
  /** The store's name. */
  name: string;
  /** The IANA zone of the store's day. */
  timezone: string;
  /** Who decides how much stock there is. */
  stock_owner: StockOwner;
  /** When the store was added. */
  connected_at: Instant;
  /** Sanad's access to Salla. */
  connection: null | Connection;
  /** Every branch that the store has had. Null until they have been read. */
  locations: null | Location[];
}

/** A new version of a store, keyed by the store id. */
export interface StoreEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `store.connected` for version 1, then `store.updated`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** 1, 2, 3… for each store, with no gap. */
  aggregate_version: number;
  /** When Sanad made this version. */
  occurred_at: Instant;
  /** The whole store. */
  store: null | Store;
}

/** How soon a person should look. */
export type Severity = 'warning' | 'serious' | 'unknown';

/** Something that needs attention. Store, kind and subject identify it. */
export interface Finding {
  /** Such as `dead_letter` or `total_mismatch`. */
  kind: string;
  /** What it is about, such as `order:123`. */
  subject: string;
  /** The order concerned. */
  order_id: null | string;
  /** The service that found it. */
  owner: string;
  /** How soon a person should look. */
  severity: Severity;
  /** What is wrong, in a sentence without customers' details. */
  detail: string;
}

/** A service's report that something needs a person, or no longer does. Keyed by the order id if there is one, else the subject. */
export interface FindingEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `finding.raised` or `finding.cleared`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id, or empty if no store is known. */
  store_id: string;
  /** The finding. */
  finding: null | Finding;
}

/** How Sanad came by an observation. */
export type ObservationSource = 'webhook' | 'read' | 'list' | 'unknown';

/** Salla's standard statuses, from the first to the furthest along. */
export type Stage =
  | 'payment_pending'
  | 'under_review'
  | 'in_progress'
  | 'completed'
  | 'shipped'
  | 'delivering'
  | 'delivered'
  | 'restoring'
  | 'restored'
  | 'canceled'
  | 'deleted'
  | 'unknown';

/** A status in Salla's own words. */
export interface ObservedStatus {
  /** Such as `under_review`. */
  slug: null | string;
  /** Its name. */
  name: null | string;
  /** The id of the store's own status. */
  custom_id: null | string;
  /** The name of the store's own status. */
  custom_name: null | string;
  /** Whether it maps to a standard status. */
  known: boolean;
}

/** A sum in minor units. */
export interface Amount {
  /** Halalas, fils and the like. */
  minor: number;
  /** The ISO 4217 code. */
  currency: string;
  /** Salla gave more decimals than the currency has. */
  rounded: boolean;
}

/** A coupon or offer. */
export interface ObservedDiscount {
  /** Its code. */
  code: null | string;
  /** Its kind. */
  type: null | string;
  /** What it takes off the order. */
  amount: Amount;
  /** What it takes off shipping. */
  shipping_amount: null | Amount;
}

/** What has been paid and what is owed, as of one moment. */
export interface Balance {
  /** What the customer has paid. */
  paid: Amount;
  /** What the customer has yet to pay. */
  remaining: Amount;
}

/** How far the label for a return has got. */
export type ReturnLabel = 'requested' | 'created' | 'cancelled' | 'unknown';

/** Someone to reach about an order. */
export interface Person {
  /** The full name. */
  name: null | string;
  /** The phone number as Salla gave it. */
  phone: null | string;
  /** The e-mail address. */
  email: null | string;
}

/** Where a parcel goes. */
export interface Address {
  /** The country's code or name. */
  country: null | string;
  /** The city's name. */
  city: null | string;
  /** The district or block. */
  district: null | string;
  /** The street or its number. */
  street: null | string;
  /** The address as one line. */
  line: null | string;
  /** The postal code. */
  postal_code: null | string;
  /** The Saudi National Address code. */
  short_address: null | string;
  /** The building number. */
  building_number: null | string;
  /** The additional number. */
  additional_number: null | string;
}

/** The fields that one payload carried. Null means absent, and erases nothing. */
export interface ObservedFields {
  /** The order number that people see. */
  reference: null | string;
  /** When the order was placed. */
  placed_at: null | Instant;
  /** The same, as a status entry gave it. Salla has printed that three hours early, so it only fills a gap. */
  placed_at_per_entry: null | Instant;
  /** The standard status behind `status`, where Sanad knows it. */
  stage: null | Stage;
  /** The status. */
  status: null | ObservedStatus;
  /** A draft or a price quote. */
  draft: null | boolean;
  /** Something has to be shipped or picked up. */
  physical: null | boolean;
  /** Salla's slug. */
  payment_method: null | string;
  /** The branch that ships or hands over. */
  branch_id: null | string;
  /** The total. */
  total: null | Amount;
  /** The lines before discounts and tax. */
  subtotal: null | Amount;
  /** Shipping before tax. */
  shipping_cost: null | Amount;
  /** The fee for cash on delivery. */
  cod_fee: null | Amount;
  /** All tax. */
  tax: null | Amount;
  /** The tax rate. */
  tax_percent: null | string;
  /** All discounts. Empty means that there are none. */
  discounts: null | ObservedDiscount[];
  /** The balance. */
  balance: null | Balance;
  /** Salla says outright that nothing has been paid. */
  unpaid: null | boolean;
  /** An outbound shipping label stands. */
  has_label: null | boolean;
  /** The label for a return. */
  return_label: null | ReturnLabel;
  /** Salla's customer id. */
  customer_id: null | string;
  /** The customer's name. */
  customer_name: null | string;
  /** The customer's phone number. */
  customer_phone: null | string;
  /** The customer's e-mail address. */
  customer_email: null | string;
  /** Who receives the parcel. */
  receiver: null | Person;
  /** Where the parcel goes. */
  address: null | Address;
  /** The address again, where the payload gave its National Address. */
  national_address: null | Address;
}

/** The fields that one payload carried for a line. */
export interface ObservedLine {
  /** Salla's order item id. */
  id: string;
  /** The product. */
  product_id: null | string;
  /** The variant. */
  variant_id: null | string;
  /** The SKU. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** Units ordered. */
  quantity: null | number;
  /** The price without tax. */
  unit_price: null | Amount;
  /** The discount. */
  discount: null | Amount;
  /** The tax. */
  tax: null | Amount;
  /** The tax rate. */
  tax_percent: null | string;
  /** The line total. */
  total: null | Amount;
}

/** How much of an order a list of lines covers. */
export type LinesScope = 'all' | 'some' | 'parcel' | 'unknown';

/** What a payload shows to have happened, however stale it is. */
export interface Proof {
  /** Money was taken. */
  paid: boolean;
  /** Goods left the store. */
  shipped: boolean;
  /** Goods reached the customer. */
  delivered: boolean;
  /** Some money went back. */
  partly_refunded: boolean;
  /** All the money went back. */
  refunded: boolean;
}

/** One sighting of an order. */
export interface OrderObservation {
  /** A webhook, a details read or a list row. */
  source: ObservationSource;
  /** Salla's name for the event. */
  event: string;
  /** When it was true, by Salla's clock. Null ranks below every stamp. */
  stamp: null | Instant;
  /** The time on the webhook's envelope. */
  sent_at: null | Instant;
  /** When Sanad received it, by Sanad's clock. */
  observed_at: Instant;
  /** The order's own fields. */
  fields: ObservedFields;
  /** The lines that it carried. */
  lines: ObservedLine[];
  /** All of the order's lines, some of them, or one parcel's, which may hold only part of a line. */
  lines_are: LinesScope;
  /** The milestones that it proves. */
  proves: Proof;
}

/** What one Salla payload said about one order, keyed by the order id. It holds customers' details. */
export interface ObservationEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.observed`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** Salla's order id. */
  order_id: string;
  /** The observation. */
  observation: null | OrderObservation;
}

/** A webhook about a store and not about an order, keyed by the store id. */
export interface StoreSignal {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `app.authorized`, `app.uninstalled` or `branches.changed`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The time on the webhook's envelope. */
  sent_at: null | Instant;
  /** In `app.authorized`: the tokens, sealed for this store's id, in base64. */
  sealed_grant: null | string;
}

/** `needed`: a live order is incomplete or in doubt. `recheck`: it may have changed unannounced. `viewed`: somebody fetched an incomplete one. `open` and `recent`: an order from history lacks its details. `idle`: a dormant one is due a look. */
export type ReadReason = 'needed' | 'recheck' | 'viewed' | 'open' | 'recent' | 'idle' | 'unknown';

/** A request to read one order from Salla, keyed by the order id. */
export interface BackfillCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.read`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** Salla's order id. */
  order_id: string;
  /** Why, which decides how soon and on which lane of the store's budget. */
  reason: ReadReason;
}
