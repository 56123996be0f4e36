import { Codec, schemaIdOf } from './codec';
import type { Topic, TopicRecord } from './topics';

/** Reads and writes a topic's values for a partner, by the ids of Sanad's gateway or of the registry that Sanad was given. */
export class RegistryClient {
  constructor(private readonly url: string) {}

  async encoderFor<R extends TopicRecord>({ schema }: Topic<R>): Promise<(record: R) => Buffer> {
    const { id } = await this.ask<{ id: number }>(`/subjects/${schema.subject}`, { schema: schema.text });
    const codec = new Codec<R>(schema.text, id);
    return (record) => codec.encode(record);
  }

  decoderFor<R extends TopicRecord>({ schema }: Topic<R>): (value: Buffer) => Promise<R> {
    const codec = new Codec<R>(schema.text, 0);
    const writers = new Map<number, string>();
    return async (value) => {
      const id = schemaIdOf(value);
      const writer = writers.get(id) ?? (await this.ask<{ schema: string }>(`/schemas/ids/${id}`)).schema;
      writers.set(id, writer);
      return codec.decode(value, writer);
    };
  }

  private async ask<T>(path: string, body?: object): Promise<T> {
    const headers = { 'content-type': 'application/vnd.schemaregistry.v1+json' };
    const reply = await fetch(
      this.url + path,
      body && { method: 'POST', headers, body: JSON.stringify(body) },
    );
    if (!reply.ok) throw new Error(`The schema registry answered ${reply.status}`);
    return reply.json() as Promise<T>;
  }
}
