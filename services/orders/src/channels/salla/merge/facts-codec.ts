import { Codec, observations, RELEASED_SCHEMAS, schemaIdOf } from '@sanad/contracts';
import type { SallaFacts } from './merge-facts';

/** `SallaFacts` in Avro, built around the observation type of one released schema. */
function factsSchema(topicSchemaText: string): string {
  const topic = JSON.parse(topicSchemaText) as {
    namespace: string;
    fields: { name: string; type: unknown[] }[];
  };
  const observation = topic.fields.find(({ name }) => name === 'observation')?.type[1];
  const fields = [
    { name: 'observations', type: { type: 'array', items: observation } },
    { name: 'proven', type: 'Proof' },
  ];
  return JSON.stringify({ type: 'record', name: 'SallaFacts', namespace: topic.namespace, fields });
}

/**
 * Facts are stored in Avro, under the built-in id of the observation schema that wrote them. That is a
 * quarter of their size as JSON, and a field added later reads as absent from older rows.
 */
export class FactsCodec {
  private readonly codec = new Codec<SallaFacts>(
    factsSchema(observations.schema.text),
    observations.schema.id,
  );
  private readonly writers = new Map(
    RELEASED_SCHEMAS.filter(({ subject }) => subject === observations.schema.subject).map(({ id, text }) => [
      id,
      factsSchema(text),
    ]),
  );

  encode(facts: SallaFacts): Buffer {
    return this.codec.encode(facts);
  }

  decode(stored: Buffer): SallaFacts {
    const writer = this.writers.get(schemaIdOf(stored));
    if (writer === undefined) throw new Error("An order's facts were stored by a newer release");
    return this.codec.decode(stored, writer);
  }
}
