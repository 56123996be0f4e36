import { KafkaBus } from '@sanad/messaging';
import { createLogger, messageOf } from '@sanad/telemetry';
import { setTimeout } from 'node:timers/promises';
import { wrongKafkaSetting } from '../host/open-bus';
import { readSettings } from '../settings';

/** A broker opens its port a little before it takes requests. */
const TRIES = 10;

export async function grantKafkaPermissions(): Promise<void> {
  const { kafkaBrokers, kafkaSecurity } = readSettings();
  if (!kafkaBrokers)
    throw new Error(
      "KAFKA_BROKERS is not set. Set it, and an administrator's KAFKA_USERNAME and KAFKA_PASSWORD",
    );
  const bus = new KafkaBus(kafkaBrokers, createLogger('silent'), kafkaSecurity);
  for (let tries = 1; ; tries++) {
    try {
      await bus.grantPermissions();
      break;
    } catch (error) {
      const wrong = wrongKafkaSetting(error);
      if (wrong !== null || tries === TRIES)
        throw new Error(
          wrong ??
            `Kafka did not take the permissions: ${messageOf(error)}. It needs an authorizer, and KAFKA_USERNAME must be an administrator`,
          { cause: error },
        );
      await setTimeout(1_000);
    }
  }
  console.log('Kafka has the permissions of the users sanad, connect, erp, warehouse and provider.');
}
