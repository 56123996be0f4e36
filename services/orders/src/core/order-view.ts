import { type Instant, jsonSchemaOf, observations, type Order, orderEvents } from '@sanad/contracts';
import type { OrderRow } from './order.entity';

export type OrderView = Order & { version: number; updated_at: Instant };

export const ORDER = {
  type: 'object',
  properties: {
    ...jsonSchemaOf(orderEvents, 'Order').properties,
    version: { type: 'integer', description: "The `aggregate_version` of the order's newest event." },
    updated_at: { type: 'string', format: 'date-time', description: 'When Sanad made that version.' },
  },
};

export const ORDER_WITH_CONTACT = {
  type: 'object',
  properties: {
    ...ORDER.properties,
    customer: jsonSchemaOf(observations, 'Person'),
    receiver: { ...jsonSchemaOf(observations, 'Person'), nullable: true },
    shipping_address: { ...jsonSchemaOf(observations, 'Address'), nullable: true },
  },
};

export const viewOf = (row: Pick<OrderRow, 'snapshot' | 'version' | 'updated_at'>): OrderView => ({
  ...row.snapshot,
  version: row.version,
  updated_at: row.updated_at.toISOString(),
});
