import { sallaHeaders, sampleWebhook } from '@sanad/salla';
import { anOrder, eventually, freshDatabaseUrl, kafkaBrokers, NodeProcess } from '@sanad/testing';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client, Pool } from 'pg';
import { Fleet, OUTBOX_OWNERS, SERVICES, startDeployment } from './deployment';
import { testPort } from './ports';

export const MAIN = resolve('dist/apps/cli/src/main.js');
export const ADMIN_KEY = 'the-admin-key';
export const SECRET = 'the-webhook-secret';
export const BUSES = ['embedded', 'kafka'];

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'scratch-'));

const started = new Set<NodeProcess>();

/** For processes that live for seconds: fewer collections while modules load, and fetch's parser compiled only once. */
const NODE_FLAGS = ['--min-semi-space-size=16', '--liftoff-only'];

/** By URL. Tests poll with SQL, and a new connection costs PostgreSQL more than the query does. */
const pools = new Map<string, Pool>();
afterAll(() => Promise.all([...pools.values()].map((pool) => pool.end())));

function poolOf(connectionString) {
  if (!pools.has(connectionString)) {
    const pool = new Pool({ connectionString, max: 50, idleTimeoutMillis: 2_000 });
    // Some tests end every connection. The pool drops an idle one that dies.
    pools.set(
      connectionString,
      pool.on('error', () => undefined),
    );
  }
  return pools.get(connectionString);
}

/** Even an idle Sanad takes a share of the machine, so a file whose tests each start their own calls this after each. */
export const stopAll = () => Promise.all([...started].map((process) => process.stop()));

/** By DATABASE_URL: a Sanad that is given another's is a second instance, on the same servers. */
const deployments = new Map();

afterAll(async () => {
  await stopAll();
  for (const deployment of new Set(deployments.values())) {
    await deployment.connecting?.catch(() => undefined);
    await deployment.stop();
  }
}, 180_000);

/** Topics and groups have fixed names, so the files that run Sanad on the run's broker take turns. */
export function takeKafka() {
  const lock = new Client(process.env.SANAD_TEST_DATABASE_URL);
  beforeAll(async () => {
    await lock.connect();
    await lock.query('SELECT pg_advisory_lock(1)');
  }, 600_000);
  afterAll(() => lock.end());
}

export const everythingPrinted = () => [...started].map(({ stdout, stderr }) => stdout + stderr).join();

/** Runs the compiled command. Whatever a test leaves running is stopped after its file. */
export function launch(args, env = {}, main = MAIN) {
  const process = new NodeProcess([...NODE_FLAGS, main, ...args], env);
  started.add(process);
  return process;
}

export async function run(args, env = {}, main = MAIN) {
  const process = launch(args, env, main);
  const code = await process.exited;
  return { code, stdout: process.stdout, stderr: process.stderr };
}

export async function refusalOf(sanad, flags = []) {
  const process = await sanad.launch(flags);
  expect(await process.exited).toBe(1);
  return process.stderr;
}

export async function send(url, init) {
  const reply = await fetch(url, init);
  const text = await reply.text();
  return {
    status: reply.status,
    headers: reply.headers,
    text,
    body: reply.headers.get('content-type')?.includes('json') && JSON.parse(text),
  };
}

/**
 * `sanad up` as a user runs it, on the test run's servers unless `env` blanks them. With the bus `deployed`, which
 * SANAD_TEST_DEPLOYED makes of every other, it is docker-compose.yml as processes, on servers of its own.
 */
export class Sanad {
  process;
  url;
  ingressUrl;
  data = scratchFolder();
  /** The build that it runs. */
  main = MAIN;
  env;
  deployment;

  constructor(
    public bus = 'embedded',
    env = {},
  ) {
    if (process.env.SANAD_TEST_DEPLOYED) this.bus = 'deployed';
    this.env = {
      DATABASE_URL: freshDatabaseUrl(),
      KAFKA_BROKERS: kafkaBrokers().join(),
      SANAD_ADMIN_KEY: ADMIN_KEY,
      SALLA_WEBHOOK_SECRET: SECRET,
      // Kafka's topics outlive a test, and the next must be able to open the grants on them.
      SANAD_ENCRYPTION_KEY: 'the-encryption-key-of-32-characters',
      // Far from Riyadh, so that a time read in the machine's zone would show.
      TZ: 'America/Los_Angeles',
      ...env,
    };
  }

  /** A restart keeps the ports. */
  async launch(flags = []) {
    this.url ??= `http://127.0.0.1:${await testPort()}`;
    this.ingressUrl ??= `http://127.0.0.1:${await testPort()}`;
    if (this.bus === 'deployed') return this.deploy();
    const ports = ['--port', new URL(this.url).port, '--ingress-port', new URL(this.ingressUrl).port];
    const places = ['--data', this.data, '--bus', this.bus, '--public-url', this.ingressUrl];
    this.process = launch(['up', ...places, ...ports, ...flags], this.env, this.main);
    return this.process;
  }

