import type { Resolver, Type } from 'avsc';
import { avroType } from './avro-type';

const FRAME_BYTES = 5;

/** The bytes are not a record of this topic, and never will be. */
export class MalformedRecord extends Error {}

/** The id of the schema that wrote a value in Confluent's wire format. No registry issues the id 0. */
export function schemaIdOf(value: Buffer): number {
  if (value.length < FRAME_BYTES || value[0] !== 0 || value.readUInt32BE(1) === 0) {
    throw new MalformedRecord("The value is not in Confluent's wire format");
  }
  return value.readUInt32BE(1);
}

/** Writes records with one schema, and reads what any compatible schema wrote. */
export class Codec<R extends object> {
  private readonly type: Type;
  private readonly resolvers = new Map<string, Resolver>();
  private readonly frame = Buffer.alloc(FRAME_BYTES);

  constructor(
    private readonly schemaText: string,
    schemaId: number,
  ) {
    this.type = avroType(schemaText);
    this.frame.writeUInt32BE(schemaId, 1);
  }

  /** avsc would drop a misspelt field silently. The generated types require every field, so the compiler catches one. */
  encode(record: R): Buffer {
    try {
      return Buffer.concat([this.frame, this.type.toBuffer(record)]);
    } catch {
      // Its own error quotes the value, which may be a customer's.
      const paths: string[] = [];
      this.type.isValid(record, { errorHook: (path) => paths.push(path.join('.')) });
      throw new Error(`Not a valid ${this.type.name ?? 'record'} at: ${paths.join(', ')}`);
    }
  }

  /** Always takes the writer's schema: reading without it can succeed and swap fields. */
  decode(value: Buffer, writerSchemaText: string): R {
    try {
      return this.type.fromBuffer(value.subarray(FRAME_BYTES), this.resolver(writerSchemaText)) as R;
    } catch {
      throw new MalformedRecord(`The value is not a ${this.type.name ?? 'record'} in Avro`);
    }
  }

  private resolver(writerSchemaText: string): Resolver | undefined {
    if (writerSchemaText === this.schemaText) return undefined;
    let resolver = this.resolvers.get(writerSchemaText);
    if (!resolver) {
      resolver = this.type.createResolver(avroType(writerSchemaText));
      this.resolvers.set(writerSchemaText, resolver);
    }
    return resolver;
  }
}
