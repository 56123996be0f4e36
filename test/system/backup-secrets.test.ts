// An installation whose secrets are all in the environment, and what its backup gives away.
import { runProgram } from '@sanad/local-servers';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { itAtLength } from '../support/long';
import { World } from '../support/salla';
import { run, scratchFolder } from '../support/sanad';

const PASSPHRASE = { SANAD_BACKUP_PASSPHRASE: 'correct horse battery staple' };
const SECRETS = {
  SANAD_INTERNAL_KEY: 'the-internal-key-from-the-environment',
  SANAD_ENCRYPTION_KEY: 'the-encryption-key-from-the-environment',
  SANAD_ENCRYPTION_KEY_PREVIOUS: 'the-previous-key-from-the-environment',
};
const file = join(scratchFolder(), 'sanad.tar');
let world, sanad, store, backup;

beforeAll(async () => {
  const alerts = {
    SANAD_ALERT_WEBHOOK_URL: 'http://127.0.0.1:2/the-alert-token',
    SANAD_SMTP_URL: 'smtp://sanad:the-mail-password@127.0.0.1:2',
    SANAD_ALERT_EMAIL: 'ops@example.com',
  };
  world = await World.start({ env: { DATABASE_URL: '', ...SECRETS, ...alerts } });
  ({ sanad } = world);
  sanad.databaseUrl = (owner) => sanad.running.privateDatabaseUrl.replace('/postgres?', `/sanad_${owner}?`);
  // As a restore by an earlier release has left it.
  writeFileSync(join(sanad.data, 'internal.key'), SECRETS.SANAD_INTERNAL_KEY);
  store = world.addStore();
  await world.connect(store);
  for (const path of [`/v1/stores/${store.id}/subscriptions`, '/v1/alerts/test', '/v1/sign-in-links'])
    expect((await sanad.api(path, { method: 'POST', body: {} })).status).toBeLessThan(300);
  backup = await sanad.cli('backup', file);
});

const restoreInto = (data, source, env) => run(['restore', source, '--data', data], env);

it('holds no secret from the environment, in its manifest or its databases, and says which a restore needs', async () => {
  const { SANAD_ADMIN_KEY, SALLA_WEBHOOK_SECRET, SALLA_CLIENT_SECRET } = sanad.env;
  const secrets = [SANAD_ADMIN_KEY, SALLA_WEBHOOK_SECRET, SALLA_CLIENT_SECRET, ...Object.values(SECRETS)];
  const unpacked = scratchFolder();
  await runProgram('tar', '-xf', file, '-C', unpacked);
  const search = 'gzip -dcf sanad-backup.json postgres/* | grep -aoF -e "$1" | sort -u';
  const found = (texts) =>
    execFileSync('sh', ['-c', search, '', texts.join('\n')], { cwd: unpacked, encoding: 'utf8' }).trim();
  // The store's id shows that the search reaches into the databases.
  expect(found([store.id, ...secrets, 'the-alert-token', 'the-mail-password'])).toBe(store.id);
  expect(backup.stdout).toMatch(/A restore needs SANAD_ENCRYPTION_KEY,/);
});

it('refuses a restore with a missing or a wrong key, and leaves nothing behind', async () => {
  const [first, second] = [scratchFolder(), scratchFolder()];
  const [missing, wrong] = await Promise.all([
    restoreInto(first, file, {}),
    restoreInto(second, file, { SANAD_ENCRYPTION_KEY: 'another-key-of-at-least-32-characters' }),
  ]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('Set SANAD_ENCRYPTION_KEY') });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining('is not the key') });
  expect([first, second].flatMap((data) => readdirSync(data))).toEqual([]);
});

itAtLength('encrypts it with a passphrase, and restores it only with that, and whole', async () => {
  const encrypted = `${file}.age`;
  expect(await run(['backup', encrypted, '--data', sanad.data], PASSPHRASE)).toMatchObject({ code: 0 });
  expect(readFileSync(encrypted).subarray(0, 40).toString()).toMatch(/^age-encryption.org\/v1\n-> scrypt/);
  expect(statSync(encrypted).mode & 0o777).toBe(0o600);
  await sanad.process.stop();

  const [data, cut] = [scratchFolder(), join(scratchFolder(), 'cut.age')];
  copyFileSync(encrypted, cut);
  truncateSync(cut, statSync(cut).size - 100);
  for (const [source, passphrase, complaint] of [
    [encrypted, {}, 'Set SANAD_BACKUP_PASSPHRASE'],
    [
      encrypted,
      { SANAD_BACKUP_PASSPHRASE: 'another passphrase' },
      'SANAD_BACKUP_PASSPHRASE does not open it',
    ],
    [cut, PASSPHRASE, 'could not be restored'],
  ])
    expect((await restoreInto(data, source, { ...sanad.env, ...passphrase })).stderr).toContain(complaint);

  expect(await restoreInto(data, encrypted, { ...sanad.env, ...PASSPHRASE })).toMatchObject({ code: 0 });
  expect(readdirSync(data).sort()).toEqual(['lost-time', 'postgres']);
  sanad.data = data;
  await sanad.start();
  await world.connection(store, { state: 'connected' });
});
