import { createLogger } from '@sanad/telemetry';
import { host } from '../host/host';
import { runUntilStopped } from '../host/lifetime';
import type { BusChoice } from '../host/switch-bus';
import { readSettings, required, type ServiceName } from '../settings';

export interface ServeOptions {
  port: number;
  host: string;
  ingressPort: number;
  ingressHost: string;
  publicUrl?: string;
  bus: 'embedded' | 'kafka';
}

export function addressesOf(options: ServeOptions) {
  return {
    address: { host: options.host, port: options.port },
    ingressAddress: { host: options.ingressHost, port: options.ingressPort },
    publicUrl: options.publicUrl,
  };
}

/** Has no data folder and generates no key: one that died with its container would take the sealed data with it. */
export function serve(service: ServiceName, options: ServeOptions): Promise<never> {
  const settings = readSettings();
  const logger = createLogger(settings.logLevel);
  const onKafka = options.bus === 'kafka' && service !== 'gateway';
  const bus: BusChoice = onKafka
    ? { kind: 'Kafka', brokers: required(settings.kafkaBrokers, 'KAFKA_BROKERS') }
    : { kind: 'embedded' };
  const localKafka = (): Promise<never> =>
    Promise.reject(new Error('only "sanad up" can start the local Kafka'));

  return runUntilStopped(logger, async (onStop) => {
    const { url } = await host(
      { services: [service], settings, bus, localKafka, ...addressesOf(options) },
      logger,
      onStop,
    );
    console.log(`ready ${url}`);
  });
}
