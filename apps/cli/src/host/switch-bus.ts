import { pin, repin } from '@sanad/database';
import { type Bus, consumerGroupOf, topicsConsumedBy } from '@sanad/messaging';
import { controllersOf, type ServiceDefinition } from '@sanad/service';
import { messageOf } from '@sanad/telemetry/message-of';
import type { DataSource } from 'typeorm';

export type BusChoice = { kind: 'embedded' } | { kind: 'local Kafka' } | { kind: 'Kafka'; brokers: string[] };

/** Records the bus in each database, but refuses a switch that would strand records on the old one. */
export async function switchBus(
  services: { definition: ServiceDefinition; database: DataSource }[],
  choice: BusChoice,
  reach: (bus: BusChoice) => Promise<Bus>,
): Promise<void> {
  for (const { definition, database } of services) {
    const before = JSON.parse(await pin(database, 'bus', JSON.stringify(choice))) as BusChoice;
    const topics = topicsConsumedBy(controllersOf(definition.module));
    if (before.kind === choice.kind || topics.length === 0) continue;

    const refusal = (why: string): Error =>
      new Error(`The bus cannot change from ${before.kind} to ${choice.kind}: ${why}`);
    const lag = await reach(before)
      .then((old) => old.lag(consumerGroupOf(definition.name), topics))
      .catch((error: unknown) => {
        throw refusal(
          `the old one must be reachable, to show that nothing is left on it (${messageOf(error)})`,
        );
      });
    if (lag > 0) {
      throw refusal(
        `${definition.name} has ${lag} records left to read. Run on the old bus until "sanad status" shows no lag`,
      );
    }
  }
  for (const { database } of services) await repin(database, 'bus', JSON.stringify(choice));
}
