import { hasChromium, openPage } from '@engine/test-kit/browser';
import { SCENES } from '@engine/test-kit/scenes';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const BLANK = ['a level of detail that is nothing', 'a mesh faded to nothing', 'a hidden mesh'];
const HOLED = ['an alpha test', 'a PBR alpha test', 'a wireframe', 'a shader that discards'];

describe.runIf(hasChromium())('the reader agrees with the pixels that Babylon draws', () => {
  let tab;
  beforeAll(async () => void (tab = await openPage(new URL('./page.ts', import.meta.url))));
  afterAll(() => tab?.close());

  test.each(Object.keys(SCENES))('%s', async (name) => {
    const { differs } = SCENES[name];
    for (const rightHanded of [false, true]) {
      const { wrong, agreed, unsureAndSolid, unsureAndEmpty, isUnknown } = await tab.call('compare', name, rightHanded);
      expect(isUnknown).toBe(differs === 'shader' || differs === 'gpu');
      // Where the reader says that it cannot know, the picture does differ, which shows that this comparison can fail.
      if (isUnknown) expect(wrong).toBeGreaterThan(10);
      else expect(wrong).toBe(0);
      if (HOLED.includes(name)) expect(Math.min(unsureAndSolid, unsureAndEmpty)).toBeGreaterThan(20);
      else if (BLANK.includes(name)) expect(agreed).toBe(0);
      else if (!isUnknown) expect(agreed).toBeGreaterThan(40);
      if (!HOLED.includes(name) && !isUnknown) expect(unsureAndSolid + unsureAndEmpty).toBe(0);
    }
    expect(tab.errors).toEqual([]);
  });
});
