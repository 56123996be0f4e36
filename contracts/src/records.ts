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
  | 'pending_inventory'
  | 'on_hold'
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
  | 'voided'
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

/** What has happened to an order. One turns false again only if its evidence is withdrawn. */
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
  /** Salla's order item id, or the line's place in another channel's order, from 1. */
  id: string;
  /** PRODUCT_ID, PRODUCT_ID:VARIANT_ID, or an id of your own. Where Salla names none, the item that the line was matched to. */
  item: null | string;
  /** A label only: it may be missing or repeated. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** Units ordered. Null if the line has a `fractional_quantity`. */
  quantity: null | number;
  /** The price without tax. */
  unit_price: null | Money;
  /** The discount on the line. */
  discount: null | Money;
  /** The tax on all of the line's units. */
  tax: null | Money;
  /** The tax rate as a decimal. */
  tax_percent: null | string;
  /** The line's total. Salla's includes tax and discount in some payloads and not in others. Another channel's includes both. */
  total: null | Money;
  /** For goods that are sold by weight or length: the quantity as a decimal, such as `0.5`. Such a line moves no stock, and goes to no warehouse. */
  fractional_quantity: null | string;
  /** False for a digital product or a service, which goes to no warehouse. Null counts as true. */
  requires_shipping: null | boolean;
  /** All of the line's units, after their share of every discount, without VAT. This and the next three are null while the order's `charges` are. */
  net: null | Money;
  /** The VAT on `net`. */
  vat: null | Money;
  /** `net` plus `vat`. */
  gross: null | Money;
  /** A percentage with two decimals, such as 15.00. */
  vat_rate: null | string;
}

/** Whether more is expected of an order. A dormant one's unshipped units stay reserved. */
export type Activity = 'open' | 'shipped' | 'dormant' | 'closed' | 'unknown';

/** Units of a line at a branch. */
export interface AllocatedUnits {
  /** The line's id. */
  line_id: string;
  /** The branch. */
  branch_id: string;
  /** How many. */
  quantity: number;
}

/** `collected` lasts until the carrier has remitted all of it. */
export type CodState = 'due' | 'collected' | 'remitted' | 'unknown';

/** The part that is paid at the door. */
export interface CashOnDelivery {
  /** Who has the cash. */
  state: CodState;
  /** What is to be collected. */
  amount: Money;
  /** What the carrier has paid over, before its fees. */
  remitted: Money;
}

/** What an order's journal adds up to. */
export interface PaymentTotals {
  /** Authorized, and neither captured nor voided. */
  authorized: Money;
  /** Taken, by every method. */
  captured: Money;
  /** Given back, as far as the amounts are known. */
  refunded: Money;
  /** Null unless cash is or was to be collected. */
  cod: null | CashOnDelivery;
}

/** An invoice or credit note that Salla issued. */
export interface Invoice {
  /** Salla's id. */
  id: string;
  /** The number that is printed on it. */
  number: null | string;
  /** Salla's label, in any language. Go by `kind`. */
  type: null | string;
  /** When it was issued. Midnight if Salla gave only the day. */
  issued_at: null | Instant;
  /** Tax included. */
  total: null | Money;
  /** Its tax. */
  tax: null | Money;
  /** `invoice` or `credit_note`. Each kind is numbered separately. */
  kind: null | string;
  /** For a credit note, the `number` of the invoice that it credits. */
  credited_invoice: null | string;
}

/** Units of one of the order's lines. */
export interface LineUnits {
  /** The line's id. */
  id: string;
  /** How many. */
  quantity: number;
}

/** What one location was asked to ship. */
export interface FulfillmentSummary {
  /** A UUID. */
  id: string;
  /** Where from. */
  location: string;
  /** The reship that it is for. Null for the order's own units. */
  reship_id: null | string;
  /** `queued`, `sent`, `accepted`, `picking`, `packed`, `partly_shipped`, `shipped`, `short`, `stopping` or `stopped`. */
  state: string;
  /** What was asked. */
  lines: LineUnits[];
  /** What has left. */
  shipped: LineUnits[];
}

/** Units that go out again, at no charge. */
export interface ReshipSummary {
  /** A UUID. */
  id: string;
  /** What goes out. */
  lines: LineUnits[];
  /** What has not left is no longer to go. */
  withdrawn: boolean;
}

/** Units that are coming back. */
export interface ReturnSummary {
  /** A UUID. */
  id: string;
  /** `requested`, `approved`, `received`, `inspected`, `completed`, `rejected` or `withdrawn`. */
  state: string;
  /** They never reached the customer. */
  undelivered: boolean;
  /** Where they were received. */
  location: null | string;
  /** What is expected. */
  lines: LineUnits[];
  /** What has arrived. */
  received: LineUnits[];
  /** What went back on the shelf. */
  restocked: LineUnits[];
  /** What cannot be sold again. */
  written_off: LineUnits[];
  /** Once it is completed: `refund`, `replace` or `none`. */
  resolution: null | string;
}

/** A cancel or an address change, which the warehouse and Salla must agree to. */
export interface RequestSummary {
  /** A UUID. */
  id: string;
  /** `cancel` or `address_change`. */
  kind: string;
  /** `pending`, then `accepted`, `rejected` or, for an address change, `fulfillment_recreated`. */
  state: string;
}

/** Sanad's own facts about an order. */
export interface Handling {
  /** The kind of each hold that stands, such as `manual` or `short_pick`. */
  holds: string[];
  /** Oldest first. */
  fulfillments: FulfillmentSummary[];
  /** Oldest first. */
  reships: ReshipSummary[];
  /** Oldest first. */
  returns: ReturnSummary[];
  /** The newest one. */
  request: null | RequestSummary;
  /** Cancelled after part of a Salla order had left. Its lines and total still include them. Null if none. */
  cancelled_units: null | LineUnits[];
}

