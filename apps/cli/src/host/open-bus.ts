import { databaseUrl } from '@sanad/database';
import { type Bus, EmbeddedBus, KafkaBus, type KafkaSecurity } from '@sanad/messaging';
import { type Logger, messageOf } from '@sanad/telemetry';

export type BusPlace = { brokers: string[]; security?: KafkaSecurity } | { databaseUrl: string };

/** Null for a failure that may be an outage. Waiting cures none of these. */
export function wrongKafkaSetting(error: unknown): string | null {
  const cause = messageOf(error);
  if (/SASL/.test(cause))
    return `Kafka refuses the sign-in. Check KAFKA_USERNAME, KAFKA_PASSWORD and KAFKA_SASL_MECHANISM (${cause})`;
  if (/certificate/i.test(cause))
    return `Kafka's certificate is not trusted. Check KAFKA_BROKERS, and give a private authority in NODE_EXTRA_CA_CERTS (${cause})`;
  return null;
}

export async function openBus(place: BusPlace, logger: Logger): Promise<Bus> {
  if (!('brokers' in place)) return EmbeddedBus.open(databaseUrl(place.databaseUrl, 'bus'), logger);
  const bus = new KafkaBus(place.brokers, logger, place.security);
  if (place.security?.ssl || place.security?.sasl)
    await bus.describe([]).catch((error: unknown) => {
      const wrong = wrongKafkaSetting(error);
      if (wrong) throw new Error(wrong);
    });
  return bus;
}