  private async deploy() {
    this.deployment =
      deployments.get(this.env.DATABASE_URL) ?? (await startDeployment(scratchFolder(), this.env));
    const { postgres, kafka } = this.deployment;
    // For the test itself, which is the superuser. Compose gives each service its own.
    this.env.DATABASE_URL = Object.assign(new URL(postgres.url), { pathname: '/sanad' }).href;
    this.env.KAFKA_BROKERS = kafka.brokers.join();
    deployments.set(this.env.DATABASE_URL, this.deployment);
    // A trigger that a test plants runs as the service, and needs the tables and sequences that came with it.
    const share = (kind) => `ALTER DEFAULT PRIVILEGES GRANT ALL ON ${kind} TO PUBLIC`;
    for (const owner of OUTBOX_OWNERS) await this.sql(owner, `${share('TABLES')}; ${share('SEQUENCES')}`);
    this.process ??= new Fleet(this.deployment, launch);
    return this.process.start(this.env, this.url, this.ingressUrl);
  }

  async start(flags = []) {
    await (await this.launch(flags)).ready();
    await this.deployment?.connecting;
    return this;
  }

  get running() {
    return JSON.parse(readFileSync(join(this.data, 'running.json'), 'utf8')).running;
  }

  cli(...args) {
    return run([...args, ...this.whereFor(args.join(' '))], this.env, this.main);
  }

  /** The flags by which a command finds this Sanad. */
  whereFor(command) {
    if (!this.deployment) return ['--data', this.data];
    if (command.startsWith('events tail')) return ['--bus', 'kafka'];
    return ['--url', command.startsWith('webhooks send') ? this.ingressUrl : this.url];
  }

  api(path, { method = 'GET', body = undefined, headers = {} } = {}) {
    return send(this.url + path, {
      method,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers: {
        authorization: `Bearer ${ADMIN_KEY}`,
        ...(body ? { 'content-type': 'application/json' } : {}),
        ...headers,
      },
    });
  }

  /** Of every service. Each process serves its own. */
  async metrics() {
    const others = this.deployment ? OUTBOX_OWNERS.map((name) => this.askDirectly(name, '/metrics')) : [];
    return (await Promise.all([this.api('/metrics'), ...others])).map(({ text }) => text).join('\n');
  }

  /** In a deployment, of that service alone: through the gateway, each of them would connect to Kafka. */
  async statusOf(name) {
    if (this.deployment) return (await this.askDirectly(name, '/status')).body;
    return (await this.api('/v1/status')).body.services.find((service) => service.name === name);
  }

  private askDirectly(name, path) {
    const headers = { authorization: `Bearer ${this.process.settingsOf(name).SANAD_INTERNAL_KEY}` };
    return send(`http://127.0.0.1:${this.process.ports[name]}${path}`, { headers });
  }

  /** Every page of a list, or of the feed. */
  async all(path, query = 'limit=200') {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const { status, body } = await this.api(`${path}?${query}&cursor=${cursor}`);
      expect(status).toBe(200);
      items.push(...body.data);
      cursor = body.data.length > 0 ? body.next_cursor : null;
    }
    return items;
  }

  post(body, headers = sallaHeaders(Buffer.from(body), 'signature', SECRET)) {
    return send(`${this.ingressUrl}/webhooks/salla`, { method: 'POST', body, headers });
  }

  async postOrder(order, extra = {}, event = 'order.updated') {
    expect((await this.post(sampleWebhook(event, anOrder(order), extra))).status).toBe(200);
  }

  /** The order, once it matches. */
  order(store, id, expected = {}) {
    return eventually(async () => {
      const { body } = await this.api(`/v1/stores/${store}/orders/${id}`);
      expect(body).toMatchObject({ id, ...expected });
      return body;
    });
  }

  /** Waits for each stage of the pipeline in turn to have nothing left. */
  async settled() {
    const stages = [
      ['ingress', 'outbox'],
      ['stores', 'consumer'],
      ['stores', 'outbox'],
      ['backfill', 'outbox'],
      ['shipments', 'consumer'],
      ['shipments', 'outbox'],
      ['orders', 'consumer'],
      ['orders', 'outbox'],
      ['backfill', 'consumer'],
      ['inventory', 'consumer'],
      ['inventory', 'outbox'],
      ['accounting', 'consumer'],
      ['accounting', 'outbox'],
      ['egress', 'consumer'],
    ];
    for (const [name, part] of stages) {
      await eventually(async () => {
        expect((await this.statusOf(name))[part]).toMatchObject(
          part === 'outbox' ? { pending: 0 } : { lag: 0 },
        );
      }, 180_000);
    }
  }

  /** Waits for a service's outbox to be empty. */
  relayed(owner) {
    return eventually(async () => expect(await this.sql(owner, 'SELECT FROM outbox LIMIT 1')).toEqual([]));
  }

  /** Not from `@sanad/database`, which would have every file load TypeORM. */
  databaseUrl(owner) {
    const url = new URL(this.env.DATABASE_URL);
    url.pathname += `_${owner}`;
    return url.href;
  }

  async sql(owner, text, values = []) {
    return (await poolOf(this.databaseUrl(owner)).query(text, values)).rows;
  }

  /** The decoded records of a topic, repeats included. */
  async tail(...flags) {
    const { code, stdout } = await this.cli('events', 'tail', '--no-follow', ...flags);
    expect(code).toBe(0);
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Every row of every table, with bytes shown as text. */
  async everythingStored() {
    let stored = '';
    for (const owner of [...SERVICES, ...(this.bus === 'embedded' ? ['bus'] : [])]) {
      for (const { tablename } of await this.sql(
        owner,
        `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
      )) {
        for (const row of await this.sql(owner, `SELECT * FROM ${tablename}`)) {
          stored += Object.values(row)
            .map((cell) => (Buffer.isBuffer(cell) ? cell.toString() : JSON.stringify(cell)))
            .join(' ');
        }
      }
    }
    return stored;
  }
}
