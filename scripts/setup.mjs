// Installs and builds whatever is out of date. Runs before any dependency exists, and prints to stderr only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

/** @param {string} command @param {string[]} args */
function run(command, ...args) {
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} stamp @param {string[]} inputs @param {() => void} make */
function whenChanged(stamp, inputs, make) {
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  make();
  writeFileSync(stamp, digest);
}

whenChanged('node_modules/.installed-from', ['package-lock.json'], () => {
  // As the `prepare` step, npm has just installed, unless it was told to leave the compiler out.
  const installing = ['install', 'ci'].includes(process.env.npm_command ?? '');
  if (installing && existsSync('node_modules/.bin/tsc')) return;
  console.error('Installing dependencies…');
  run('npm', 'ci', '--ignore-scripts', '--include=dev', '--global=false', '--dry-run=false');
});

const sources = ['apps', 'contracts', 'libs', 'services', 'test/bench', 'test/judge', 'test/torture']
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((file) => join(root, file)))
  .filter((file) => /(?<!\.test)\.(m?ts|tsx|css|html|svg|avsc|json)$/.test(file))
  .filter((file) => !file.startsWith(join('contracts', 'dist')))
  .sort();

/** @param {string[]} compilerFlags */
function compile(...compilerFlags) {
  console.error('Building…');
  rmSync('dist', { recursive: true, force: true });
  run('node_modules/.bin/tsc', ...compilerFlags);
  run('node_modules/.bin/tsc-alias');
  cpSync('contracts/schemas', 'dist/contracts/schemas', { recursive: true });
  cpSync('contracts/openapi.json', 'dist/contracts/openapi.json');
}

// `npm run generate` needs a build before the types that it generates are up to date.
if (process.argv.includes('--unchecked')) compile('--noCheck');
else
  whenChanged(
    'dist/.built-from',
    [...sources, 'package.json', 'package-lock.json', 'tsconfig.base.json'],
    () => {
      compile();
      run('node_modules/.bin/vite', 'build', 'apps/console', '--logLevel', 'warn');
      chmodSync('dist/apps/cli/src/main.js', 0o755);
    },
  );
