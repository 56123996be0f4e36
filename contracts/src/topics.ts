import type {
  AccountingEvent,
  BackfillCommand,
  FindingEvent,
  InventoryCommand,
  InventoryEvent,
  LabelEvent,
  ObservationEvent,
  OrderCommand,
  OrderEvent,
  ParcelSignal,
  PaymentCommand,
  ShipmentCommand,
  ShipmentEvent,
  StoreEvent,
  StoreSignal,
  WarehouseCommand,
} from './records';
import { newestSchema, type ReleasedSchema } from './schemas';

/** The fields that the record of every topic starts with. */
export interface TopicRecord {
  event_id: string;
  type: string;
  store_id: string;
}

export interface Topic<R extends TopicRecord = TopicRecord> {
  name: string;
  schema: ReleasedSchema;
  /** Picks the partition, and nothing else: identity is always store and id. */
  keyOf(record: R): string;
  /** Every key is an order id. */
  keyedByOrder: boolean;
  /** Programs other than Sanad write to it, so no record on it may hold up a consumer. */
  openToPartners: boolean;
}

function topic<R extends TopicRecord>(name: string, keyOf: (record: R) => string): Topic<R> {
  return { name, schema: newestSchema(`${name}-value`), keyOf, keyedByOrder: false, openToPartners: false };
}

function orderTopic<R extends TopicRecord & { order_id: string }>(name: string): Topic<R> {
  return { ...topic<R>(name, (record) => record.order_id), keyedByOrder: true };
}

const openToPartners = <R extends TopicRecord>(closed: Topic<R>): Topic<R> => ({
  ...closed,
  openToPartners: true,
});

export const orderEvents = orderTopic<OrderEvent>('sanad.orders.events');

export const storeEvents = topic<StoreEvent>('sanad.stores.events', (event) => event.store_id);

export const observations = orderTopic<ObservationEvent>('sanad.internal.observations');

export const storeSignals = topic<StoreSignal>('sanad.internal.signals', (signal) => signal.store_id);

export const orderCommands = openToPartners(orderTopic<OrderCommand>('sanad.orders.commands'));

export const paymentCommands = orderTopic<PaymentCommand>('sanad.payments.commands');

export const warehouseCommands = orderTopic<WarehouseCommand>('sanad.warehouse.commands');

export const shipmentCommands = orderTopic<ShipmentCommand>('sanad.shipments.commands');

export const backfillCommands = orderTopic<BackfillCommand>('sanad.backfill.commands');

export const inventoryCommands = openToPartners(
  topic<InventoryCommand>(
    'sanad.inventory.commands',
    ({ order_id, reservation }) => order_id ?? reservation?.id ?? '',
  ),
);

export const inventoryEvents = topic<InventoryEvent>(
  'sanad.inventory.events',
  ({ store_id, order_id, stock, item, reservation, refusal }) => {
    if (stock) return `${store_id}:${stock.location}:${stock.item}`;
    if (item) return `${store_id}:${item.item}`;
    return order_id ?? reservation?.id ?? refusal?.reservation_id ?? '';
  },
);

export const shipmentEvents = orderTopic<ShipmentEvent>('sanad.shipments.events');

export const labelEvents = orderTopic<LabelEvent>('sanad.internal.labels');

export const parcelSignals = topic<ParcelSignal>(
  'sanad.internal.parcels',
  ({ order_id, call }) => order_id ?? call?.id ?? '',
);

export const findings = topic<FindingEvent>(
  'sanad.internal.findings',
  ({ finding, order_id, store_id }) => finding?.order_id ?? finding?.subject ?? order_id ?? store_id,
);

export const accountingEvents = topic<AccountingEvent>(
  'sanad.accounting.events',
  ({ order_id, store_id }) => order_id ?? store_id,
);

export const TOPICS: readonly Topic[] = [
  orderEvents,
  storeEvents,
  observations,
  findings,
  storeSignals,
  backfillCommands,
  inventoryCommands,
  inventoryEvents,
  orderCommands,
  parcelSignals,
  shipmentEvents,
  paymentCommands,
  warehouseCommands,
  shipmentCommands,
  labelEvents,
  accountingEvents,
];
