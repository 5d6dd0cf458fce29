import { describe, expect, test } from 'vitest';
import { hasChromium } from '@engine/test-kit/browser';
import { useAudioPage } from './audio-page';

describe.runIf(hasChromium())('with Babylon', () => {
  const { run } = useAudioPage({ entry: './page/babylon.ts' });
  const worlds = [false, true].flatMap((rightHanded) => [false, true].map((mirrored) => ({ rightHanded, mirrored })));

  test.each(worlds)('a node is heard on the side where it is drawn: %j', async (world) => {
    const { onScreen, byEar, facing } = await run((api, world) => api.crossTheView(world), world);
    expect(onScreen[0]).toBe(-onScreen[1]);
    expect(byEar).toEqual(onScreen);
    expect(facing[0]).toBe(facing[1]);
  });
});
