import type { AccountingSettings } from '@sanad/accounting';
import type { BackfillSettings } from '@sanad/backfill';
import type { LostTime } from '@sanad/contracts';
import type { EgressSettings } from '@sanad/egress';
import type { InventorySettings } from '@sanad/inventory';
import type { KafkaSecurity } from '@sanad/messaging';
import type { OrdersSettings } from '@sanad/orders';
import type { AlertSettings, ReconciliationSettings } from '@sanad/reconciliation';
import type { WebhookSecurity } from '@sanad/salla';
import { readSecret } from '@sanad/secrets/webhook-signature';
import type { Platform } from '@sanad/service';
import type { ShipmentsSettings } from '@sanad/shipments';
import type { StoresSettings } from '@sanad/stores';
import { BlockList, isIPv6 } from 'node:net';
import { readLostTime } from './backup/lost-time';
import type { DataFolder } from './data-folder';

/** The services with a database and a place on the bus. Each starts after those that follow it here, which it feeds or calls. */
export const OWNER_NAMES = [
  'reconciliation',
  'accounting',
  'ingress',
  'shipments',
  'inventory',
  'backfill',
  'stores',
  'orders',
  'egress',
] as const;
export const SERVICE_NAMES = [...OWNER_NAMES, 'gateway'] as const;
export type OwnerName = (typeof OWNER_NAMES)[number];

export type ServiceName = (typeof SERVICE_NAMES)[number];

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** The environment, checked. The only other reader of it is OpenTelemetry. */
export interface Settings {
  adminKey?: string;
  /** A store's key, for the commands that call the API. */
  key?: string;
  internalKey?: string;
  encryptionKey?: string;
  previousEncryptionKey?: string;
  backupPassphrase?: string;
  /** Set if the databases have come from a backup. */
  lostTime?: LostTime;
  webhooks: WebhookSecurity;
  salla: Pick<StoresSettings, 'apiUrl' | 'accountsUrl' | 'clientId' | 'clientSecret'>;
  tuning: Pick<StoresSettings, 'timeoutMs' | 'backgroundShare'> &
    BackfillSettings &
    InventorySettings &
    OrdersSettings &
    ShipmentsSettings &
    AccountingSettings &
    EgressSettings &
    Omit<ReconciliationSettings, 'owners' | 'alerts'>;
  alerts: AlertSettings;
  databaseUrl?: string;
  kafkaBrokers?: string[];
  /** For the brokers that were given, and never for the local one. */
  kafkaSecurity: KafkaSecurity;
  outbox: Platform['outbox'];
  schemaRegistryUrl?: string;
  serviceUrls: Map<string, string>;
  logLevel: string;
  exportsTraces: boolean;
}

/** An empty variable counts as unset, so that an empty secret never matches anything. */
const text = (name: string): string | undefined => process.env[name]?.trim() || undefined;

function checked(name: string, isValid: (value: string) => boolean, expected: string): string | undefined {
  const value = text(name);
  if (value !== undefined && !isValid(value)) throw new Error(`${name} must be ${expected}`);
  return value;
}

function url(name: string, scheme: RegExp, example: string): string | undefined {
  return checked(name, (value) => scheme.test(value) && URL.canParse(value), `a URL such as ${example}`);
}

function number(name: string, least: number, most: number): number | undefined {
  const isValid = (value: string): boolean => Number(value) >= least && Number(value) <= most;
  const value = checked(name, isValid, `a number from ${least} to ${most}`);
  return value === undefined ? undefined : Number(value);
}

const millis = (name: string, defaultSeconds: number): number =>
  Math.round((number(name, 1, 7 * 86_400) ?? defaultSeconds) * 1000);

const listed = (value: string): string[] => value.split(/[\s,;]+/).filter(Boolean);

