// What is meant for trying Sanad out must not reach real data by accident, and real data must not leak from the CLI.
import { sampleWebhook } from '@sanad/salla';
import { anOrder, eventually } from '@sanad/testing';
import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Channel } from '../support/placement';
import { launch, MAIN, run, Sanad, scratchFolder } from '../support/sanad';

const sanad = new Sanad();
beforeAll(() => sanad.start());

/** The exit code and the complaint of a command that would otherwise run until it is stopped. */
async function outcomeOf(...args) {
  const process = launch(args, sanad.env);
  let code;
  void process.exited.then((exitCode) => (code = exitCode));
  await eventually(() => expect(code !== undefined || process.stdout.includes('ready')).toBe(true));
  const outcome = { code, stderr: process.stderr };
  await process.stop();
  return outcome;
}

it('fakes no warehouse, provider or Salla for a store until it is declared a test store', async () => {
  const shop = await Channel.with(sanad);
  const payload = join(scratchFolder(), 'order.json');
  writeFileSync(payload, sampleWebhook('order.updated', anOrder({ storeId: shop.id, id: '77' })));
  const where = ['--data', sanad.data, '--store', shop.id];
  const outcomes = await Promise.all([
    outcomeOf('warehouse', '--location', 'main', ...where),
    outcomeOf('provider', ...where),
    outcomeOf('provider', '--kafka', sanad.env.KAFKA_BROKERS, ...where),
    outcomeOf('simulator', '--port', '0', '--orders', '0', '--store', shop.id, '--install', sanad.ingressUrl),
  ]);
  const refused = { code: 1, stderr: expect.stringContaining(`sanad stores set ${shop.id} --test-store`) };
  expect(outcomes).toEqual(outcomes.map(() => refused));
  expect(await sanad.sql('ingress', 'SELECT FROM deliveries WHERE store_id = $1', [shop.id])).toEqual([]);

  // A saved payload is the store's own, and no simulation.
  expect(await sanad.cli('webhooks', 'send', payload)).toMatchObject({ code: 0 });
  await sanad.order(shop.id, '77');

  expect((await sanad.cli('stores', 'set', shop.id, '--test-store')).stdout).toContain('It is a test store.');
  expect((await outcomeOf('provider', ...where)).stderr).toBe('');
});

it('acts on the demo only with --demo where real data exists, and says when it does', async () => {
  const shop = await Channel.with(sanad);
  const root = scratchFolder();
  const { DataFolder } = await import(join(MAIN, '../data-folder.js'));
  // A whole demo takes long to start. Its folder is what the commands go by.
  const demo = await new DataFolder(root, true).occupy();
  demo.announce(sanad.running);
  const pause = (...flags) =>
    run(['stores', 'set', shop.id, '--pause-writes', '--data', root, ...flags], sanad.env);
  const onDemo = { code: 0, stderr: expect.stringContaining('This is the demo') };
  try {
    expect(await run(['stores', 'list', '--data', root], sanad.env)).toMatchObject(onDemo);

    mkdirSync(join(root, 'postgres'));
    expect(await pause()).toMatchObject({ code: 1, stderr: expect.stringContaining('add --demo') });
    expect(await shop.get('')).toMatchObject({ writes_paused: false });
    expect(await pause('--demo')).toMatchObject(onDemo);
    expect(await shop.get('')).toMatchObject({ writes_paused: true });
  } finally {
    demo.leave();
  }
  // This Sanad has its keys and its databases elsewhere, and is real all the same.
  expect(new DataFolder(sanad.data, false).holdsRealData).toBe(true);
  expect(await sanad.cli('status', '--demo')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The demo is not running'),
  });
});

it("writes the month's export for its owner only, also over a file that others could read", async () => {
  const [shop, folder] = [await Channel.with(sanad), scratchFolder()];
  const file = join(folder, 'books.csv');
  writeFileSync(file, 'last month');
  chmodSync(file, 0o644);
  await shop.cli('orders', 'export', file, '--month', '2026-01');
  const modes = readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual(Array(6).fill(0o600));
});
