import {
  isListening,
  type LocalKafka,
  type LocalPostgres,
  startLocalKafka,
  startLocalPostgres,
} from '@sanad/local-servers';
import type { Endpoints } from '@sanad/salla-simulator';
import { eventually, TcpProxy } from '@sanad/testing';
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Instance } from './instance';
import type { Safeguard } from './safeguards';

const SANAD = join(__dirname, '../../apps/cli/src/main.js');
const OWNERS = [
  'ingress',
  'stores',
  'backfill',
  'orders',
  'inventory',
  'shipments',
  'egress',
  'accounting',
  'reconciliation',
];

export const SECRET = 'the-secret-of-a-torture-run-on-loopback';
export const LEASE_MS = 2_000;
export const SALLA_TIMEOUT_MS = 2_000;
export const PAGE_CACHE_MS = 2_000;

/** Each wait is seconds where the default is minutes, so that a run is short. */
const WAITS = {
  SANAD_LEASE_SECONDS: LEASE_MS / 1000,
  SANAD_SALLA_TIMEOUT_SECONDS: SALLA_TIMEOUT_MS / 1000,
  SANAD_PAGE_CACHE_SECONDS: PAGE_CACHE_MS / 1000,
  SANAD_SWEEP_SECONDS: 8,
  SANAD_STOCK_SWEEP_SECONDS: 5,
  SANAD_PAYMENT_SWEEP_SECONDS: 8,
  SANAD_PUSH_DEADLINE_SECONDS: 15,
  SANAD_RELOCATION_SETTLE_SECONDS: 8,
  SANAD_READ_BACK_SECONDS: 2,
  SANAD_PROVIDER_TIMEOUT_SECONDS: 4,
  SANAD_RECONCILE_SECONDS: 4,
};

export type BusKind = 'embedded' | 'kafka';

/** Below the ports that the system hands out, so that nothing takes one while its process is dead. */
async function unusedPorts(count: number): Promise<number[]> {
  const first = randomInt(21_000, 32_000);
  const ports = Array.from({ length: count }, (_, at) => first + at);
  const taken = await Promise.all(ports.map((port) => isListening({ host: '127.0.0.1', port })));
  return taken.includes(true) ? unusedPorts(count) : ports;
}

/** Sanad on servers of its own: `sanad up`, or on Kafka a process for each service and a second for orders. */
export class Rig {
  readonly instances: Instance[] = [];
  url = '';
  ingressUrl = '';
  postgres?: LocalPostgres;
  kafka?: LocalKafka;
  /** Every connection to PostgreSQL goes through it. */
  line?: TcpProxy;

  constructor(private readonly folder: string) {}

  async start(bus: BusKind, salla: Endpoints, without: Safeguard | undefined): Promise<void> {
    const [gateway = 0, ingress = 0, broker = 0, ...ports] = await unusedPorts(3 + OWNERS.length);
    const urlOf = (port: number | undefined): string => `http://127.0.0.1:${String(port)}`;
    [this.url, this.ingressUrl] = [urlOf(gateway), urlOf(ingress)];
    this.postgres = await startLocalPostgres(this.folder);
    if (bus === 'kafka') this.kafka = await startLocalKafka(this.folder, broker);
    const { proxy, url } = await TcpProxy.toPostgres(this.postgres.url);
    this.line = proxy;

    const settings: Record<string, string> = {
      ...Object.fromEntries(Object.entries(WAITS).map(([name, seconds]) => [name, String(seconds)])),
      ...{ SANAD_ADMIN_KEY: SECRET, SANAD_INTERNAL_KEY: `${SECRET}!`, SANAD_ENCRYPTION_KEY: SECRET },
      ...{ SALLA_WEBHOOK_SECRET: SECRET, SALLA_API_URL: salla.apiUrl },
      ...{ SALLA_CLIENT_ID: salla.clientId, SALLA_CLIENT_SECRET: salla.clientSecret },
      ...{
        DATABASE_URL: url,
        KAFKA_BROKERS: this.kafka?.brokers.join() ?? '',
        TORTURE_WITHOUT: without ?? '',
      },
    };
    const launch = (name: string, command: string[], port: number | undefined): void => {
      const node = without ? ['--require', join(__dirname, 'cut-safeguard.js')] : [];
      const flags = ['--bus', bus, '--port', String(port), '--ingress-port', String(ingress)];
      const logFile = join(this.folder, `${name}.log`);
      this.instances.push(new Instance(name, [...node, SANAD, ...command, ...flags], settings, logFile));
    };
    if (bus === 'embedded') launch('sanad', ['up', '--data', join(this.folder, 'sanad')], gateway);
    else {
      for (const [at, name] of OWNERS.entries())
        settings[`SANAD_${name.toUpperCase()}_URL`] = urlOf(ports[at]);
      for (const [at, name] of OWNERS.entries()) launch(name, ['serve', name], ports[at]);
      launch('orders', ['serve', 'orders'], 0);
      launch('gateway', ['serve', 'gateway'], gateway);
    }
    await this.ready();
  }

  /** The processes that run a service. */
  running(service: string): Instance[] {
    return this.instances.filter(({ name }) => name === service || name === 'sanad');
  }

  ready(): Promise<void> {
    return eventually(() => {
      const late = this.instances.filter(({ isReady }) => !isReady).map(({ name }) => name);
      if (late.length > 0) throw new Error(`Never ready: ${late.join(', ')}`);
    }, 180_000);
  }

  async stop(): Promise<void> {
    await Promise.all(this.instances.map((instance) => instance.stop()));
    await Promise.all([this.line?.close(), this.postgres?.stop(), this.kafka?.stop()]);
  }
}
