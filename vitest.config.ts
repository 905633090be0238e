import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { BUNDLE_FOLDER: JSON.stringify(join(import.meta.dirname, 'dist', 'main')) },
  test: {
    include: ['{main,shared,renderer,scripts}/**/*.test.ts'],
    setupFiles: ['scripts/testing/private-home.ts'],
    maxWorkers: 2,
    silent: 'passed-only',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    reporters: ['default', ['json', { outputFile: 'test-results/unit.json' }]],
  },
});
