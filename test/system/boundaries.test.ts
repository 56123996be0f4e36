import { execFileSync, spawnSync } from 'node:child_process';

const CASES = [
  ['services/orders', '@sanad/money', []],
  ['services/orders', '@sanad/stores', ['@nx/enforce-module-boundaries']],
  ['services/orders', '../../stores/src/registry', ['@nx/enforce-module-boundaries']],
  ['apps/salla-simulator', '@sanad/salla', ['@nx/enforce-module-boundaries']],
  ['contracts', '@sanad/secrets', ['@nx/enforce-module-boundaries']],
];

/** One process for all the cases, since loading ESLint takes far longer than linting a line. */
const LINT_EACH = `
  import { ESLint } from 'eslint';
  const eslint = new ESLint();
  const broken = {};
  for (const [project, imported] of JSON.parse(process.argv[1])) {
    const filePath = project + '/src/probe.test.ts';
    const [{ messages }] = await eslint.lintText("export * from '" + imported + "';", { filePath });
    broken[[project, imported]] = messages.map(({ ruleId }) => ruleId);
  }
  console.log(JSON.stringify(broken));`;

let broken;
beforeAll(() => {
  // The rule says nothing at all until Nx has cached its project graph.
  spawnSync('node_modules/.bin/nx', ['show', 'projects']);
  const args = ['--input-type=module', '--eval', LINT_EACH, JSON.stringify(CASES)];
  broken = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
});

it.each(CASES)('lints %s importing %s as %j', (project, imported, errors) => {
  expect(broken[`${project},${imported}`]).toEqual(errors);
});
