import { type Schema, Type, types } from 'avsc';

/** `timestamp-millis` on the wire, RFC 3339 text in memory. */
class Rfc3339 extends types.LogicalType {
  override _fromValue(millis: number): string {
    return new Date(millis).toISOString();
  }

  override _toValue(instant: unknown): number | undefined {
    return typeof instant === 'string' ? Date.parse(instant) : undefined;
  }

  override _resolve(writer: Type): ((instant: string) => string) | undefined {
    return writer instanceof Rfc3339 ? (instant) => instant : undefined;
  }
}

/** avsc's cursor over the bytes being read. */
interface Tap {
  readLong(): number;
  isValid(): boolean;
}

/** avsc believes an array's length even past the last byte, so one corrupt record would exhaust the heap. */
class BoundedArray extends types.ArrayType {
  _read(tap: Tap): unknown[] {
    const itemsType = this.itemsType as Type & { _read(tap: Tap): unknown };
    const items: unknown[] = [];
    for (let count = tap.readLong(); count !== 0 && tap.isValid(); count = tap.readLong()) {
      if (count < 0) tap.readLong(); // A negative count is followed by the block's size.
      for (let left = Math.abs(count); left > 0 && tap.isValid(); left--) items.push(itemsType._read(tap));
    }
    return items;
  }

  _skip(tap: Tap): void {
    this._read(tap);
  }
}

export function avroType(schemaText: string): Type {
  return Type.forSchema(JSON.parse(schemaText) as Schema, {
    logicalTypes: { 'timestamp-millis': Rfc3339 },
    wrapUnions: 'never',
    typeHook: (schema, options) =>
      (schema as { type?: unknown }).type === 'array' ? new BoundedArray(schema, options) : undefined,
  });
}
