import { defineConfig } from 'vitest/config';

// Apart from the other tests, because it takes half an hour.
export default defineConfig({
  test: {
    include: ['test/faults/soak/*.soak.ts'],
    globalSetup: ['test/support/start-neo4j.ts'],
    setupFiles: ['test/support/scrub-environment.ts'],
    fileParallelism: false,
    testTimeout: 0,
    hookTimeout: 1_800_000,
  },
});
