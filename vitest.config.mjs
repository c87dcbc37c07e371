import { defineConfig } from 'vitest/config';

/** These use `vi.mock`, which needs Vite's module runner and a process for each file. */
const MOCKED = ['test/cohort/once.test.ts', 'test/roles/training.test.ts'];

// By default a core is left idle, which on two cores is half of them.
const UNIT = { testTimeout: 120_000, maxWorkers: '100%' };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...UNIT,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', 'test/install/**', ...MOCKED],
          // Files share a process, so the sources are loaded and compiled once. A test must undo what it changes in them.
          isolate: false,
          // Vite's runner would call a getter for each use of an import, even in an inner loop.
          experimental: { viteModuleRunner: false, nodeLoader: false },
          setupFiles: ['test/support/set-up.mjs'],
          // Simulations make much short-lived garbage, and the other cores are running tests too.
          execArgv: [
            '--expose-gc',
            '--min-semi-space-size=64',
            '--max-semi-space-size=64',
            '--single-threaded-gc',
          ],
        },
      },
      { test: { ...UNIT, name: 'mocked', include: MOCKED } },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          fileParallelism: false,
          retry: 0,
          testTimeout: 240_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 40_000, interval: 200 } },
        },
      },
      {
        test: {
          name: 'install',
          include: ['test/install/**/*.test.ts'],
          // An install from git fetches every development dependency.
          testTimeout: 600_000,
        },
      },
    ],
  },
});