function networks(name: string): BlockList {
  const list = new BlockList();
  for (const network of listed(text(name) ?? '')) {
    const [, address = '', prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(network) ?? [];
    const [family, bits] = isIPv6(address) ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
    try {
      list.addSubnet(address, Number(prefix ?? bits), family);
    } catch {
      throw new Error(`${name} must be a list of addresses or ranges, such as 10.1.0.0/16,127.0.0.1`);
    }
  }
  return list;
}

function kafkaSecurity(): KafkaSecurity {
  const tls = checked('KAFKA_TLS', (value) => /^(true|false)$/i.test(value), 'true or false')?.toLowerCase();
  const mechanism = checked(
    'KAFKA_SASL_MECHANISM',
    (value) => /^(plain|scram-sha-(256|512))$/i.test(value),
    'plain, scram-sha-256 or scram-sha-512',
  );
  const [username, password] = [text('KAFKA_USERNAME'), text('KAFKA_PASSWORD')];
  if ((username ?? password ?? mechanism) === undefined) return { ssl: tls === 'true' };
  const sasl = {
    mechanism: mechanism?.toLowerCase() ?? 'scram-sha-512',
    username: required(username, 'With SASL, KAFKA_USERNAME'),
    password: required(password, 'With SASL, KAFKA_PASSWORD'),
  };
  // A password goes in the clear only if somebody has said so.
  return { ssl: tls !== 'false', sasl: sasl as KafkaSecurity['sasl'] };
}

function sallaSettings(): Settings['salla'] {
  const SALLA = { apiUrl: 'https://api.salla.dev/admin/v2', accountsUrl: 'https://accounts.salla.sa' };
  const apiUrl = url('SALLA_API_URL', /^https?:/, SALLA.apiUrl)?.replace(/\/$/, '') ?? SALLA.apiUrl;
  const accountsUrl = url('SALLA_ACCOUNTS_URL', /^https?:/, SALLA.accountsUrl);
  return {
    apiUrl,
    // Whoever points the API at a stand-in must not have its tokens sent to Salla.
    accountsUrl:
      accountsUrl?.replace(/(\/oauth2(\/token)?)?\/?$/, '') ??
      (apiUrl === SALLA.apiUrl ? SALLA.accountsUrl : new URL(apiUrl).origin),
    clientId: text('SALLA_CLIENT_ID'),
    clientSecret: text('SALLA_CLIENT_SECRET'),
  };
}

function alertSettings(): AlertSettings {
  const isAddress = (value: string): boolean => /^[^\s@<>,;"]+@[^\s@<>,;"]+$/.test(value);
  const to = checked(
    'SANAD_ALERT_EMAIL',
    (value) => listed(value).length > 0 && listed(value).every(isAddress),
    'one or more addresses, separated by commas',
  );
  const smtpUrl = url('SANAD_SMTP_URL', /^smtps?:/, 'smtps://user:password@mail.example.com');
  const from = checked('SANAD_ALERT_FROM', isAddress, 'an address');
  const isWebhook = (value: string): boolean =>
    /^https?:/.test(value) && URL.canParse(value) && !new URL(value).username && !new URL(value).password;
  const secret = checked(
    'SANAD_ALERT_WEBHOOK_SECRET',
    (value) => readSecret(value) !== null,
    'whsec_ followed by 24 or more random bytes in base64',
  );
  return {
    webhookSecret: readSecret(secret ?? '') ?? undefined,
    webhookUrl: checked(
      'SANAD_ALERT_WEBHOOK_URL',
      isWebhook,
      'an http or https URL with no user or password',
    ),
    email:
      to === undefined
        ? undefined
        : {
            to: listed(to),
            from: from ?? listed(to)[0] ?? '',
            smtpUrl: required(smtpUrl, 'With SANAD_ALERT_EMAIL, SANAD_SMTP_URL'),
          },
    language:
      checked('SANAD_ALERT_LANGUAGE', (value) => /^(en|ar)$/i.test(value), 'en or ar')?.toLowerCase() === 'ar'
        ? 'ar'
        : 'en',
    gatherMs: millis('SANAD_ALERT_SECONDS', 30),
  };
}

export const serviceUrlSetting = (service: string): string => `SANAD_${service.toUpperCase()}_URL`;

export function readSettings(): Settings {
  const strategy = checked(
    'SALLA_WEBHOOK_STRATEGY',
    (value) => /^(signature|token)$/i.test(value),
    'signature or token',
  );
  const brokers = checked(
    'KAFKA_BROKERS',
    (value) => /^([\w.-]+:\d+(\s*,\s*|$))+$/.test(value),
    'a list such as kafka-1:9092,kafka-2:9092',
  );
  const outbox = checked('SANAD_OUTBOX', (value) => /^(relay|debezium)$/i.test(value), 'relay or debezium');
  const serviceUrls = new Map<string, string>();
  for (const service of SERVICE_NAMES) {
    const address = url(serviceUrlSetting(service), /^https?:/, `http://${service}:4700`);
    if (address) serviceUrls.set(service, address.replace(/\/$/, ''));
  }
  return {
    adminKey: text('SANAD_ADMIN_KEY'),
    key: text('SANAD_KEY'),
    internalKey: text('SANAD_INTERNAL_KEY'),
    encryptionKey: checked(
      'SANAD_ENCRYPTION_KEY',
      (value) => value.length >= 32,
      'at least 32 random characters',
    ),
    previousEncryptionKey: text('SANAD_ENCRYPTION_KEY_PREVIOUS'),
    backupPassphrase: checked(
      'SANAD_BACKUP_PASSPHRASE',
      (value) => value.length >= 12,
      'at least 12 characters',
    ),
    lostTime: readLostTime(text('SANAD_LOST_TIME'), 'SANAD_LOST_TIME'),
    webhooks: {
      strategy: strategy?.toLowerCase() === 'token' ? 'token' : 'signature',
      secrets: ['SALLA_WEBHOOK_SECRET', 'SALLA_WEBHOOK_SECRET_PREVIOUS'].flatMap((name) => text(name) ?? []),
    },
    salla: sallaSettings(),
    tuning: {
      backgroundShare: number('SANAD_BACKGROUND_SHARE', 0.05, 0.9) ?? 0.5,
      timeoutMs: (number('SANAD_SALLA_TIMEOUT_SECONDS', 1, 25) ?? 20) * 1000,
      pageCacheMs: millis('SANAD_PAGE_CACHE_SECONDS', 900),
      sweepMs: millis('SANAD_SWEEP_SECONDS', 900),
      recheckMs: millis('SANAD_RECHECK_SECONDS', 3_600),
      settleMs: millis('SANAD_RELOCATION_SETTLE_SECONDS', 1_200),
      stockSweepMs: millis('SANAD_STOCK_SWEEP_SECONDS', 900),
      pushDeadlineMs: millis('SANAD_PUSH_DEADLINE_SECONDS', 1_800),
      readBackMs: millis('SANAD_READ_BACK_SECONDS', 20),
      providerMs: millis('SANAD_PROVIDER_TIMEOUT_SECONDS', 30),
      providerCheckMs: millis('SANAD_PROVIDER_CHECK_SECONDS', 86_400),
      paymentSweepMs: millis('SANAD_PAYMENT_SWEEP_SECONDS', 3_600),
      reconcileMs: millis('SANAD_RECONCILE_SECONDS', 60),
      fullRunMs: millis('SANAD_FULL_RUN_SECONDS', 7 * 86_400),
      webhookNetworks: networks('SANAD_WEBHOOK_NETWORKS'),
      webhookRetryMs: millis('SANAD_WEBHOOK_RETRY_SECONDS', 5),
      leaseMs: millis('SANAD_LEASE_SECONDS', 10),
    },
    alerts: alertSettings(),
    databaseUrl: url('DATABASE_URL', /^postgres(ql)?:/, 'postgres://user:password@host:5432/sanad'),
    kafkaBrokers: brokers?.split(/[\s,]+/).filter(Boolean),
    kafkaSecurity: kafkaSecurity(),
    outbox: outbox?.toLowerCase() === 'debezium' ? 'debezium' : 'relay',
    schemaRegistryUrl: url('SCHEMA_REGISTRY_URL', /^https?:/, 'http://registry:8081'),
    serviceUrls,
    logLevel:
      checked('SANAD_LOG_LEVEL', (value) => LOG_LEVELS.includes(value), `one of ${LOG_LEVELS.join(', ')}`) ??
      'info',
    exportsTraces:
      text('OTEL_TRACES_EXPORTER') !== 'none' &&
      ['OTEL_TRACES_EXPORTER', 'OTEL_EXPORTER_OTLP_ENDPOINT', 'OTEL_EXPORTER_OTLP_TRACES_ENDPOINT'].some(
        text,
      ),
  };
}

export function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Error(`${name} must be set`);
  return value;
}

/** Only the demo makes up a secret, and its simulator signs. A real installation with no secret accepts no webhook. */
export function webhooksFor(folder: DataFolder, webhooks: WebhookSecurity): WebhookSecurity {
  if (!folder.isDemo) return webhooks;
  return {
    strategy: 'signature',
    secrets: webhooks.secrets.length > 0 ? webhooks.secrets : [folder.key('webhook')],
  };
}
