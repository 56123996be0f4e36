import { databaseUrl } from '@sanad/database';
import { type Bus, EmbeddedBus, KafkaBus } from '@sanad/messaging';
import type { Logger } from '@sanad/telemetry';

export type BusPlace = { brokers: string[] } | { databaseUrl: string };

export async function openBus(place: BusPlace, logger: Logger): Promise<Bus> {
  return 'brokers' in place
    ? new KafkaBus(place.brokers, logger)
    : EmbeddedBus.open(databaseUrl(place.databaseUrl, 'bus'), logger);
}
