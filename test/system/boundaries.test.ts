import { spawnSync } from 'node:child_process';

function lintErrors(file, code) {
  const { stdout } = spawnSync(
    'node_modules/.bin/eslint',
    ['--stdin', '--stdin-filename', file, '--format', 'json'],
    { input: code },
  );
  return JSON.parse(stdout.toString())[0].messages.map(({ ruleId }) => ruleId);
}

// The rule says nothing at all until Nx has cached its project graph.
beforeAll(() => spawnSync('node_modules/.bin/nx', ['show', 'projects']));

it.each([
  ['services/orders', '@sanad/money', []],
  ['services/orders', '@sanad/stores', ['@nx/enforce-module-boundaries']],
  ['services/orders', '../../stores/src/registry', ['@nx/enforce-module-boundaries']],
  ['apps/salla-simulator', '@sanad/salla', ['@nx/enforce-module-boundaries']],
  ['contracts', '@sanad/secrets', ['@nx/enforce-module-boundaries']],
])('lints %s importing %s as %j', (project, imported, errors) => {
  expect(lintErrors(`${project}/src/probe.test.ts`, `export * from '${imported}';\n`)).toEqual(errors);
});