/** What the customer pays for besides lines and options. */
export interface Charge {
  /** `shipping`, `cod_fee`, or `rounding` for what the other parts leave unexplained of the order's total and tax. */
  kind: string;
  /** After discounts, without VAT. Only a rounding can be negative. */
  net: Money;
  /** The VAT on `net`. */
  vat: Money;
  /** `net` plus `vat`. */
  gross: Money;
  /** A percentage with two decimals, such as 15.00. */
  vat_rate: string;
}

/** An order as it stands. It holds no name, address or text that a shopper wrote. Null means that no payload has said yet. */
export interface Order {
  /** Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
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
  /** What has happened so far. */
  milestones: Milestones;
  /** The status as Salla last gave it, even one that Sanad does not know. */
  salla_status: null | SallaStatus;
  /** Salla's customer id. */
  customer_id: null | string;
  /** Salla's slug, such as `mada`, `bank` or `cod`. */
  payment_method: null | string;
  /** The branch or other location that ships or hands over the order. */
  branch_id: null | string;
  /** The total, tax included. Salla's is the truth even where the parts do not add up. */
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
  /** What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
  amount_to_collect: null | Money;
  /** What was ordered. */
  lines: OrderLine[];
  /** What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
  flags: string[];
  /** Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
  lacks: null | string[];
  /** What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days. */
  activity: null | Activity;
  /** Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
  allocation: null | AllocatedUnits[];
  /** Where it was sold. Null for Salla. */
  channel: null | string;
  /** Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
  stop_reason: null | string;
  /** Null until the total is known. */
  payments: null | PaymentTotals;
  /** Salla's invoices, oldest first. Null if there is none. */
  invoices: null | Invoice[];
  /** Holds, fulfillments, reships, returns and requests. Null until it has any. */
  handling: null | Handling;
  /** Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
  options: null | OrderLine[];
  /** With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
  charges: null | Charge[];
  /** SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
  exchange_rate: null | string;
  /** The ISO 3166 code of the country in the shipping address. */
  destination_country: null | string;
}

/** Units of one of the order's lines. */
export interface RelocatedUnits {
  /** The line's id. */
  id: string;
  /** How many. */
  quantity: number;
}

/** A command to move an order's stock from one branch to another. */
export interface Relocation {
  /** Its id. */
  id: string;
  /** Unique in its store. Book a move once for each key, and acknowledge it by this. */
  operation_key: string;
  /** Such as `confirmed`, `rejected` or `exception`. */
  state: string;
  /** Whether the units have moved. Null while nobody knows. */
  moved: null | boolean;
  /** Salla's reply was lost, and only reading showed the move. */
  confirmed_after_read: boolean;
  /** The branch that they leave. */
  source: string;
  /** The branch that they go to. */
  destination: string;
  /** What was sent, or else what was asked for. Empty for a whole order that was never sent. */
  items: RelocatedUnits[];
  /** Who asked. */
  requested_by: string;
  /** Why. */
  reason: string;
  /** Why it waits, or ended as it did. */
  detail: null | string;
  /** The relocation that it tries again. */
  retry_of: null | string;
  /** The relocation that it reverses. */
  compensates: null | string;
}

/** A `reversal` takes back another entry. A `match` names the transaction behind a capture. */
export type JournalKind =
  'authorization' | 'capture' | 'void' | 'refund' | 'remittance' | 'reversal' | 'match' | 'unknown';

/** amount = goods − discount + shipping + fees + tax + overpayment. */
export interface RefundShares {
  /** Before discount and tax. */
  goods: Money;
  /** Its part of the discounts. */
  discount: Money;
  /** Before tax. */
  shipping: Money;
  /** The fee for cash on delivery. */
  fees: Money;
  /** Its part of the tax. */
  tax: Money;
  /** What was paid beyond the order's total. */
  overpayment: Money;
}

/** Units that were paid back. */
export interface RefundedLine {
  /** The line's id. */
  id: string;
  /** How many. Zero in the later parts of a refund that was split across payments. */
  quantity: number;
  /** With their share of discount, shipping and tax. */
  amount: Money;
}

/** One line of an order's payments journal. It never changes. */
export interface JournalEntry {
  /** A UUID. A refund that was asked of Sanad has the refund's. */
  id: string;
  /** What happened. */
  kind: JournalKind;
  /** Null if Salla told of a refund and not of its amount. */
  amount: null | Money;
  /** Such as `mada`, `bank` or `cod`. */
  method: null | string;
  /** Who says so: `salla_order`, `salla_transaction`, `salla_refund`, `salla`, `salla_dashboard`, `provider`, `outside`, `delivery`, `statement` or `sanad`. */
  source: string;
  /** Its id at the provider, the bank or Salla. */
  reference: null | string;
  /** For a reversal or a match, the entry's id. Otherwise the `reference` of the authorization or capture that it acts on. */
  concerns: null | string;
  /** When it happened. */
  occurred_at: Instant;
  /** Who recorded it. */
  actor: string;
  /** Why. */
  reason: null | string;
  /** Why it moves no money. Null if it counts. */
  set_aside: null | string;
  /** For a refund: what it is made of. */
  shares: null | RefundShares;
  /** For a refund by line. */
  lines: RefundedLine[];
}

/** When things happened to an order, by its channel's, carrier's or warehouse's clock. Each is the earliest time at which that is known to have been so. */
export interface OrderTimes {
  /** Salla's last change, as of this version. Null for another channel's order. */
  changed_at: null | Instant;
  /** When its first units left. */
  shipped_at: null | Instant;
  /** When Salla showed it as cancelled or deleted, if it does now. */
  cancelled_at: null | Instant;
  /** When Salla showed it as returned, if it does now. */
  returned_at: null | Instant;
}

