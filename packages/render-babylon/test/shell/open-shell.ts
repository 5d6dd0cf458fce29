import { openPage, type TestPage } from '@engine/test-kit/browser';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type * as pageModule from './page';

declare global {
  /** The exports of page.ts, inside `page.evaluate`. */
  const api: typeof pageModule;
}

/** Opens page.ts for the tests of the enclosing `describe`, and fails any of them that logs an error. */
export function useShellPage(options?: Parameters<typeof openPage>[1]): TestPage {
  const opened = {} as TestPage;
  beforeAll(async () => void Object.assign(opened, await openPage(new URL('./page.ts', import.meta.url), options)));
  afterEach(() => expect(opened.errors.splice(0)).toEqual([]));
  afterAll(() => opened.close?.());
  return opened;
}

/** Matches a number to within a margin. */
export const near = (value, within = 0.05) => ({
  asymmetricMatch: (actual) => Math.abs(actual - value) <= within,
  toAsymmetricMatcher: () => `${value} ± ${within}`,
  $$typeof: Symbol.for('jest.asymmetricMatcher'),
});
