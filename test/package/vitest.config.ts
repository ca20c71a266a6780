import { defineConfig } from 'vitest/config';

// Apart from the other tests, because it needs the npm registry and rebuilds dist/.
export default defineConfig({
  test: {
    include: ['test/package/*.check.ts'],
    setupFiles: ['test/support/scrub-environment.ts'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    bail: 1,
  },
});
