import { Codec, RELEASED_SCHEMAS, schemaIdOf, type Topic, type TopicRecord, TOPICS } from '@sanad/contracts';
import { pin } from '@sanad/database';
import { messageOf } from '@sanad/telemetry';
import { Type } from 'avsc';
import type { DataSource } from 'typeorm';
import { OutsideRegistry } from './outside-registry';

// avsc encodes into one shared buffer of 1 KB, and encodes a record that overflows it a second time. Most orders would.
(Type as unknown as { __reset(bytes: number): void }).__reset(64 * 1024);

/** The message may be valid: a newer release may have written it, or the registry may be down. */
export class UnknownSchema extends Error {}

const builtInIds = (): Map<Topic, number> => new Map(TOPICS.map((topic) => [topic, topic.schema.id]));

/** Encodes and decodes under the schema ids of one registry: the built-in one or an outside one. */
export class SchemaCatalog {
  private readonly codecs = new Map<Topic, Codec<TopicRecord>>();

  private constructor(
    private readonly writingIds: Map<Topic, number>,
    private readonly textsById: Map<number, string>,
    private readonly outside?: OutsideRegistry,
  ) {
    for (const [topic, id] of writingIds) this.codecs.set(topic, new Codec(topic.schema.text, id));
  }

  static builtIn(): SchemaCatalog {
    return new SchemaCatalog(builtInIds(), new Map(RELEASED_SCHEMAS.map(({ id, text }) => [id, text])));
  }

  /** Registers our schemas now, so that no transaction ever waits on the registry. */
  static async registeredAt(url: string): Promise<SchemaCatalog> {
    const registry = new OutsideRegistry(url);
    const ids = new Map<Topic, number>();
    for (const topic of TOPICS) ids.set(topic, await registry.register(topic.schema));
    return new SchemaCatalog(ids, new Map([...ids].map(([topic, id]) => [id, topic.schema.text])), registry);
  }

  /** For a reader that may not be allowed to register anything. */
  static readingFrom(url: string): SchemaCatalog {
    return new SchemaCatalog(builtInIds(), new Map(), new OutsideRegistry(url));
  }

  /** Stored records carry schema ids, so a database keeps the registry that it started with. */
  async pinTo(database: DataSource): Promise<void> {
    const choices = new Map([['schema registry', this.outside ? 'outside' : 'built-in']]);
    for (const [{ schema }, id] of this.writingIds)
      choices.set(`id of ${schema.subject} v${schema.version}`, String(id));
    for (const [name, value] of choices) {
      const recorded = await pin(database, name, value);
      if (recorded !== value) {
        throw new Error(
          `SCHEMA_REGISTRY_URL cannot change under stored records: the ${name} was ${recorded} and would be ${value}`,
        );
      }
    }
  }

  encode<R extends TopicRecord>(topic: Topic<R>, record: R): Buffer {
    return this.codecOf(topic).encode(record);
  }

  async decode<R extends TopicRecord>(topic: Topic<R>, value: Buffer): Promise<R> {
    return (await this.decoderFor(topic, value))();
  }

  /** Finds the value's schema now, and leaves the decoding to the function that it returns. */
  async decoderFor<R extends TopicRecord>(topic: Topic<R>, value: Buffer): Promise<() => R> {
    const id = schemaIdOf(value);
    const writerSchema = this.textsById.get(id) ?? (await this.fetchText(id));
    return () => this.codecOf(topic).decode(value, writerSchema) as R;
  }

  private codecOf(topic: Topic): Codec<TopicRecord> {
    const codec = this.codecs.get(topic);
    if (!codec) throw new Error(`${topic.name} is not a topic of the contracts`);
    return codec;
  }

  private async fetchText(id: number): Promise<string> {
    if (!this.outside)
      throw new UnknownSchema(`Schema id ${id} is not in this release; a newer one may have written it`);
    const text = await this.outside.schemaText(id).catch((error: unknown) => {
      throw new UnknownSchema(`Schema id ${id} could not be fetched: ${messageOf(error)}`);
    });
    this.textsById.set(id, text);
    return text;
  }
}
