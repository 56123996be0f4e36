import { type LocalKafka, startLocalKafka, startLocalPostgres } from '@sanad/local-servers';
import { createLogger } from '@sanad/telemetry';
import { GatewayClient } from '../api/connect';
import { fingerprintOf } from '../backup/key-fingerprint';
import { keysGivenIn } from '../backup/manifest';
import { DataFolder } from '../data-folder';
import { Demo, DEMO_TUNING } from '../demo/demo';
import { demoTour } from '../demo/tour';
import { watchDisk } from '../disk-space';
import { host } from '../host/host';
import { runUntilStopped } from '../host/lifetime';
import type { BusChoice } from '../host/switch-bus';
import { readSettings, SERVICE_NAMES, type Settings, webhooksFor } from '../settings';
import { addressesOf, type ServeOptions } from './serve';

export interface UpOptions extends ServeOptions {
  data?: string;
  kafkaPort: number;
  demo?: boolean;
}

export function up(options: UpOptions): Promise<never> {
  const given = options.demo ? withoutSharedServers(readSettings()) : readSettings();
  const logger = createLogger(given.logLevel);
  const folder = new DataFolder(options.data, options.demo ?? false);

  return runUntilStopped(logger, async (onStop) => {
    const occupancy = await folder.occupy();
    onStop(() => occupancy.leave());
    folder.markInUse();
    onStop(watchDisk(folder.path, logger));

    const postgres = given.databaseUrl ? undefined : await startLocalPostgres(folder.path);
    onStop(() => postgres?.stop());
    let kafka: LocalKafka | undefined;
    onStop(() => kafka?.stop());
    const localKafka = async (): Promise<string[]> =>
      (kafka ??= await startLocalKafka(folder.path, options.kafkaPort)).brokers;

    const demo = options.demo ? await Demo.listen(folder.path) : undefined;
    onStop(() => demo?.close());

    const settings = {
      ...given,
      salla: demo?.salla ?? given.salla,
      tuning: { ...given.tuning, ...(demo && DEMO_TUNING) },
      adminKey: given.adminKey ?? folder.key('admin'),
      internalKey: given.internalKey ?? folder.key('internal'),
      encryptionKey: given.encryptionKey ?? folder.key('encryption'),
      previousEncryptionKey: given.previousEncryptionKey ?? folder.keyIfAny('previous-encryption'),
      lostTime: [given.lostTime, folder.lostTime]
        .flatMap((lost) => lost ?? [])
        .sort((a, b) => (a.until < b.until ? 1 : -1))[0],
      webhooks: webhooksFor(folder, given.webhooks),
      databaseUrl: given.databaseUrl ?? postgres?.url,
    };
    const bus = busChoice(options, given);
    const plan = { services: SERVICE_NAMES, settings, bus, localKafka, ...addressesOf(options) };
    const { url, ingressUrl = '' } = await host(plan, logger, onStop);
    const api = new GatewayClient({ url, key: settings.adminKey });
    await demo?.play(api, ingressUrl, settings.webhooks);

    const kafkaBrokers = bus.kind === 'embedded' ? null : (given.kafkaBrokers ?? (await localKafka()));
    const pids = { sanad: process.pid, postgres: postgres?.process.pid, kafka: kafka?.process.pid };
    occupancy.announce({
      url,
      ingressUrl,
      kafkaBrokers,
      privateDatabaseUrl: postgres?.url ?? null,
      environmentKeys: keysGivenIn(given),
      keyFingerprints: {
        current: fingerprintOf(settings.encryptionKey),
        previous: settings.previousEncryptionKey && fingerprintOf(settings.previousEncryptionKey),
      },
      pids,
    });

    const keyPlace = given.adminKey ? '$SANAD_ADMIN_KEY' : folder.keyFile('admin');
    const tour = demo && (await demoTour(api, keyPlace, options.data));
    console.log(`ready ${url}

  Console    ${url}/console/
  Webhooks   ${options.publicUrl ?? ingressUrl}/webhooks/salla
  API docs   ${url}/docs
  Admin key  ${keyPlace}
  Bus        ${kafkaBrokers ? `Kafka at ${kafkaBrokers.join()}` : 'embedded'}
  Salla      ${settings.salla.apiUrl}${demo ? ' (simulated)' : ''}
  Data       ${folder.path}
`);
    if (tour) console.log(tour);
  });
}

function busChoice(options: UpOptions, { kafkaBrokers }: Settings): BusChoice {
  if (options.bus === 'embedded') return { kind: 'embedded' };
  return kafkaBrokers ? { kind: 'Kafka', brokers: kafkaBrokers } : { kind: 'local Kafka' };
}

/** Sample orders must never reach a real database, or a topic that an ERP reads. */
function withoutSharedServers({ databaseUrl, kafkaBrokers, schemaRegistryUrl, ...rest }: Settings): Settings {
  if (databaseUrl ?? kafkaBrokers ?? schemaRegistryUrl) {
    console.error(
      'The demo runs servers of its own, and ignores DATABASE_URL, KAFKA_BROKERS and SCHEMA_REGISTRY_URL.',
    );
  }
  return { ...rest, outbox: 'relay', lostTime: undefined };
}
