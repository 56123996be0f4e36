// What can be told of docker-compose.yml and deploy/ without running them.
import { KAFKA_JARS } from '@sanad/local-servers';
import { HEADER_COLUMNS, KAFKA_PERMISSIONS } from '@sanad/messaging';
import { DEBEZIUM_JARS, makeEnvFile, readCompose } from '@sanad/testing';
import { AclOperationTypes, AclResourceTypes, ResourcePatternTypes } from 'kafkajs';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUTBOX_OWNERS, SERVICES } from '../support/deployment';
import { scratchFolder } from '../support/sanad';

const read = (file) => readFileSync(file, 'utf8');
const secretsIn = (file) =>
  read(file)
    .match(/^\w+=.+$/gm)
    .map((line) => line.split('='));

const folder = scratchFolder();
const envFile = makeEnvFile(folder);
let containers, servers;

beforeAll(async () => {
  containers = await readCompose(envFile);
  servers = Object.entries(containers).filter(([name]) => !['cli', 'kafka-permissions'].includes(name));
});

const those = (isSo) => servers.flatMap(([name, container]) => (isSo(container) ? name : []));

it('runs each service and server as a user other than root, with a health check, and restarts it', () => {
  expect(servers.map(([name]) => name).sort()).toEqual(
    [...SERVICES, 'postgres', 'kafka', 'connect', 'otel-collector', 'tempo', 'prometheus', 'grafana'].sort(),
  );
  expect(those(({ user = 'root' }) => /^(root|0)\b/.test(user))).toEqual([]);
  expect(those(({ healthcheck }) => healthcheck?.test[0] !== 'CMD')).toEqual([]);
  expect(those(({ restart }) => restart !== 'unless-stopped')).toEqual([]);
  for (const name of SERVICES)
    expect(containers[name].command.slice(0, 4)).toEqual(['serve', name, '--host', '0.0.0.0']);
});

it('pins every image, and Kafka and Debezium to the versions that the tests run', () => {
  const bases = [...read('deploy/Dockerfile').matchAll(/^FROM (\S+)/gm)].map(([, image]) => image);
  const images = [...bases, ...servers.flatMap(([, { image }]) => image ?? [])];
  expect(images.filter((image) => !/:v?\d+\.\d+\.\d+|^postgres:\d+\.\d+/.test(image))).toEqual([]);
  const versionOf = (name) => name.split(':').at(-1);
  expect([containers.kafka.image, containers.connect.image].map(versionOf)).toEqual(
    [KAFKA_JARS[0], DEBEZIUM_JARS[0]].map(versionOf),
  );
});

it('publishes only ingress, the gateway and Grafana, and those on loopback', () => {
  const published = servers.flatMap(([name, { ports = [] }]) =>
    ports.map(({ host_ip, target }) => `${name} ${host_ip} ${target}`),
  );
  expect(published).toEqual(['gateway 127.0.0.1 4700', 'grafana 127.0.0.1 3000', 'ingress 127.0.0.1 4701']);
});

it('mounts only what is in the repository, and read-only', () => {
  const mounts = servers.flatMap(([, { volumes = [] }]) => volumes.filter(({ type }) => type === 'bind'));
  expect(mounts.filter(({ source, read_only }) => !read_only || !existsSync(source))).toEqual([]);
});

it('has no default for any secret', async () => {
  const secrets = secretsIn(envFile);
  for (const [name] of secrets) {
    const without = join(folder, `without-${name}`);
    writeFileSync(without, read(envFile).replace(new RegExp(`^${name}=.*`, 'm'), ''));
    await expect(readCompose(without)).rejects.toThrow(`required variable ${name} is missing`);
  }
  const isMadeUp = ([name, value]) =>
    value &&
    /PASSWORD|SECRET|_KEY|DATABASE_URL/.test(name) &&
    !secrets.some(([, secret]) => value.includes(secret));
  expect(those(({ environment = {} }) => Object.entries(environment).some(isMadeUp))).toEqual([]);
});

it('gives a secret only to those that need it', () => {
  const given = (setting) => those(({ environment = {} }) => setting in environment);
  for (const setting of ['SANAD_ENCRYPTION_KEY', 'SANAD_ENCRYPTION_KEY_PREVIOUS'])
    expect(given(setting)).toEqual(['egress', 'ingress', 'shipments', 'stores']);
  expect(
    ['SANAD_ADMIN_KEY', 'SALLA_CLIENT_SECRET', 'SANAD_SMTP_URL', 'POSTGRES_PASSWORD'].map(given),
  ).toEqual([['gateway'], ['stores'], ['reconciliation'], ['postgres']]);
});

