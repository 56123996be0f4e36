// deploy/Dockerfile's steps for Sanad's image, run as processes in folders, since the tests have no Docker engine.
import { cleanEnv } from '@sanad/testing';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Sanad, scratchFolder, send } from '../support/sanad';

const linesOf = (text) => text.split('\n').filter((line) => line && !line.startsWith('#'));
const shell = (script, cwd = '.') => promisify(execFile)('sh', ['-c', script], { cwd, env: cleanEnv() });

const IGNORE_RULES = linesOf(readFileSync('.dockerignore', 'utf8')).map((line) => {
  const pattern = line
    .replace(/^!/, '')
    .replace(/\*\*\/|\*|\./g, (part) => ({ '**/': '(.*/)?', '*': '[^/]*', '.': '\\.' })[part]);
  return { admits: line.startsWith('!'), path: new RegExp(`^${pattern}(/|$)`) };
});

/** The last rule that matches the file, or a folder above it, decides. */
const isAdmitted = (file) => IGNORE_RULES.findLast(({ path }) => path.test(file))?.admits ?? true;

function stepsOf(stage) {
  const stages = readFileSync('deploy/Dockerfile', 'utf8').split(/^FROM /m);
  return linesOf(stages.find((text) => text.split('\n')[0].endsWith(` AS ${stage}`))).slice(1);
}

async function copyContext(folder) {
  const { stdout } = await shell('git ls-files --cached --others --exclude-standard');
  for (const file of linesOf(stdout).filter((name) => isAdmitted(name) && existsSync(name)))
    cpSync(file, join(folder, file));
  // The long run installs the packages, as Docker does. The usual one links the checkout's, which are of the same lock file.
  if (!process.env.SANAD_TEST_LONG)
    await shell(
      `cp -al node_modules '${folder}' || { rm -rf '${folder}/node_modules' && cp -a node_modules '${folder}'; }
       rm -f '${folder}/node_modules/.package-lock.json'`,
    );
}

/** Gives the folder that stands for the stage's root. A step that it does not know fails the test. */
async function build(stage, roots = {}) {
  const root = scratchFolder();
  mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
  let workdir = root;
  for (const step of stepsOf(stage)) {
    const [instruction, ...words] = step.split(' ');
    if (instruction === 'WORKDIR') mkdirSync((workdir = join(root, words[0])), { recursive: true });
    else if (instruction === 'RUN')
      await shell(words.map((word) => (word.startsWith('/') ? root + word : word)).join(' '), workdir);
    else if (step === 'COPY . .') await copyContext(workdir);
    else if (step.startsWith('COPY --from=')) {
      const [from, to] = [join(roots[words[0].split('=')[1]], words[1]), join(root, words[2])];
      mkdirSync(to.endsWith('/') ? to : dirname(to), { recursive: true });
      await shell(`cp -al '${from}' '${to}'`);
    } else expect(['USER node', 'ENTRYPOINT ["sanad"]']).toContain(step);
  }
  return root;
}

it('admits no secret, data or installed package', () => {
  expect(
    ['.env', '.git/config', 'node_modules/pg/index.js', 'contracts/node_modules/a', 'sanad.tar'].filter(
      isAdmitted,
    ),
  ).toEqual([]);
});

it('builds from the files that .dockerignore admits, and the image takes an order and serves the console', async () => {
  const image = await build('sanad', { build: await build('build') });
  expect(['typescript', 'jest'].filter((name) => existsSync(join(image, 'app/node_modules', name)))).toEqual(
    [],
  );
  const sanad = new Sanad();
  sanad.main = join(image, 'usr/local/bin/sanad');
  await sanad.start();
  await sanad.postOrder({ storeId: '7', id: '70' });
  await sanad.order('7', '70');
  expect((await send(`${sanad.url}/`, {})).text).toMatch(/\/console\/assets\/[^"]+\.js/);

  // These are loaded only when a compressed batch arrives.
  await shell(
    `node -e 'for (const name of ["snappy", "lz4-napi", "@bokuweb/zstd-wasm"]) require(name)'`,
    join(image, 'app'),
  );
}, 900_000);
