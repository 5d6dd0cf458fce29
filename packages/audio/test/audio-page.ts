import { afterAll, beforeAll, expect } from 'vitest';
import { openPage } from '@engine/test-kit/browser';

/** Opens the page once for a suite. `run(fn, arg)` calls `fn(api, arg)` inside it. */
export function useAudioPage({ entry = './page/index.ts', args = [] } = {}) {
  const harness = {
    tab: undefined,
    run: (fn, arg) => harness.tab.page.evaluate(`(${fn})(window.api, ${JSON.stringify(arg)})`),
  };
  beforeAll(async () => {
    harness.tab = await openPage(new URL(entry, import.meta.url), { args: ['--js-flags=--expose-gc', ...args] });
  });
  afterAll(async () => {
    await harness.tab.close();
    expect(harness.tab.errors.filter((error) => !error.includes('404'))).toEqual([]);
  });
  return harness;
}
