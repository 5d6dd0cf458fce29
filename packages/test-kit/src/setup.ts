// Runs before each test file.
import { beforeEach } from 'vitest';
import { setRunningTest } from './skipped';

beforeEach((context) => {
  setRunningTest(() => context.skip());
  return () => setRunningTest(undefined);
});
