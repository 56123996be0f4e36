import { TOPICS } from '@sanad/contracts';
import { SchemaCatalog } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { eventually } from '@sanad/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAYMENT_TOKEN, workShift } from '../support/demo-shift';
import { outsideServer } from '../support/outside-server';
import { Prometheus, promtool } from '../support/prometheus';
import { ADMIN_KEY, Sanad, SECRET } from '../support/sanad';
import { Shop } from '../support/stock';

const STORE = '1000001';
const DASHBOARDS = 'deploy/grafana/dashboards';

const read = (file) => readFileSync(file, 'utf8');
const matchesOf = (pattern, text) => [...new Set([...text.matchAll(pattern)].map(([, match]) => match))];
const dashboards = readdirSync(DASHBOARDS).map((name) => JSON.parse(read(join(DASHBOARDS, name))));

const exported = [];
let sanad, prometheus, partnerSecret;

beforeAll(async () => {
  sanad = new Sanad('embedded', {
    DATABASE_URL: '',
    KAFKA_BROKERS: '',
    SANAD_LOG_LEVEL: 'debug',
    SANAD_WEBHOOK_NETWORKS: '127.0.0.1',
    OTEL_EXPORTER_OTLP_ENDPOINT: await outsideServer(({ url }, body) => exported.push({ url, body }) && {}),
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '500',
    OTEL_BSP_MAX_QUEUE_SIZE: '100000',
  });
  const demo = await sanad.launch(['--demo']);
  prometheus = await Prometheus.scraping(sanad.url);
  await demo.ready();
  const { running } = JSON.parse(read(join(sanad.data, 'demo/running.json')));
  sanad.env.DATABASE_URL = running.privateDatabaseUrl.replace('/postgres?', '/sanad?');

  const shop = new Shop(sanad, STORE);
  partnerSecret = (await shop.does('/webhooks', { url: await outsideServer(() => ({})) })).secret;
  // Logs are likeliest to quote what could not be read.
  await sanad.post(
    '{"event": "order.created", "data": {"customer": {"mobile": 500000001, "first_name": عميل',
  );
  for (const shift of [1, 2]) {
    await workShift(shop, shift);
    await prometheus.scraped();
  }
}, 300_000);

afterAll(() => prometheus?.stop());

/** What is on the bus, decoded. */
async function recordsOf(name) {
  const [schemas, topic] = [SchemaCatalog.builtIn(), TOPICS.find((topic) => topic.name === name)];
  const rows = await sanad.sql('bus', 'SELECT * FROM log WHERE topic = $1 ORDER BY position', [name]);
  return Promise.all(
    rows.map(async ({ key, headers, value }) => ({ key, headers, body: await schemas.decode(topic, value) })),
  );
}

describe('the dashboards', () => {
  const asGrafanaSends = (expr, store) =>
    expr.replaceAll('$store', store).replaceAll('$__rate_interval', '1m');

  async function emptyPanels({ panels }, store) {
    const empty = [];
    for (const { title, targets = [] } of panels)
      for (const { expr, instant } of targets)
        if ((await prometheus.numbers(asGrafanaSends(expr, store), instant)).length === 0)
          empty.push(`${title}: ${expr}`);
    return empty;
  }

  it.each(dashboards)('have data in every panel of $title', (dashboard) =>
    eventually(async () => expect(await emptyPanels(dashboard, STORE)).toEqual([])),
  );

  it('offer the store, and have no data by store for another', async () => {
    for (const { templating, panels } of dashboards) {
      const [, metric] = /^label_values\((\w+), store\)$/.exec(templating.list[0].query);
      expect(await prometheus.get('label/store/values', { 'match[]': metric })).toEqual([STORE]);
      const byStore = panels
        .flatMap(({ targets = [] }) => targets)
        .filter(({ expr }) => expr.includes('$store'));
      expect(await emptyPanels({ panels: [{ targets: byStore }] }, '2')).toHaveLength(byStore.length);
    }
  });
});

