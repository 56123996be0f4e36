import { accountingService } from '@sanad/accounting';
import { backfillService } from '@sanad/backfill';
import { egressService } from '@sanad/egress';
import { openGatewayDatabase, startGateway } from '@sanad/gateway';
import type { Address } from '@sanad/http';
import { ingressService, WebhookServer } from '@sanad/ingress';
import { inventoryService } from '@sanad/inventory';
import { type Bus, SchemaCatalog } from '@sanad/messaging';
import { ordersService } from '@sanad/orders';
import { reconciliationService } from '@sanad/reconciliation';
import type { EncryptionKeys } from '@sanad/secrets';
import {
  Health,
  openServiceDatabase,
  type Platform,
  type RestoreWatch,
  type RunningService,
  type ServiceDefinition,
  startService,
} from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { shipmentsService } from '@sanad/shipments';
import { Refresher, storesService } from '@sanad/stores';
import { type Logger, messageOf } from '@sanad/telemetry';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { OWNER_NAMES, required, type ServiceName, serviceUrlSetting, type Settings } from '../settings';
import type { OnStop } from './lifetime';
import { openBus } from './open-bus';
import { type Run, startRestartable } from './restartable';
import { startTelemetry } from './start-telemetry';
import { type BusChoice, switchBus } from './switch-bus';

/** Longer than any refresh may take. One that is cut short costs its merchant a reinstall. */
const REFRESH_TIMEOUT_MS = 120_000;

export interface HostPlan {
  services: readonly ServiceName[];
  settings: Settings;
  bus: BusChoice;
  /** Starts the local broker if it is not running, and gives its address. */
  localKafka(): Promise<string[]>;
  /** The gateway's address, or that of a service that runs alone. */
  address: Address;
  ingressAddress: Address;
  /** Where Salla reaches the ingress port. */
  publicUrl?: string;
}

export interface Hosted {
  url: string;
  ingressUrl?: string;
}

type Shared = Pick<Platform, 'internalKey' | 'logger' | 'serveMetrics'>;

const unopened =
  (owner: string) =>
  (error: unknown): never => {
    throw new Error(`The database of ${owner} could not be opened: ${messageOf(error)}`);
  };

/** Runs some or all of the services in this process, and resolves once each is ready. */
export async function host(plan: HostPlan, logger: Logger, onStop: OnStop): Promise<Hosted> {
  // Node pools buffers of up to half this size. Its default leaves out webhooks, at a malloc each.
  Buffer.poolSize = 64 * 1024;
  const { services, settings } = plan;
  const telemetry = startTelemetry(
    services.length === 1 ? `sanad-${services.join()}` : 'sanad',
    settings.exportsTraces,
  );
  onStop(() => telemetry.stop());
  const shared = {
    internalKey: required(settings.internalKey, 'SANAD_INTERNAL_KEY'),
    logger,
    serveMetrics: telemetry.serveMetrics,
  };

  let placed = plan;
  const start = async (run: Run): Promise<Hosted> => {
    const hosted = await startServices(placed, shared, run);
    // Port 0 means any, and a restart must keep the one that was given out.
    const at = (address: Address, url: string | undefined): Address =>
      url && address.port === 0 ? { ...address, port: Number(new URL(url).port) } : address;
    placed = {
      ...plan,
      address: at(plan.address, hosted.url),
      ingressAddress: at(plan.ingressAddress, hosted.ingressUrl),
    };
    return hosted;
  };
  return startRestartable(start, logger, onStop);
}

async function startServices(
  plan: HostPlan,
  shared: Shared,
  { onStop, restart, ended }: Run,
): Promise<Hosted> {
  const { services, settings, address } = plan;
  const watch = { lostTime: settings.lostTime, onReplaced: restart };
  const running = await startOwners(plan, shared, watch, onStop);
  let url = [...running.values()][0]?.url ?? '';
  if (services.includes('gateway')) {
    const urlOf = (name: string): string =>
      running.get(name)?.url ?? required(settings.serviceUrls.get(name), serviceUrlSetting(name));
    const gatewaySettings = {
      adminKey: required(settings.adminKey, 'SANAD_ADMIN_KEY'),
      serviceUrls: new Map(OWNER_NAMES.map((name) => [name, urlOf(name)])),
      localServers: new Map(
        [...running].map(([name, { app }]) => [name, app.getHttpAdapter().getInstance()]),
      ),
      servesSchemas: settings.schemaRegistryUrl === undefined,
      consoleFolder: join(__dirname, '../../../console'),
    };
    const database = await openGatewayDatabase(required(settings.databaseUrl, 'DATABASE_URL'), watch).catch(
      unopened('gateway'),
    );
    onStop(() => database.destroy());
    const gateway = await startGateway(gatewaySettings, { ...shared, database, address });
    onStop(() => gateway.stop());
    url = gateway.url;
  }

  for (const { app } of running.values()) {
    // Not for readiness: with a full disk, Sanad must still come up and say so.
    while (!ended.aborted && !app.get(Health).hasJoined) await setTimeout(50);
  }
  return { url, ingressUrl: running.get('ingress')?.app.get(WebhookServer).url };
}