/** A new version of an order, keyed by the order id. */
export interface OrderEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.created` for version 1, then `order.updated`, or `relocation.` and the state that one has reached. Skip types that you do not know. */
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
  /** The fields of `order` that differ from the version before, `contact` for a name or address, and `times` for a time that has moved to another month. Empty in version 1. */
  changed: string[];
  /** The whole order, in `order.created` and `order.updated`. */
  order: null | Order;
  /** For `relocation.*`, which has no `order`. */
  relocation: null | Relocation;
  /** The entries that this version adds to the payments journal. Null if none. */
  journal: null | JournalEntry[];
  /** True if nothing has changed, and this only says again what is so. */
  republished: null | boolean;
  /** Given with `order`. */
  times: null | OrderTimes;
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

/** A Salla branch, or a place that Salla does not know. Null means that Salla did not say. */
export interface Location {
  /** Salla's branch id, or the id that the place was added under. */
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
  /** True for a place that is not a Salla branch. */
  outside_salla: null | boolean;
  /** Its city, as Salla names it. */
  city: null | string;
  /** The same in English. */
  city_en: null | string;
}

/** What Sanad does by itself. All is off at first. */
export interface Automation {
  /** It releases orders to the warehouse. */
  fulfillment: boolean;
  /** It writes statuses back to Salla. */
  status: boolean;
  /** It writes pickup times back to Salla. */
  pickup: boolean;
  /** It pushes stock changes to Salla. */
  stock: boolean;
}

/** A switch applies only to what happened since. Null while it is off. */
export interface AutomationSince {
  /** Since when it releases orders to the warehouse. */
  fulfillment: null | Instant;
  /** Since when it writes statuses back to Salla. */
  status: null | Instant;
  /** Since when it writes pickup times back to Salla. */
  pickup: null | Instant;
  /** Since when it pushes stock changes to Salla. */
  stock: null | Instant;
}

/** What Sanad did between these times is not in the backup that it was restored from. */
export interface LostTime {
  /** The backup's cut. */
  from: Instant;
  /** The restore. */
  until: Instant;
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
  /** Every branch that the store has had, and its other places. Null until there is one. */
  locations: null | Location[];
  /** The switches. */
  automation: null | Automation;
  /** When each switch took effect. */
  automation_since: null | AutomationSince;
  /** Sanad sends no write to Salla, whoever asks. */
  writes_paused: null | boolean;
  /** Since a restore, Sanad does not refresh its token. */
  refresh_paused: null | boolean;
  /** Set from a restore until a person resumes the store's writes. */
  restored: null | LostTime;
  /** Declared to hold no real orders, so a simulated warehouse, provider or Salla may act on it. */
  test_store: null | boolean;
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
  /** Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
  epoch: null | number;
  /** True if nothing has changed, and this only says again what is so. */
  republished: null | boolean;
}

/** How soon a person should look. */
export type Severity = 'warning' | 'serious' | 'unknown';

/** What one source says. */
export interface Side {
  /** Such as `salla`, `ledger` or `warehouse`. */
  source: string;
  /** In a few words, without customers' details. */
  value: string;
  /** When that was so. */
  at: Instant;
}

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
  /** The sources that disagree, if the finding is a comparison. */
  sides: null | Side[];
  /** The id of the hold, journal entry or payment operation at fault. */
  ref: null | string;
  /** Who cleared it and why, if a person did so by leaving it undone. */
  outcome: null | string;
}

/** A service's report that something needs a person, or no longer does. Keyed by the order id if there is one, else the subject. */
export interface FindingEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `finding.raised`, `finding.cleared` or `order.acknowledged`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id, or empty if no store is known. */
  store_id: string;
  /** The finding. */
  finding: null | Finding;
  /** For `order.acknowledged`: a system has booked the order or one of its relocations, which no public event tells. */
  order_id: null | string;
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
  /** What the customer has yet to pay. Zero if Salla does not say. */
  remaining: Amount;
  /** What the store still owes the customer. Salla calls it `refund_amount`. */
  owed: null | Amount;
  /** The part of `owed` that is already on its way back. */
  refunding: null | Amount;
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
  /** Units ordered. Zero if the quantity is fractional. */
  quantity: null | number;
  /** The price without tax. */
  unit_price: null | Amount;
  /** The discount. */
  discount: null | Amount;
  /** The tax as Salla gave it, which is usually for one unit. */
  tax: null | Amount;
  /** The tax rate. */
  tax_percent: null | string;
  /** The line total. */
  total: null | Amount;
  /** A quantity that is not whole, as a decimal. */
  fractional_quantity: null | string;
  /** By the product's type, if the payload gives it. */
  requires_shipping: null | boolean;
}

/** A row of `refunded_transactions`. */
export interface ObservedRefund {
  /** Null if the row does not say. */
  amount: null | Amount;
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
  /** Priced options of the order itself, such as gift wrap. Empty means that there are none. */
  options: null | ObservedLine[];
  /** The rate between the order's currency and SAR, in whichever direction Salla gave it. */
  exchange_rate: null | string;
  /** Cash on delivery is the only method that the order accepts. */
  accepts_only_cash: null | boolean;
  /** The refunds so far. Null if the payload lists none. */
  refunds: null | ObservedRefund[];
  /** Two of the payload's payment figures that cannot both be true. Empty if they agree. */
  conflicting_figures: null | string[];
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
  /** Not used. Refunds are booked from their own evidence. */
  partly_refunded: boolean;
  /** Not used, likewise. */
  refunded: boolean;
  /** The least that the customer has paid before refunds, in minor units. */
  paid_at_least: null | number;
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

/** Something that Salla said about an order's money. */
export interface SallaPayment {
  /** `transaction`, `invoice`, `refund_notice` (an `order.refunded` webhook), or from the order's history `refund_note` and `status_before_cancel`. */
  kind: string;
  /** Salla's id. A notice has none, and goes by its order and stamp. */
  id: string;
  /** A transaction's status, an invoice's type, the status before a cancellation, or `itemized` for a notice that listed its refunds. */
  status: null | string;
  /** An invoice's number. */
  number: null | string;
  /** A transaction's payment method. */
  method: null | string;
  /** Its total. Null if it cannot be read. A notice's is not used. */
  amount: null | Amount;
  /** An invoice's tax. */
  tax: null | Amount;
  /** When it was made, by Salla's clock. */
  at: null | Instant;
  /** When Sanad heard it. */
  seen_at: Instant;
  /** Whether Salla can refund a transaction's payment method. */
  is_refundable: null | boolean;
  /** Whether Salla offered to refund the transaction when it was read. */
  offers_refund: null | boolean;
  /** For an invoice, by its `slug`. */
  is_credit_note: null | boolean;
  /** For a credit note, the number of its invoice. */
  credited_invoice: null | string;
}

/** What one Salla payload said about one order, keyed by the order id. It holds customers' details. */
export interface ObservationEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.observed` or `invoice.observed`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** Salla's order id. */
  order_id: string;
  /** The observation. */
  observation: null | OrderObservation;
  /** For `order.refunded` and `invoice.created`. */
  payment: null | SallaPayment;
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

