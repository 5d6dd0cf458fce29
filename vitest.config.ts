import { defineConfig } from 'vitest/config';
import { SkipReporter } from './packages/test-kit/src/skip-reporter.ts';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    // Tests import the built packages, and Node loads those itself: what is tested is what is published.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Only a guard against hangs. Software rendering is slow, and speed is for the benchmarks to judge.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    setupFiles: ['packages/test-kit/src/setup.ts'],
    reporters: ['default', new SkipReporter()],
    onConsoleLog: (text) => !/^BJS - .*Babylon\.js v/.test(text), // Each engine announces itself.
  },
});
