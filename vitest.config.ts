import { defineConfig } from 'vitest/config';

const exclude = ['**/node_modules/**', '.next*/**', 'dist/**', '.rig/**', 'examples/**'];

/** A test's file name says what it needs. `npm test` starts those servers, and names any project that it must skip. */
export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { name: 'unit', include: ['**/*.test.ts'], exclude: [...exclude, '**/*.{corpus,store,rig,rabbitmq}.test.ts'] },
      { name: 'corpus', include: ['**/*.corpus.test.ts'], exclude },
      { name: 'sqlite', include: ['**/*.store.test.ts'], exclude },
      { name: 'postgres', include: ['**/*.store.test.ts'], exclude, env: { READERSHIP_TEST_STORE: 'postgres' } },
      { name: 'rig', include: ['**/*.rig.test.ts'], exclude },
      { name: 'rabbitmq', include: ['**/*.rabbitmq.test.ts'], exclude },
    ].map((test) => ({ extends: true as const, test })),
  },
});