/** A request to read one order from Salla, or to find its branch, keyed by the order id. */
export interface BackfillCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.read` or `order.locate`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** Salla's order id. */
  order_id: string;
  /** Why, which decides how soon and on which lane of the store's budget. */
  reason: ReadReason;
  /** For `order.locate`: where in the list to look. */
  placed_at: null | Instant;
}

/** Units of an item at a location. */
export interface StockLine {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A branch, or a place that was added to the store. */
  location: string;
  /** From 1 to 1,000,000. */
  quantity: number;
}

/** What to do with a reservation. */
export interface ReservationRequest {
  /** Yours to choose: up to 64 letters, digits, `_`, `.` and `-`. */
  id: string;
  /** For `reserve`: 1, the default, and higher for each edit. The highest stands. */
  revision: null | number;
  /** For `reserve`, the whole basket. For a step, each line's total so far; null means all. */
  lines: null | StockLine[];
  /** For `reserve` and `extend`: 900 by default, and at most 30 days. */
  ttl_seconds: null | number;
  /** For `release`: why. */
  reason: null | string;
  /** For a new `reserve`: other locations to try in turn for the whole basket, if the lines' own cannot fill it. */
  alternatives: null | string[];
}

/** Some of a line's units. */
export interface LineShare {
  /** Their branch. */
  location: string;
  /** How many. */
  quantity: number;
}

/** Units that go out beyond the order. Salla does not deduct them. */
export interface Reshipped {
  /** Where from. */
  location: string;
  /** How many, shipped ones included. */
  wanted: number;
  /** How many have left. */
  shipped: number;
}

/** One line of an order. */
export interface OrderStockLine {
  /** The line's id. */
  id: string;
  /** The item, if Salla named it. */
  item: null | string;
  /** Its SKU. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** The branch, if it is known. */
  location: null | string;
  /** Only the order list's branch filter has shown the branch. */
  located_by_filter: boolean;
  /** Units ordered, even if they were cancelled since. Zero on a draft. */
  ordered: number;
  /** Units still wanted, shipped ones included. */
  wanted: number;
  /** Units that have left. */
  shipped: number;
  /** Units that have come back to the shelf. */
  returned: number;
  /** Where a relocation has the units now. `location` is then where they started. */
  allocation: null | LineShare[];
  /** Its reships. */
  reships: null | Reshipped[];
  /** Where the `returned` units went back on the shelf. */
  restocked: null | LineShare[];
  /** Units that a warehouse could not find on its shelf. */
  missing: null | LineShare[];
  /** Units that the order still has in Salla, if that is not `wanted`. Zero once Salla shows it as cancelled or returned. */
  sold: null | number;
}

/** All that an order asks of the stock, as of one of its versions. */
export interface OrderStock {
  /** The order's version. The highest stands. */
  version: number;
  /** When it was placed, by Salla's clock. */
  placed_at: Instant;
  /** When it last changed, by Salla's clock. */
  changed_at: Instant;
  /** Its lines. */
  lines: OrderStockLine[];
  /** For another channel's order: the reservation that holds its units, and follows these lines. */
  reservation_id: null | string;
}

/** Units of one of the order's lines. */
export interface HeldLine {
  /** The line's id. */
  id: string;
  /** How many. */
  quantity: number;
}

/** Units to keep at a branch for an order that is to move there. */
export interface RelocationHold {
  /** The relocation's id. */
  id: string;
  /** Tells the answer to this command from that to an earlier one. */
  ask_id: string;
  /** The destination. */
  location: string;
  /** Empty in a release. */
  lines: HeldLine[];
}

/** A request to the inventory service, keyed by the order id if there is one, else the reservation id. */
export interface InventoryCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `reservation.reserve`, `.extend`, `.allocate`, `.pick`, `.ship`, `.return` or `.release`; or `reservation.claim`, `order.stock`, `relocation.hold` or `relocation.release`, which only the orders service sends. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: null | string;
  /** For `reservation.*`. */
  reservation: null | ReservationRequest;
  /** For `order.stock`. */
  order: null | OrderStock;
  /** For `relocation.*`. */
  relocation: null | RelocationHold;
}

/** An item's stock at one location. */
export interface StockLevel {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A branch, or a place that was added to the store. */
  location: string;
  /** Salla does not count it, so it has no `on_hand` or `available`. */
  unlimited: boolean;
  /** Units on the shelf, reserved and blocked ones included. */
  on_hand: null | number;
  /** Units held for open orders and reservations. */
  reserved: number;
  /** Units that may not be sold. */
  blocked: number;
  /** Units that the policy keeps back. */
  safety_stock: number;
  /** Units that the policy adds or takes away. */
  adjustment: number;
  /** While Salla owns the stock: what its last quantity had that no movement explains yet. */
  unexplained: number;
  /** Units that were promised or shipped, and that stock cannot cover. */
  short: number;
  /** on_hand − reserved − blocked − safety_stock + adjustment + unexplained − short, or 0 if that is less. */
  available: null | number;
}

/** One entry of the ledger. */
export interface Movement {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A branch, or a place that was added to the store. */
  location: string;
  /** 1, 2, 3… for each balance. */
  seq: number;
  /** Such as `receipt`, `sale`, `count`, `anchor` or `outside_adjustment`. */
  reason: string;
  /** The change in units on hand. */
  delta: number;
  /** Units on hand afterwards. */
  quantity_after: number;
  /** The change in units that orders and reservations hold, covered or not. */
  held_delta: number;
  /** The change in blocked units. */
  blocked_delta: number;
  /** The change in units that left while the ledger did not have them. */
  owed_delta: number;
  /** The change in safety stock. */
  safety_stock_delta: number;
  /** The change in the policy's adjustment. */
  adjustment_delta: number;
  /** Who said so. */
  actor: string;
  /** Such as `order:123`, `count:ID`, or your own text. */
  reference: null | string;
  /** Salla makes this change itself, so it is never pushed. */
  salla_applies: boolean;
  /** When it happened. */
  occurred_at: Instant;
  /** When the ledger learned of it. */
  recorded_at: Instant;
}

/** `used` once every unit has shipped. Only `held` holds stock. */
export type ReservationState = 'held' | 'used' | 'released' | 'expired' | 'unknown';

/** Each step counts the units that have got at least that far. */
export interface ReservationLine {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A branch, or a place that was added to the store. */
  location: string;
  /** Units reserved. */
  quantity: number;
  /** Units committed to fulfillment. */
  allocated: number;
  /** Units off the shelf. */
  picked: number;
  /** Units that have left. */
  shipped: number;
  /** Shipped units that are back on the shelf. */
  returned: number;
}

/** A promise of stock. */
export interface Reservation {
  /** Its id. */
  id: string;
  /** The order that it is for. */
  order_id: null | string;
  /** The `aggregate_version` of its newest event. */
  version: number;
  /** The revision of the basket that it holds. */
  revision: number;
  /** Where it stands. */
  state: ReservationState;
  /** One for each item and location. A bundle stands as its components. */
  lines: ReservationLine[];
  /** Null once a unit is allocated. */
  expires_at: null | Instant;
  /** Who last extended it. */
  extended_by: null | string;
  /** Why it was released. */
  reason: null | string;
  /** The policy that its basket was decided under. */
  policy_version: number;
  /** When it was made. */
  created_at: Instant;
}

/** A line that stock cannot cover. */
export interface Shortage {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A branch, or a place that was added to the store. */
  location: string;
  /** Units asked for. */
  wanted: number;
  /** Units to be had. */
  available: number;
}

/** Why nothing was done. */
export interface StockRefusal {
  /** The reservation that the command named. */
  reservation_id: string;
  /** As in the API, such as `insufficient_stock`. */
  code: string;
  /** The cause, in a sentence. */
  detail: string;
  /** For `insufficient_stock`. */
  shortages: Shortage[];
}

/** An item's labels and kind. */
export interface CatalogItem {
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
  /** A label only: it may be missing or repeated. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** `goods`, `bundle`, or `intangible` for a digital product or a service. */
  kind: string;
}

/** The item that one of an order's lines stands for. */
export interface MatchedLine {
  /** The line's id. */
  line_id: string;
  /** `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
  item: string;
}