describe('the metrics', () => {
  it.each([
    ['sanad_relocations_sent', 4],
    ['sanad_relocations_unknown', 2],
    ['sanad_relocation_duplicates_total{what="command"}', 2],
    ['sanad_reservations_total{outcome="expired"}', 2],
    ['sanad_reservations_total{outcome="short"}', 2],
    ['sanad_order_request_seconds_count{kind="address_change"}', 1],
    ['sanad_parcels_unlabelled', 1],
    ['sanad_dead_letters{service="ingress"}', 1],
  ])('tell what happened: %s is %d', (query, count) =>
    eventually(async () => expect(await prometheus.numbers(query)).toEqual([count])),
  );

  it('are each in the manual', async () => {
    const names = matchesOf(/^# TYPE (sanad_\w+)/gm, (await sanad.api('/metrics')).text);
    expect(names.length).toBeGreaterThan(50);
    expect(names.filter((name) => !new RegExp(`\`${name}[\`{]`).test(read('docs/monitoring.md')))).toEqual(
      [],
    );
  });
});

describe('the alerts', () => {
  it("pass promtool's checks and tests", () => {
    for (const args of [
      // In full, it would look for Compose's secrets.
      ['check', 'config', '--syntax-only', 'deploy/prometheus/prometheus.yml'],
      ['check', 'rules', 'deploy/prometheus/alerts.yml'],
      ['test', 'rules', 'deploy/prometheus/alerts.test.yml'],
    ])
      expect(promtool(...args)).toEqual({ status: 0, printed: expect.stringContaining('SUCCESS') });
  });

  it('each have a runbook, a test in which they fire, and one in which they do not', async () => {
    const rules = await prometheus.alertRules();
    const [names, tests] = [rules.map(({ name }) => name), read('deploy/prometheus/alerts.test.yml')];
    expect(matchesOf(/^## (\w+)$/gm, read('docs/runbooks.md'))).toEqual(expect.arrayContaining(names));
    expect(rules.map(({ annotations }) => annotations.runbook_url)).toEqual(
      names.map((name) => `docs/runbooks.md#${name.toLowerCase()}`),
    );
    for (const test of [/alertname: (\w+),.*exp_alerts: \[\]/g, /alertname: (\w+)\n.*\n.*exp_alerts:\n/g])
      expect(matchesOf(test, tests).sort()).toEqual(names.toSorted());
  });

  it('name only metrics that Sanad gives, and kinds of discrepancy that it has, as the panels do', async () => {
    const alerts = (await prometheus.alertRules()).map(({ query }) => query).join();
    expect(await prometheus.get('label/__name__/values')).toEqual(
      expect.arrayContaining(matchesOf(/(sanad_\w+)/g, alerts)),
    );

    const panels = dashboards.flatMap(({ panels }) => panels.flatMap(({ targets = [] }) => targets));
    const queries = [alerts, ...panels.map(({ expr }) => expr)].join();
    const kinds = matchesOf(/sanad_discrepancies\{[^}]*kind=~?"([^"]+)"/g, queries).flatMap((some) =>
      some.split('|'),
    );
    const folder = 'services/reconciliation/src/kinds';
    const known = matchesOf(
      /\b(\w+): \{/g,
      readdirSync(folder)
        .map((file) => read(join(folder, file)))
        .join(),
    );
    expect(kinds).toContain('provider_differs');
    expect(kinds.filter((kind) => ![...known, 'workflow_overdue'].includes(kind))).toEqual([]);
  });

  it("take every service for alive, and have noticed the demo's troubles", async () => {
    await eventually(async () => {
      const active = (await prometheus.get('alerts')).alerts.map(({ labels }) => labels.alertname);
      expect(active).toEqual(expect.arrayContaining(['DeadLetters', 'StockOversold', 'RelocationStuck']));
      expect(active).not.toContain('ServiceDown');
    });
  });
});

it('follows a webhook in one trace, through ingress, orders and inventory to a consumer', async () => {
  // The only order of its item, so that no other shares the event of its balance.
  const created = (await recordsOf('sanad.orders.events')).find(({ key }) => key === '2010');
  const [, traceId] = created.headers.traceparent.split('-');

  await eventually(() => {
    const spans = exported
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans))
      .filter((span) => span.traceId === traceId);
    const serviceOf = ({ attributes }) =>
      attributes.find(({ key }) => key === 'sanad.service').value.stringValue;
    const pathTo = (span) => {
      const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
      return [...(parent ? pathTo(parent) : []), `${serviceOf(span)}: ${span.name}`];
    };
    expect(spans.map(pathTo)).toContainEqual([
      'ingress: POST /webhooks/salla',
      'orders: process sanad.internal.observations',
      'inventory: process sanad.inventory.commands',
      'egress: process sanad.inventory.events',
    ]);
  });
  expect(new Set(exported.map(({ url }) => url))).toEqual(new Set(['/v1/traces']));
});

