import { cleanEnv } from '@sanad/testing';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ADMIN_KEY, launch, run, scratchFolder, send } from './sanad';

export const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env: cleanEnv() });

/** Installs the package outside the checkout, runs its demo, and returns what the demo's store holds. */
export async function demoInstalledFrom(source) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  await npm(project, 'install', '--no-audit', '--prefer-offline', source);

  const [sanad, data, env] = [
    join(project, 'node_modules/.bin/sanad'),
    join(project, 'data'),
    { SANAD_ADMIN_KEY: ADMIN_KEY },
  ];
  const demo = launch(['up', '--demo', '--data', data, '--port', '0', '--ingress-port', '0'], env, sanad);
  const url = await demo.ready();
  const orders = await send(`${url}/v1/stores/1000001/orders?search=2001`, {
    headers: { authorization: `Bearer ${ADMIN_KEY}` },
  });
  const tail = await run(['events', 'tail', '--order', '2001', '--no-follow', '--data', data], env, sanad);
  const docs = await send(`${url}/docs/swagger-ui-bundle.js`, {});
  const page = await send(`${url}/`, {});
  const script = await send(url + /\/console\/assets\/[^"]+\.js/.exec(page.text)[0], {});
  return {
    statuses: orders.body.data.map(({ status }) => status),
    versions: tail.stdout
      .trim()
      .split('\n')
      .slice(0, 4)
      .map((line) => JSON.parse(line).data.aggregate_version),
    docs: docs.status,
    console: [script.headers.get('content-encoding'), script.text.includes('Needs attention')],
    exitCode: await demo.stop(),
  };
}

export const THE_DEMO = {
  statuses: ['returning'],
  versions: [1, 2, 3, 4],
  docs: 200,
  console: ['gzip', true],
  exitCode: 0,
};