/** A new version of a balance, keyed by `store:location:item`, or of a reservation, keyed by its order id if it has one, else its own. */
export interface InventoryEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `stock.changed`; `item.changed`; `order.matched`; `reservation.held`, `.changed`, `.used`, `.released` or `.expired`; or `reservation.refused`, the answer to a command that changed nothing. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** 1, 2, 3… for each balance and each reservation, with no gap. Null in a refusal. */
  aggregate_version: null | number;
  /** When Sanad made this version. */
  occurred_at: Instant;
  /** The reservation's order, or the one that was matched. */
  order_id: null | string;
  /** For `stock.changed`: the balance now. */
  stock: null | StockLevel;
  /** For `stock.changed`: the movements since the last version that moved or blocked units. */
  movements: null | Movement[];
  /** For `reservation.*`, but for a refusal. */
  reservation: null | Reservation;
  /** For `reservation.refused`. `ce_causationid` names the command. */
  refusal: null | StockRefusal;
  /** Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
  epoch: null | number;
  /** True if nothing has changed, and this only says again what is so. */
  republished: null | boolean;
  /** For `item.changed`, which is published for an item that is intangible or has just stopped being so. */
  item: null | CatalogItem;
  /** For `order.matched`: each line for which Salla named no item, and that has been matched to one. */
  matches: null | MatchedLine[];
}

/** A system says that it has booked a move. */
export interface Acknowledgement {
  /** The relocation's. */
  operation_key: string;
  /** The id that the system is registered under. */
  system: string;
  /** Its own, such as the number of its stock transfer. */
  reference: null | string;
}

/** What a payment provider says of one operation. */
export interface PaymentReport {
  /** The provider's id. */
  provider: string;
  /** From the command. For something that Sanad did not ask for, an id of the provider's own. */
  operation_id: string;
  /** `authorize`, `capture`, `void` or `refund`. */
  kind: string;
  /** `succeeded`; `declined`; `failed`, which promises that this id has done nothing and never will; or `pending`. */
  outcome: string;
  /** What was moved, or else what was asked. */
  amount: Money;
  /** The provider's id for what it did. */
  reference: null | string;
  /** The `reference` of the authorization or capture that it acts on. */
  concerns: null | string;
  /** When an authorization lapses. */
  expires_at: null | Instant;
  /** Why it was declined or failed. No card data. */
  detail: null | string;
}

