import { mangledText } from '@sanad/testing/mangle';
import fc from 'fast-check';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startDemo } from '../support/browser';
import { ADMIN_KEY, scratchFolder, send } from '../support/sanad';

const exec = promisify(execFile);

/** Sanad would look up and post to a made-up address, and an erased store would leave nothing for the other routes. */
const LEFT_OUT = [
  'POST /v1/stores/{store}/webhooks',
  'PATCH /v1/stores/{store}/webhooks/{id}',
  'PUT /v1/stores/{store}/erasure',
];

let shop;
beforeAll(async () => (shop = await startDemo()), 240_000);

it('answers a mangled cursor of any list with a page or a refusal', async () => {
  const { paths } = (await send(`${shop.sanad.url}/openapi.json`, {})).body;
  const lists = Object.entries(paths)
    .filter(([, { get }]) => get?.parameters.some(({ name }) => name === 'cursor'))
    .map(([path]) => path.replace('{store}', shop.id).replace('orders/{id}', 'orders/2001'))
    .filter((path) => !path.includes('{'))
    .map((path) => `${path}?limit=1${/movements|holds/.test(path) ? '&item=9001' : ''}`);
  let paged = 0;
  for (const list of lists) {
    const { next_cursor } = (await shop.sanad.api(list)).body;
    if (!next_cursor) continue;
    paged++;
    const place = Buffer.from(next_cursor, 'base64url').toString();
    const extremes = ['9'.repeat(14), `-${'9'.repeat(14)}`].map((number) => place.replace(/\d+/, number));
    const property = fc.asyncProperty(mangledText([place, ...extremes]), async (mangled) => {
      const { status } = await shop.sanad.api(`${list}&cursor=${Buffer.from(mangled).toString('base64url')}`);
      expect([list, [200, 410, 422].includes(status) || status]).toEqual([list, true]);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  }
  expect(paged).toBeGreaterThan(10);
}, 600_000);

it('gives Schemathesis no 500, and never hangs', async () => {
  const folder = scratchFolder();
  await exec('python3', ['-m', 'venv', folder]);
  await exec(join(folder, 'bin/pip'), ['install', '--no-compile', '-q', 'schemathesis==4.32.5']);
  writeFileSync(
    join(folder, 'schemathesis.toml'),
    `[parameters]
     "path.store" = "${shop.id}"

     [[operations]]
     include-path-regex = "/orders/[{]"
     parameters = { "path.store" = "${shop.id}", "path.id" = "2002", "path.subject" = "2002" }`,
  );
  const flags =
    '--checks not_a_server_error --phases coverage,fuzzing --max-examples 15 --seed 1 --no-shrink';
  const { stdout, code = 0 } = await exec(
    join(folder, 'bin/st'),
    [
      ...['run', `${shop.sanad.url}/openapi.json`, '--header', `Authorization: Bearer ${ADMIN_KEY}`],
      ...LEFT_OUT.flatMap((route) => ['--exclude-name', route]),
      ...`${flags} --request-timeout 25 --suppress-health-check all --warnings off`.split(' '),
    ],
    { cwd: folder, maxBuffer: 2 ** 26 },
  ).catch((failure) => failure);
  console.info(stdout.slice(stdout.indexOf('SUMMARY')));
  const [, selected, all] = /Selected: (\d+)\/(\d+)/.exec(stdout);
  expect(all - selected).toBe(LEFT_OUT.length);
  expect(code === 0 || `${stdout}\n${shop.sanad.process.stderr.match(/.*"error".*/g)?.join('\n')}`).toBe(
    true,
  );
}, 1_800_000);