it('makes secrets that differ, for its owner alone, and never over others', () => {
  const values = [envFile, makeEnvFile(scratchFolder())].flatMap(secretsIn).map(([, value]) => value);
  expect([...new Set(values)].filter((value) => value.length >= 32)).toEqual(values);
  expect(statSync(envFile).mode & 0o077).toBe(0);
  const before = read(envFile);
  expect(() => makeEnvFile(folder)).toThrow('left alone');
  expect(read(envFile)).toBe(before);
});

it('adds only the Kafka passwords to an .env of an earlier release', async () => {
  const earlier = read(envFile)
    .replace(/^KAFKA_.*\n/gm, '')
    .trimEnd();
  const upgraded = scratchFolder();
  writeFileSync(join(upgraded, '.env'), earlier);
  await expect(readCompose(join(upgraded, '.env'))).rejects.toThrow('run deploy/make-env.sh');
  const file = makeEnvFile(upgraded);
  expect(read(file).startsWith(`${earlier}\n`)).toBe(true);
  expect(secretsIn(file).map(([name]) => name)).toEqual(secretsIn(envFile).map(([name]) => name));
});

it("asks for a sign-in on each of Kafka's listeners that another container can reach", () => {
  const { KAFKA_LISTENERS, KAFKA_LISTENER_SECURITY_PROTOCOL_MAP } = containers.kafka.environment;
  expect(KAFKA_LISTENERS.split(',').filter((listener) => !listener.includes('//localhost:'))).toEqual([
    'CLIENTS://:9092',
  ]);
  expect(KAFKA_LISTENER_SECURITY_PROTOCOL_MAP).toContain('CLIENTS:SASL_');
  expect(those(({ networks }) => 'partners' in networks)).toEqual(['gateway', 'kafka']);
  for (const name of SERVICES)
    expect(containers[name]).toMatchObject({
      environment: { KAFKA_USERNAME: 'sanad' },
      depends_on: { 'kafka-permissions': { condition: 'service_completed_successfully' } },
    });
});

it('grants on Kafka exactly the table of docs/security.md', () => {
  const rows = read('docs/security.md').matchAll(/^\| `(\w+)` +\| (Topics?|Groups?) (.*?)\|(.*?)\|$/gm);
  const documented = [...rows].flatMap(([, user, kind, names, operations]) =>
    [...names.matchAll(/`(.*?)(\*?)`/g)].flatMap(([, resourceName, star]) =>
      operations.match(/\w+/g).map((operation) => ({
        principal: `User:${user}`,
        resourceName,
        resourceType: kind.startsWith('Topic') ? AclResourceTypes.TOPIC : AclResourceTypes.GROUP,
        resourcePatternType: star ? ResourcePatternTypes.PREFIXED : ResourcePatternTypes.LITERAL,
        operation: AclOperationTypes[operation.replace(/\B[A-Z]/g, '_$&').toUpperCase()],
      })),
    ),
  );
  expect(KAFKA_PERMISSIONS).toMatchObject(documented);
});

it("has a connector for each outbox, alike but for its name, and with the relay's headers", () => {
  const files = OUTBOX_OWNERS.map((name) => `${name}.json`);
  expect(readdirSync('deploy/debezium/connectors').sort()).toEqual(files.toSorted());
  expect(containers.connect.command.slice(1)).toEqual(
    files.map((file) => `/etc/sanad/debezium/connectors/${file}`),
  );

  const connectorOf = (name) => read(`deploy/debezium/connectors/${name}.json`);
  const orders = connectorOf('orders');
  for (const name of OUTBOX_OWNERS)
    expect(connectorOf(name)).toBe(
      orders.replaceAll('orders', name).replaceAll('ORDERS', name.toUpperCase()),
    );
  const placements = HEADER_COLUMNS.filter(([header]) => header !== 'id').map(
    ([header, column]) => `${column}:header:${header}`,
  );
  expect(JSON.parse(orders).config['transforms.outbox.table.fields.additional.placement']).toBe(
    placements.join(),
  );
});