/** One fact about a fulfillment order. Repeats, and any order of arrival, end alike. */
export interface WarehouseReport {
  /** From the command. */
  fulfillment_id: string;
  /** From the command. */
  location: string;
  /** `accepted`, `picking`, `short_picked`, `packed`, `shipped` or `stopped`. */
  type: string;
  /** The revision that the warehouse is working to. 1 by default. */
  revision: null | number;
  /** For `short_picked`, all the units found missing so far. For `packed` and `shipped`, the parcel's. For `stopped`, all that had left. */
  lines: null | LineUnits[];
  /** For `packed` and `shipped`: the warehouse's own id, unique within the fulfillment order. */
  parcel_id: null | string;
  /** The waybill that is on the parcel. */
  tracking_number: null | string;
  /** The carrier's name, with a label of the warehouse's own. */
  carrier: null | string;
  /** The parcel's weight. */
  weight_grams: null | number;
  /** When it happened. When it is heard, by default. */
  occurred_at: null | Instant;
}

/** A system says that it has booked an order. */
export interface Booking {
  /** The id that the system is registered under. */
  system: string;
  /** The highest `aggregate_version` of the order that it has handled. */
  version: number;
  /** Its own, such as the number of its sales order. */
  reference: null | string;
}

/** A request to the orders service, keyed by the order id. */
export interface OrderCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `order.acknowledge`, `relocation.acknowledge`, `payment.report` or `fulfillment.report`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: string;
  /** For `relocation.acknowledge`. */
  acknowledgement: null | Acknowledgement;
  /** For `payment.report`. */
  payment: null | PaymentReport;
  /** For `fulfillment.report`. */
  fulfillment: null | WarehouseReport;
  /** For `order.acknowledge`. */
  booking: null | Booking;
}

/** Units in a parcel. */
export interface ParcelLine {
  /** The order's line, if Salla names it. */
  line_id: null | string;
  /** Its SKU. */
  sku: null | string;
  /** How many. Null for goods that are sold by weight. */
  quantity: null | number;
}

/** A line of Salla's tracking history. */
export interface StatusEntry {
  /** Salla's status. */
  status: string;
  /** When Salla recorded it. */
  at: Instant;
}

/** What one Salla payload said about one shipment. Null means absent, and erases nothing. */
export interface ShipmentSighting {
  /** Salla's shipment id. */
  id: string;
  /** Salla's order id. */
  order_id: string;
  /** It comes from a read, and not from a webhook. */
  is_read: boolean;
  /** The time on the webhook's envelope, or the second in which the read was made. */
  stamp: null | Instant;
  /** It comes back from the customer. */
  is_return: null | boolean;
  /** Salla's status. */
  status: null | string;
  /** Salla's id of the carrier. */
  carrier_id: null | string;
  /** Salla's name for the carrier. */
  carrier_name: null | string;
  /** The waybill. */
  shipping_number: null | string;
  /** The number that the carrier tracks it by. */
  tracking_number: null | string;
  /** The branch that it leaves from, or that a return goes to. */
  branch_id: null | string;
  /** When Salla created it. */
  created_at: null | Instant;
  /** What it holds. */
  lines: null | ParcelLine[];
  /** Empty unless the tracking history was read. */
  history: StatusEntry[];
}

/** A webhook from a carrier that passed its check. */
export interface CarrierCall {
  /** The delivery's id in ingress. */
  id: string;
  /** The id that the store registered the carrier under. */
  carrier: string;
  /** When it arrived. */
  received_at: Instant;
  /** `signature` or `token`. */
  verification: string;
  /** Its bytes, sealed for the shipments service. */
  sealed_body: string;
}

/** News for the shipments service, keyed by the order id if there is one. */
export interface ParcelSignal {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `shipments.seen`; `shipments.changed`, which asks for a read; or `carrier.called`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** For `shipments.*`: the order concerned. */
  order_id: null | string;
  /** For `shipments.seen`. */
  sightings: ShipmentSighting[];
  /** For `carrier.called`. */
  call: null | CarrierCall;
}

/** To the customer, or back. */
export type ShipmentDirection = 'outbound' | 'return' | 'unknown';

/** `pending` has no waybill yet. `returning` is on its way back undelivered. */
export type ShipmentStatus =
  | 'pending'
  | 'label_created'
  | 'in_transit'
  | 'out_for_delivery'
  | 'delivered'
  | 'exception'
  | 'returning'
  | 'cancelled'
  | 'unknown';

/** Units in a parcel. */
export interface ShipmentLine {
  /** The order's line, if Salla names it. */
  line_id: null | string;
  /** Its SKU. */
  sku: null | string;
  /** How many. Null for goods that are sold by weight. */
  quantity: null | number;
}

/** It is no pickup time, and is never sent to Salla. */
export interface PickupBound {
  /** When it was first known to be on its way. */
  no_later_than: Instant;
  /** `first_scan` or `salla_history`. */
  basis: string;
}

