import { type Order, orderEvents } from '@sanad/contracts';
import { type Handling, noHandling } from './handling';

// An order's JSON is stored as the release that last saved it wrote it. Fields added since then get their defaults on
// read, so a new field needs no migration: give it a default in the Avro schema, or in `noHandling`.

type AvroType = string | AvroType[] | { type: string; name?: string; items?: AvroType; fields?: AvroField[] };

interface AvroField {
  name: string;
  type: AvroType;
  default?: unknown;
}

type Fill = (value: unknown) => unknown;

/** Returns the same object if it lacks nothing, which is the usual case. */
function recordFill(fields: (AvroField & { fill: Fill | undefined })[]): Fill {
  return (value) => {
    let record = value as Record<string, unknown>;
    for (const { name, fill, default: fallback } of fields) {
      const stored = record[name];
      const filled = stored === undefined ? fallback : stored && fill ? fill(stored) : stored;
      if (filled !== stored) record = { ...record, [name]: filled };
    }
    return record;
  };
}

/** Undefined for a type that holds no record. Adds each record type to `records`, since a later field may refer to it by name. */
function fillFor(type: AvroType, records: Map<string, Fill>): Fill | undefined {
  if (typeof type === 'string') return records.get(type);
  if (Array.isArray(type)) return type.map((branch) => fillFor(branch, records)).find(Boolean);
  if (type.fields) {
    const fill = recordFill(type.fields.map((field) => ({ ...field, fill: fillFor(field.type, records) })));
    records.set(type.name ?? '', fill);
    return fill;
  }
  const fillItem = type.items && fillFor(type.items, records);
  return fillItem
    ? (items) => {
        const filled = (items as unknown[]).map(fillItem);
        return filled.some((item, at) => item !== (items as unknown[])[at]) ? filled : items;
      }
    : undefined;
}

const RECORDS = new Map<string, Fill>();
fillFor(JSON.parse(orderEvents.schema.text) as AvroType, RECORDS);

/** `OrderBatch` compares revisions with the stored JSON itself, so that gaining a field gives an order no new version. */
export const withOrderDefaults = RECORDS.get('Order') as (stored: Order) => Order;

export const withHandlingDefaults = (stored: Handling | null): Handling => ({ ...noHandling(), ...stored });
