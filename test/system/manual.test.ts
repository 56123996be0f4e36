import { cleanEnv, eventually } from '@sanad/testing';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { shellBlocksOf } from '../support/manual';
import { testPort } from '../support/ports';
import { scratchFolder, send } from '../support/sanad';

const PAGES = [
  'README.md',
  'README.ar.md',
  'contracts/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const read = (page) => readFileSync(page, 'utf8');

const running = [];
afterEach(() => Promise.all(running.splice(0).map((stop) => stop())), 60_000);

/** Runs a script whose last command is a server, on ports of the test's. */
async function serve(script, env) {
  const ports = `--port ${await testPort()} --ingress-port ${await testPort()}`;
  const command = `${script.replace(/ +#.*/g, '').trim()} ${script.includes(' -- ') ? '' : '--'} ${ports}`;
  const shell = spawn('bash', ['-ec', command], { env, detached: true });
  const closed = once(shell, 'close');
  // As Ctrl-C does.
  running.push(() => (shell.exitCode === null && process.kill(-shell.pid, 'SIGINT'), closed));
  let printed = '';
  for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (printed += text));
  await eventually(() => expect(printed).toMatch(/^ready /m), 100_000);
  return /^ready (\S+)/m.exec(printed)[1];
}

const newUser = () => cleanEnv({ XDG_DATA_HOME: scratchFolder() });

it('runs every command of the quick start, and prints what it shows', async () => {
  const env = newUser();
  const [start, helpers, ...steps] = shellBlocksOf('docs/quick-start.md');
  expect(shellBlocksOf('README.md')[0].script).toContain(start.script.trim());
  const url = await serve(start.script, env);
  expect(steps.length).toBeGreaterThan(4);
  for (const { script, shown } of steps) {
    const whole = (helpers.script + script).replaceAll('http://127.0.0.1:4700', url);
    const { stdout } = await promisify(execFile)('bash', ['-o', 'pipefail', '-ec', whole], { env });
    for (const part of shown.split(/\n|…/))
      expect(stdout.replace(/ +/g, ' ')).toContain(part.replace(/ +/g, ' ').trim());
  }
}, 300_000);

it('starts as the README says for a real store, with no sample data', async () => {
  const { script } = shellBlocksOf('README.md').find((block) => block.script.includes('--public-url'));
  const env = newUser();
  const url = await serve(script.replaceAll('…', 'made-up'), env);
  const key = read(join(env.XDG_DATA_HOME, 'sanad/admin.key')).trim();
  expect((await send(`${url}/v1/stores`, { headers: { authorization: `Bearer ${key}` } })).body.data).toEqual(
    [],
  );
});

it('has no link to a page, file or heading that is not there', () => {
  const headingsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([link, file, heading]) => ({
      page,
      link,
      heading,
      target: file ? join(dirname(page), file) : page,
    })),
  );
  expect(links.length).toBeGreaterThan(300);
  expect(
    links.filter(
      ({ target, heading }) => !existsSync(target) || (heading && !headingsOf(target).includes(heading)),
    ),
  ).toEqual([]);
  expect(
    PAGES.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`)),
  ).toEqual([]);
});
