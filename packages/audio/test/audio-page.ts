import { afterAll, beforeAll, expect } from 'vitest';

/** Opens the page once for a whole file. `run(fn, arg)` calls `fn(api, arg)` inside it. */
export function useAudioPage(open, isChromium) {
  const harness = {
    isChromium,
    tab: undefined,
    run: (fn, arg) => harness.tab.page.evaluate(`(${fn})(window.api, ${JSON.stringify(arg)})`),
  };
  beforeAll(async () => {
    harness.tab = await open(new URL('./page/index.ts', import.meta.url));
  });
  afterAll(async () => {
    await harness.tab.close();
    expect(harness.tab.errors.filter((error) => !error.includes('404'))).toEqual([]);
  });
  return harness;
}
