import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.test-support.ts', 'test/support/**/*.ts'];
const SQL = /\b(SELECT|INSERT INTO|DELETE FROM|UPDATE \w+ SET|ORDER BY|WHERE|FOR UPDATE)\b/;

export default defineConfig(
  { ignores: ['**/dist', '.nx'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { '@nx': nx },
    rules: {
      'no-undef': 'off',
      eqeqeq: 'error',
      // Skipped silently when no project graph is cached, so `npm run lint` has Nx build one first.
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints: [
            { sourceTag: 'contracts', onlyDependOnLibsWithTags: [] },
            { sourceTag: 'lib', onlyDependOnLibsWithTags: ['lib', 'contracts'] },
            { sourceTag: 'service', onlyDependOnLibsWithTags: ['lib', 'contracts'] },
            // A simulator that shared our reading of Salla would share our mistakes.
            { sourceTag: 'simulator', onlyDependOnLibsWithTags: [] },
            // So would a judge that shared the services' code.
            { sourceTag: 'judge', onlyDependOnLibsWithTags: ['simulator'] },
            // What a partner builds, it builds on the contracts alone.
            { sourceTag: 'partner', onlyDependOnLibsWithTags: ['contracts'] },
            { sourceTag: 'tool', onlyDependOnLibsWithTags: ['lib', 'contracts'] },
            {
              sourceTag: 'app',
              onlyDependOnLibsWithTags: [
                'simulator',
                'judge',
                'partner',
                'tool',
                'service',
                'lib',
                'contracts',
              ],
            },
          ],
        },
      ],
    },
  },
  {
    files: ['**/*.{ts,tsx,mts}'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      // TypeORM's entities and Nest's options are classes that stand for plain data.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['services/**/*.ts', 'libs/**/*.ts'],
    ignores: [...TESTS, 'libs/local-servers/**', 'libs/testing/**', 'libs/service-testing/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Only the host reads the environment.' },
      ],
    },
  },
  {
    files: ['services/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          name: '@sanad/workers',
          importNames: ['WorkerLoop'],
          message: 'Use Jobs.start, so that one failing task holds up no other and the status shows the job.',
        },
      ],
    },
  },
  {
    files: ['services/**/*.ts'],
    ignores: [...TESTS, '**/*.store.ts', '**/migrations/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...['Literal[value=SQL]', 'TemplateElement[value.raw=SQL]'].map((selector) => ({
          selector: selector.replace('SQL', String(SQL)),
          message: 'SQL belongs in a .store.ts file or a migration.',
        })),
      ],
    },
  },
  { files: ['apps/console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['*.js', '.*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
);
