import { TOPICS } from '@sanad/contracts';
import { INBOX_DAYS, KafkaBus, type KafkaSecurity } from '@sanad/messaging';
import { createLogger, messageOf } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { wrongKafkaSetting } from '../host/open-bus';
import { diagnose, type Diagnosis, fault, isLocal } from './diagnosis';

export async function checkKafka(brokers: string[], security: KafkaSecurity): Promise<Diagnosis[]> {
  try {
    const topics = await new KafkaBus(brokers, createLogger('silent'), security).describe(
      TOPICS.map(({ name }) => name),
    );
    const where = (isWrong: (topic: (typeof topics)[number]) => boolean): string =>
      topics
        .filter(isWrong)
        .map(({ topic }) => topic)
        .join(', ');
    const compacted = where(({ isCompacted }) => isCompacted);
    const tooLong = where(({ retentionMs }) => retentionMs > INBOX_DAYS * DAY_MS);
    const isRemote = !brokers.every((broker) => isLocal(broker.replace(/:\d+$/, '')));
    return diagnose(
      'Kafka',
      `It answers, and has ${topics.length} of Sanad's ${TOPICS.length} topics`,
      [
        compacted,
        'fault',
        `Compaction drops an order's earlier events on ${compacted}`,
        'Set cleanup.policy to delete',
      ],
      [
        tooLong,
        'warning',
        `A record outlives Sanad's memory of having handled it on ${tooLong}`,
        `Set retention.ms to ${INBOX_DAYS} days or less`,
      ],
      [
        isRemote && !security.ssl,
        'warning',
        "Customers' details cross the network in the clear",
        'Set KAFKA_TLS=true',
      ],
    );
  } catch (error) {
    const fix =
      wrongKafkaSetting(error)?.replace(/ \(.*/s, '') ??
      'Check KAFKA_BROKERS and KAFKA_TLS, and that the brokers run';
    return fault('Kafka', `It cannot be used: ${messageOf(error)}`, fix);
  }
}
