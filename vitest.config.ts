import { defineConfig } from 'vitest/config';

const exclude = ['**/node_modules/**', '.next*/**', 'dist/**', '.rig/**', 'examples/**'];

/** A test's file name says what it needs. `npm test` starts those servers, and names any project that it must skip. */
export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { name: 'unit', include: ['**/*.test.ts'], exclude: [...exclude, '**/*.{corpus,store,rig,rabbitmq}.test.ts'] },
      { name: 'corpus', include: ['**/*.corpus.test.ts'], exclude },
      { name: 'sqlite', include: ['**/*.store.test.ts'], exclude },
      { name: 'postgres', include: ['**/*.store.test.ts'], exclude, env: { READERSHIP_TEST_STORE: 'postgres' } },
      // One file at a time, after the rest: they share a broker, and a registry that fails on concurrent writes.
      { name: 'rig', include: ['**/*.rig.test.ts'], exclude, maxWorkers: 1, sequence: { groupOrder: 1 } },
      { name: 'rabbitmq', include: ['**/*.rabbitmq.test.ts'], exclude },
    ].map((test) => ({ extends: true as const, test })),
  },
});