/** One parcel, as Salla and the accepted observations show it. */
export interface Shipment {
  /** Salla's shipment id, or a UUID for a parcel that Salla did not label. */
  id: string;
  /** The order's id. */
  order_id: string;
  /** Which way it goes. */
  direction: ShipmentDirection;
  /** Where it is. */
  status: ShipmentStatus;
  /** The status in Salla's own word. */
  salla_status: null | string;
  /** Salla's id of the carrier. */
  carrier_id: null | string;
  /** Salla's name for the carrier. */
  carrier_name: null | string;
  /** The waybill. */
  shipping_number: null | string;
  /** The number that the carrier tracks it by. */
  tracking_number: null | string;
  /** The branch that it leaves from, or that a return goes to. */
  branch_id: null | string;
  /** When Salla created it. */
  created_at: null | Instant;
  /** What it holds. Empty if Salla has not said. */
  lines: ShipmentLine[];
  /** When the warehouse reported it ready, or else when it was labelled. */
  ready_at: null | Instant;
  /** The carrier has had it, whether or not anyone knows since when. */
  has_left: boolean;
  /** When the carrier took it, by a witness. */
  picked_up_at: null | Instant;
  /** That witness: `carrier`, `warehouse`, `driver` or `operator`. */
  pickup_source: null | string;
  /** Only while no witness has given the pickup time. */
  pickup_bound: null | PickupBound;
  /** When it was delivered, by a witness. */
  delivered_at: null | Instant;
  /** That witness. */
  delivery_source: null | string;
}

/** A new version of a shipment, keyed by its order id. */
export interface ShipmentEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `shipment.created` for version 1, then `shipment.updated`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order's id. */
  order_id: string;
  /** It rises by one for each shipment. It is not its order's version. */
  shipment_version: number;
  /** When Sanad made this version. */
  occurred_at: Instant;
  /** The whole shipment. */
  shipment: null | Shipment;
  /** Rises only when Sanad is restored from a backup, after which versions may repeat. Null counts as 1. */
  epoch: null | number;
  /** True if nothing has changed, and this only says again what is so. */
  republished: null | boolean;
}

/** One thing to do, at most once. */
export interface PaymentOperation {
  /** The idempotency key. A new try has a new id. */
  id: string;
  /** `authorize`, `capture`, `void` or `refund`. */
  kind: string;
  /** How much. */
  amount: Money;
  /** Such as `mada`. */
  method: null | string;
  /** For `authorize`: the provider's own token for the means of payment. */
  token: null | string;
  /** The provider's `reference` of the authorization to capture or void, or of the capture to refund. */
  concerns: null | string;
}

/** A request to a payment provider, keyed by the order id. */
export interface PaymentCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `payment.authorize`, `.capture`, `.void` or `.refund`; or `payment.query`, which asks what became of one. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: string;
  /** The provider that is to answer. The others skip it. */
  provider: string;
  /** For every type. */
  operation: null | PaymentOperation;
}

/** Units of one of the order's lines, and what they are. */
export interface Goods {
  /** The line's id. */
  id: string;
  /** PRODUCT_ID, PRODUCT_ID:VARIANT_ID, or an id of the store's own. */
  item: null | string;
  /** Its SKU. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** How many. */
  quantity: number;
}

/** A label that Salla has issued. */
export interface ParcelLabel {
  /** The warehouse's id for the parcel. */
  parcel_id: string;
  /** The waybill. */
  tracking_number: string;
  /** The carrier's name. */
  carrier: null | string;
  /** Where to get it for printing. */
  url: null | string;
}

/** What one location is to ship for one order. */
export interface FulfillmentOrder {
  /** A UUID. Its lines never change: other units get a new one. */
  id: string;
  /** 1, and one more each time that the receiver or the address changes. */
  revision: number;
  /** The order number that people see. */
  reference: null | string;
  /** What to pick. */
  lines: Goods[];
  /** Who it is for. */
  receiver: null | Person;
  /** Null if the order is collected, or Salla has not said. */
  ship_to: null | Address;
  /** To collect at the door, with one parcel only. Null if nothing. */
  collect: null | Money;
  /** `salla` if Sanad gets a label for a parcel that is packed without one, or else `warehouse`. */
  label_by: string;
  /** Those issued so far. */
  labels: ParcelLabel[];
  /** For `fulfillment.stop`: why. */
  stop_reason: null | string;
}

/** A request to a warehouse, keyed by the order id. It holds the receiver's name and address. */
export interface WarehouseCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `fulfillment.release`, `.amend`, `.label` or `.stop`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: string;
  /** The location that is to answer. The others skip it. */
  location: string;
  /** For every type, whole. */
  fulfillment: null | FulfillmentOrder;
}

/** A point on the map. */
export interface Coordinates {
  /** Its latitude. */
  lat: number;
  /** Its longitude. */
  lng: number;
}

/** A parcel that a warehouse has packed. */
export interface PackedParcel {
  /** A UUID. */
  id: string;
  /** 1, and one more each time that a person asks again for a label that was refused. */
  try: number;
  /** Where it is. */
  location: string;
  /** Only then can Salla label it. */
  is_salla_order: boolean;
  /** The order number that people see. */
  reference: null | string;
  /** It holds all of the order, and is no reship. */
  is_whole_order: boolean;
  /** What it holds. */
  lines: Goods[];
  /** What those were sold for. */
  value: null | Money;
  /** Its weight. */
  weight_grams: null | number;
  /** Who it is for. */
  receiver: null | Person;
  /** Where it goes. */
  ship_to: null | Address;
  /** Of an address that was given to Sanad. */
  coordinates: null | Coordinates;
  /** To collect at the door. Null if nothing. */
  collect: null | Money;
  /** The waybill that the warehouse says is on it. */
  tracking_number: null | string;
  /** That waybill's carrier. */
  carrier: null | string;
  /** When it was packed. */
  packed_at: Instant;
  /** When it was handed over. */
  shipped_at: null | Instant;
}

/** A request from the orders service to the shipments service, keyed by the order id. It holds the receiver's name and address. */
export interface ShipmentCommand {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `parcel.ready`, `.shipped` or `.void`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: string;
  /** For every type, whole. */
  parcel: null | PackedParcel;
}

/** How a parcel that a warehouse has packed got its shipment, or why it has none. */
export interface Label {
  /** From `parcel.ready`. */
  parcel_id: string;
  /** From the same. */
  try: number;
  /** `pending`, `issued`, `refused`, `unknown` or `voided`. Under `unknown`, Salla may have issued one. */
  state: string;
  /** The shipment that the parcel is. */
  shipment_id: null | string;
  /** Its waybill. */
  tracking_number: null | string;
  /** The carrier's name. */
  carrier: null | string;
  /** Where to get it for printing. */
  url: null | string;
  /** Why it waits, or was refused. */
  detail: null | string;
}