describe('a scan for what must not leak', () => {
  /** By kind: the values that Sanad really holds. */
  let secrets;

  beforeAll(async () => {
    const [{ sealed_tokens }] = await sanad.sql('stores', 'SELECT sealed_tokens FROM stores WHERE id = $1', [
      STORE,
    ]);
    const encryptionKey = sanad.env.SANAD_ENCRYPTION_KEY;
    const { access_token, refresh_token } = JSON.parse(
      new Sealer({ current: encryptionKey }, 'tokens').open(sealed_tokens, STORE),
    );
    const internalKey = read(join(sanad.data, 'demo/internal.key')).trim();
    const contacts = (await sanad.sql('orders', 'SELECT contact FROM orders')).map(({ contact }) => contact);
    const people = contacts.flatMap(({ customer, receiver }) => [customer, receiver]);
    const addresses = contacts.map(({ shipping_address }) => shipping_address);
    const fieldsOf = (things, ...names) =>
      [...new Set(things.flatMap((thing) => names.map((name) => thing?.[name])))].filter(Boolean);
    secrets = {
      token: [access_token, refresh_token, ADMIN_KEY, SECRET, encryptionKey, internalKey, partnerSecret],
      'payment token': [PAYMENT_TOKEN],
      name: fieldsOf(people, 'name'),
      email: fieldsOf(people, 'email'),
      phone: fieldsOf(people, 'phone').map((phone) => phone.slice(-9)),
      address: fieldsOf(addresses, 'line', 'street', 'district', 'short_address'),
    };
  });

  // Nine digits also turn up inside times, ids and fractions.
  const holds = (text, kind, value) =>
    kind === 'phone' ? new RegExp(`(?<![\\w.])(966|0)?${value}(?!\\w)`).test(text) : text.includes(value);
  const foundIn = (text) =>
    Object.keys(secrets).filter((kind) => secrets[kind].some((value) => holds(text, kind, value)));

  it('looks for real values', () => {
    for (const values of Object.values(secrets)) expect(values).not.toEqual([]);
    expect(secrets.token).toEqual(secrets.token.map(() => expect.stringMatching(/.{12}/)));
    expect(secrets.phone).toEqual(expect.arrayContaining(['500000001', '500000002', '500000077']));
  });

  it('finds nothing in the logs, which are JSON', () => {
    const lines = sanad.process.stderr.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ level: 'warn', service: 'ingress', msg: 'webhook parked' }),
    );
    expect(lines.filter((line) => foundIn(line).length > 0)).toEqual([]);
  });

  it('finds nothing in the traces or the metrics', async () => {
    const [traces, metrics] = [exported.map(({ body }) => body).join(), (await sanad.api('/metrics')).text];
    for (const text of [traces, metrics]) expect(text).toContain('/address-change');
    expect({ traces: foundIn(traces), metrics: foundIn(metrics) }).toEqual({ traces: [], metrics: [] });
  });

  it("finds customers' details only in the warehouse's commands, and a provider's token only in its own", async () => {
    const closed = matchesOf(/^\| `(sanad\.[\w.]+)`.*\| no\b[^|]*\|$/gm, read('docs/events.md'));
    const found = {};
    for (const { name } of TOPICS.filter(({ name }) => !closed.includes(name))) {
      const records = await recordsOf(name);
      found[name] = records.length === 0 ? 'no records' : foundIn(JSON.stringify(records));
    }
    expect(found).toEqual({
      'sanad.accounting.events': [],
      'sanad.orders.events': [],
      'sanad.stores.events': [],
      'sanad.inventory.commands': [],
      'sanad.inventory.events': [],
      'sanad.shipments.events': [],
      // Only partners write to it, and the demo's answer over HTTP.
      'sanad.orders.commands': 'no records',
      'sanad.payments.commands': ['payment token'],
      'sanad.warehouse.commands': ['name', 'email', 'phone', 'address'],
    });
  });
});
