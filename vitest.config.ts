import { defineConfig } from 'vitest/config';

const STORAGE_TESTS = 'test/**/*.storage.test.ts';

// Vite would pick graphql's ES build, while Node gives Apollo the CommonJS one, and the two refuse each other's types.
const resolve = { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] };

export default defineConfig({
  test: {
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: [STORAGE_TESTS],
          setupFiles: ['test/support/scrub-environment.ts'],
          testTimeout: 60_000,
        },
      },
      {
        resolve,
        test: {
          name: 'storage',
          include: [STORAGE_TESTS],
          globalSetup: ['test/support/start-neo4j.ts'],
          setupFiles: ['test/support/scrub-environment.ts'],
          // The files share one database, so they take turns, after the unit tests.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