/** A new version of a parcel's label, keyed by its order id. The file at its `url` shows the receiver's address. */
export interface LabelEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `label.changed`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** The order concerned. */
  order_id: string;
  /** It rises by one for each parcel. */
  label_version: number;
  /** For `label.changed`. */
  label: null | Label;
}

/** One line or charge of the order. On a credit note, what is taken off it. Only a rounding has negative amounts. */
export interface DocumentLine {
  /** `goods`, `option`, `shipping`, `cod_fee` or `rounding`. */
  kind: string;
  /** The id of the order's line or option. */
  line_id: null | string;
  /** As in the order. */
  item: null | string;
  /** As in the order. */
  sku: null | string;
  /** The product's name. */
  name: null | string;
  /** A decimal. It is 0 where only the price changes, as in a goodwill refund. */
  quantity: string;
  /** A percentage with two decimals, such as 15.00. */
  vat_rate: string;
  /** `standard`, `zero_rated` or `export`. */
  vat_category: string;
  /** After discounts, without VAT. */
  net: Money;
  /** The VAT on `net`. */
  vat: Money;
  /** `net` plus `vat`. */
  gross: Money;
  /** In SAR, at the document's `exchange_rate`. Null if it has none. */
  net_sar: null | Money;
  /** Likewise. */
  vat_sar: null | Money;
}

/** An invoice or a credit note. Its dates and amounts never change. */
export interface AccountingDocument {
  /** The order's id, a dash, and its place among the order's documents. Unique within its store. */
  id: string;
  /** `invoice` or `credit_note`. Both have positive amounts. */
  type: string;
  /** `sale`, `edit`, `cancellation`, `return`, `refund`, `salla_document`, or `correction` for one that takes back what an earlier document booked wrongly or in the wrong month. */
  reason: string;
  /** The order's id. */
  order_id: string;
  /** The order number that people see. */
  order_reference: null | string;
  /** The store's day on which it is booked, as YYYY-MM-DD. */
  date: string;
  /** The day on which it happened. It is earlier than `date` if that month was closed by then. */
  original_date: string;
  /** When it happened. */
  occurred_at: Instant;
  /** The time is not known, and the order's last change stands in for it. */
  is_date_estimated: boolean;
  /** For a credit note, the id of the order's invoice that it credits. */
  credited_invoice: null | string;
  /** The number of Salla's matching tax invoice or credit note. */
  salla_number: null | string;
  /** SAR for one unit. Null for a document in SAR, or if the order has none. */
  exchange_rate: null | string;
  /** Of all its lines. */
  net: Money;
  /** Of all its lines. */
  vat: Money;
  /** Of all its lines. */
  gross: Money;
  /** They add up to the document exactly. */
  lines: DocumentLine[];
}

/** The part of a settlement that goes to one document. */
export interface SettledAmount {
  /** An invoice for a payment, or a credit note for a refund. */
  document_id: string;
  /** Negative in a reversal. */
  amount: Money;
}

/** Money that has moved for an order. It never changes. */
export interface Settlement {
  /** The id of the order's journal entry. Later settlements of the same entry add a dash and a number. */
  id: string;
  /** `payment` by the customer, `refund` to the customer, or `payout` of cash by a carrier. */
  type: string;
  /** The order's id. */
  order_id: string;
  /** The order number that people see. */
  order_reference: null | string;
  /** The store's day on which it is booked, as YYYY-MM-DD. */
  date: string;
  /** The day on which it happened. It is earlier than `date` if that month was closed by then. */
  original_date: string;
  /** When it happened. */
  occurred_at: Instant;
  /** The time is not known, and the order's last change stands in for it. */
  is_date_estimated: boolean;
  /** Negative if it reverses another. */
  amount: Money;
  /** At the order's exchange rate. Null for an amount in SAR, or if the order has none. */
  amount_sar: null | Money;
  /** Such as `mada`, `bank` or `cod`. */
  method: null | string;
  /** Its id at the provider, the bank, the carrier or Salla. */
  reference: null | string;
  /** The settlement that it takes back. */
  reverses: null | string;
  /** Any rest stays on the order's account, as a prepayment or an overpayment does. */
  settles: SettledAmount[];
}

/** A month whose figures no longer change. */
export interface MonthClosing {
  /** YYYY-MM. */
  month: string;
  /** When it was closed. */
  closed_at: Instant;
  /** Who closed it. */
  actor: string;
}

/** An entry in the books, keyed by its order id, or a closing, keyed by the store id. */
export interface AccountingEvent {
  /** A UUID, the same on every repeat of this record. Equal to the `ce_id` header. */
  event_id: string;
  /** `document.posted`; `document.updated`, when Salla's number or a line's item becomes known; `settlement.posted`; or `month.closed`. Skip types that you do not know. */
  type: string;
  /** The store's Salla merchant id. */
  store_id: string;
  /** Null for a closing. */
  order_id: null | string;
  /** Always null, since these events take none of the order's or the store's versions. */
  aggregate_version: null;
  /** 1, 2, 3… for each order's books, with no gap. Null for a closing. */
  books_version: null | number;
  /** Rises only when Sanad is restored from a backup, after which versions may repeat. */
  epoch: number;
  /** When Sanad published it. */
  occurred_at: Instant;
  /** True if it was published before, and this only says again what is so. */
  republished: null | boolean;
  /** For `document.*`. */
  document: null | AccountingDocument;
  /** For `settlement.posted`. */
  settlement: null | Settlement;
  /** For `month.closed`. */
  closing: null | MonthClosing;
}
