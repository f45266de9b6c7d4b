import next from 'eslint-config-next';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.{test,fixture}.{ts,tsx}', 'test/**', 'e2e/**'];

export default defineConfig(
  globalIgnores(['dist', '.next*', '.rig', 'lib/generated', 'next-env.d.ts', 'test-results', 'playwright-report']),
  ...next.map((config) => (config.ignores ? {} : { ...config, files: ['{app,components,lib/client}/**/*.{ts,tsx}'] })),
  typescript.configs.strict,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { project: 'tsconfig.json' } },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
