import { eventually } from '@sanad/testing';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { itAtLength } from '../support/long';
import { outsideServer } from '../support/outside-server';
import { launch, refusalOf, run, Sanad, scratchFolder, send, stopAll } from '../support/sanad';

afterEach(stopAll, 60_000);

const OWN_SERVERS = { DATABASE_URL: '', KAFKA_BROKERS: '' };

describe('sanad up', () => {
  it('makes its own private keys, starts empty, and stops its PostgreSQL on SIGINT', async () => {
    const sanad = await new Sanad('embedded', { ...OWN_SERVERS, SANAD_ADMIN_KEY: '' }).start();
    const keyFile = join(sanad.data, 'admin.key');
    const key = readFileSync(keyFile, 'utf8').trim();
    expect(statSync(keyFile).mode & 0o777).toBe(0o600);
    expect(sanad.process.stdout).not.toContain(key);
    expect(
      (await sanad.api('/v1/stores', { headers: { authorization: `Bearer ${key}` } })).body.data,
    ).toEqual([]);
    expect(await sanad.cli('status')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/orders +ready/),
    });
    expect(await sanad.cli('up', '--port', '0')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already running'),
    });

    const { postgres } = sanad.running.pids;
    expect(await sanad.process.stop('SIGINT')).toBe(0);
    expect(() => process.kill(postgres, 0)).toThrow('ESRCH');
    expect(await sanad.cli('status')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not running'),
    });
  });

  itAtLength(
    'lets one of two simultaneous starts have the folder, and leaves no PostgreSQL running and no socket folder even after SIGKILL',
    async () => {
      const data = scratchFolder();
      const flags = ['up', '--data', data, '--port', '0', '--ingress-port', '0'];
      const rivals = [launch(flags), launch(flags)];
      const starts = await Promise.allSettled(rivals.map((rival) => rival.ready()));
      expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
        expect.stringContaining('already running'),
      ]);

      const pidFile = join(data, 'postgres', 'postmaster.pid');
      expect(existsSync(pidFile)).toBe(true);
      const pulse = JSON.parse(readFileSync(join(data, 'running.json'), 'utf8')).pulse;
      const socketFolders = [dirname(pulse), readFileSync(pidFile, 'utf8').split('\n')[4]];
      expect(socketFolders.filter(existsSync)).toHaveLength(2);
      await rivals[starts.findIndex(({ status }) => status === 'fulfilled')].stop('SIGKILL');
      await eventually(() => expect([pidFile, ...socketFolders].filter(existsSync)).toEqual([]));
    },
  );

  it('names a port that is taken, and a key that is not the stored one', async () => {
    const sanad = new Sanad();
    sanad.url = await outsideServer(() => undefined);
    expect(await refusalOf(sanad)).toContain(`address already in use ${new URL(sanad.url).host}`);
    sanad.env.SANAD_ENCRYPTION_KEY = 'another-key-of-at-least-32-characters';
    expect(await refusalOf(sanad)).toContain('SANAD_ENCRYPTION_KEY is not the key');
  });

  it.each([
    ['DATABASE_URL', 'mysql://user:hunter2@localhost/shop'],
    ['KAFKA_BROKERS', 'kafka'],
    ['SALLA_WEBHOOK_STRATEGY', 'none'],
    ['SANAD_ENCRYPTION_KEY', 'hunter2'],
    ['SALLA_API_URL', 'api.salla.dev'],
    ['SANAD_BACKGROUND_SHARE', '50%'],
    ['SANAD_WEBHOOK_NETWORKS', '10.0.0.0/8,hunter2'],
    ['SANAD_ALERT_WEBHOOK_URL', 'https://user:hunter2@localhost/alerts'],
  ])('refuses a wrong %s in one line that does not repeat it', async (name, value) => {
    const { code, stderr } = await run(['up', '--data', scratchFolder()], { [name]: value });
    expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^sanad: ${name} must be .*\n$`))]);
    expect(stderr).not.toContain('hunter2');
  });
});

it('follows the topic with `events tail` until it is stopped', async () => {
  const sanad = await new Sanad().start();
  const tail = launch(['events', 'tail', '--order', '2', '--data', sanad.data], sanad.env);
  for (const id of ['1', '2']) await sanad.postOrder({ id });
  await eventually(() =>
    expect(JSON.parse(tail.stdout)).toMatchObject({ subject: '2', data: { order: { id: '2' } } }),
  );
  expect(await tail.stop('SIGINT')).toBe(0);
});

itAtLength('connects to `sanad simulator` with the commands that it prints', async () => {
  const simulator = launch(['simulator', '--port', '0', '--orders', '70']);
  await eventually(() => expect(simulator.stdout).toContain('--sole-holder'));
  const settings = simulator.stdout.match(/SALLA_\S+/g).map((setting) => setting.split('='));
  const sanad = await new Sanad('embedded', Object.fromEntries(settings)).start();
  expect(await sanad.cli(.../stores add .*/.exec(simulator.stdout)[0].split(' '))).toMatchObject({ code: 0 });
  expect(JSON.parse((await sanad.cli('backfill', '--json')).stdout)).toMatchObject({
    state: 'completed',
    listed: 70,
  });
  expect([await sanad.process.stop(), await simulator.stop('SIGINT')]).toEqual([0, 0]);
});

itAtLength("writes an outside registry's ids, and then refuses to go back to its own", async () => {
  const [subjects, schemas] = [[], []];
  const registry = await outsideServer(({ url, headers }, body) => {
    if (headers.authorization !== `Basic ${btoa('sanad:p@ss')}`) return undefined;
    if (url.startsWith('/schemas/ids/')) return schemas[Number(url.split('/')[3]) - 700];
    schemas.push(JSON.parse(body));
    return { id: 699 + subjects.push(url) };
  });
  const sanad = await new Sanad('embedded', {
    SCHEMA_REGISTRY_URL: registry.replace('//', '//sanad:p%40ss@'),
  }).start();
  await sanad.postOrder({});
  await sanad.settled();
  const [{ value }] = await sanad.sql('bus', `SELECT value FROM log WHERE topic = 'sanad.orders.events'`);
  expect(value.readUInt32BE(1)).toBe(700 + subjects.indexOf('/subjects/sanad.orders.events-value/versions'));
  expect(await sanad.tail()).toMatchObject([{ subject: '2001' }]);
  expect((await send(`${sanad.url}/schemas/ids/1`, {})).status).toBe(404);
  await sanad.process.stop();

  sanad.env.SCHEMA_REGISTRY_URL = '';
  expect(await refusalOf(sanad)).toContain('the schema registry was outside and would be built-in');
});