/** Every service but the gateway: those with a place on the bus. */
async function startOwners(
  plan: HostPlan,
  shared: Shared,
  watch: RestoreWatch,
  onStop: OnStop,
): Promise<Map<string, RunningService>> {
  const running = new Map<string, RunningService>();
  const urls = new Map<string, string | null>(plan.settings.serviceUrls);
  for (const name of plan.services) if (name !== 'gateway') urls.set(name, null);
  const peers = new ServiceClient(urls, shared.internalKey);
  const definitions = plan.services.flatMap((name) =>
    name === 'gateway' ? [] : definitionOf(name, plan, peers),
  );
  if (definitions.length === 0) return running;

  const { schemaRegistryUrl, outbox } = plan.settings;
  if (outbox === 'debezium' && plan.bus.kind !== 'Kafka')
    throw new Error('SANAD_OUTBOX=debezium needs --bus kafka and KAFKA_BROKERS');
  const databaseUrl = required(plan.settings.databaseUrl, 'DATABASE_URL');
  const owners = [];
  for (const definition of definitions) {
    const database = await openServiceDatabase(databaseUrl, definition, watch).catch(
      unopened(definition.name),
    );
    onStop(() => database.destroy());
    owners.push({ definition, database });
  }

  const reach = async (choice: BusChoice): Promise<Bus> => {
    const brokers =
      choice.kind === 'Kafka'
        ? choice.brokers
        : choice.kind === 'local Kafka'
          ? await plan.localKafka()
          : null;
    const security = choice.kind === 'Kafka' ? plan.settings.kafkaSecurity : undefined;
    const bus = await openBus(brokers ? { brokers, security } : { databaseUrl }, shared.logger);
    onStop(() => bus.close());
    return bus;
  };
  await switchBus(owners, plan.bus, reach);
  const bus = await reach(plan.bus);
  const schemas = schemaRegistryUrl
    ? await SchemaCatalog.registeredAt(schemaRegistryUrl)
    : SchemaCatalog.builtIn();

  const address = plan.services.length === 1 ? plan.address : { host: '127.0.0.1', port: 0 };
  // Consumers first, so that they are the last to stop.
  for (const { definition, database } of owners.toReversed()) {
    const service = await startService(definition, {
      ...shared,
      database,
      bus,
      outbox,
      schemas,
      peers,
      address,
    });
    onStop(() => service.stop());
    if (definition.name === 'stores')
      onStop(() => service.app.get(Refresher).dispatcher.stop(), REFRESH_TIMEOUT_MS);
    running.set(definition.name, service);
    urls.set(definition.name, service.url);
  }
  return running;
}

function definitionOf(
  name: Exclude<ServiceName, 'gateway'>,
  { services, settings, ingressAddress, publicUrl }: HostPlan,
  peers: ServiceClient,
): ServiceDefinition {
  const { salla, tuning, webhooks } = settings;
  const keys = (): EncryptionKeys => ({
    current: required(settings.encryptionKey, 'SANAD_ENCRYPTION_KEY'),
    previous: settings.previousEncryptionKey,
  });
  const reaching = (...needed: ServiceName[]): ServiceClient => {
    for (const peer of needed)
      if (!services.includes(peer)) required(settings.serviceUrls.get(peer), serviceUrlSetting(peer));
    return peers;
  };
  switch (name) {
    case 'ingress':
      return ingressService({ address: ingressAddress, security: webhooks }, keys(), reaching('shipments'));
    case 'shipments':
      return shipmentsService(tuning, keys(), reaching('stores'));
    case 'backfill':
      return backfillService(tuning, reaching('stores', 'orders'));
    case 'inventory':
      return inventoryService(tuning, reaching('stores', 'backfill', 'orders'));
    case 'stores': {
      const webhookUrl = publicUrl && `${publicUrl}/webhooks/salla`;
      return storesService(
        { ...salla, ...tuning, webhookUrl, webhooks },
        keys(),
        reaching('inventory', 'shipments', 'orders'),
      );
    }
    case 'orders':
      return ordersService(tuning, reaching('stores', 'backfill', 'inventory'));
    case 'reconciliation':
      return reconciliationService(
        { ...tuning, owners: OWNER_NAMES, alerts: settings.alerts },
        reaching(...OWNER_NAMES),
      );
    case 'accounting':
      return accountingService(tuning, reaching('stores', 'orders', 'backfill'));
    case 'egress':
      return egressService(tuning, keys(), reaching('stores'));
  }
}
