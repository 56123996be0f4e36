const { paths } = require('./tsconfig.base.json').compilerOptions;

const swc = {
  jsc: {
    target: 'es2022',
    keepClassNames: true,
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
  module: { type: 'commonjs' },
};

module.exports = {
  roots: ['apps', 'contracts', 'libs', 'services', 'test'],
  testMatch: ['**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/contracts/dist'],
  testPathIgnorePatterns: process.env.SANAD_TEST_LONG ? [] : ['\\.long\\.test\\.ts$'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: Object.fromEntries(
    Object.entries(paths).map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`]),
  ),
  globalSetup: './dist/libs/testing/src/start-servers.js',
  globalTeardown: './dist/libs/testing/src/stop-servers.js',
  // The whole-system tests mostly wait. At full size, each needs the machine and the broker to itself.
  maxWorkers: process.env.SANAD_TEST_LONG || process.env.SANAD_TEST_DEPLOYED ? 1 : 2,
  maxConcurrency: 20,
  testTimeout: process.env.SANAD_TEST_DEPLOYED ? 400_000 : 120_000,
};
