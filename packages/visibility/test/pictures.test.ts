import { hasChromium, type TestPage } from '@engine/test-kit/browser';
import { hasCorpus } from '@engine/test-kit/corpus';
import { SCENES } from '@engine/test-kit/scenes';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Run } from './pages/babylon-page';
import { openPictures } from './pages/open';
import type { Tally } from './pages/rooms';

describe.runIf(hasChromium())('the picture is the same with culling as without, while the scene changes', () => {
  let page: TestPage;
  beforeAll(async () => void (page = await openPictures()), 120_000);
  afterAll(() => page.close());

  async function expectSame(name: string, run: Run, mostShare = 0.6): Promise<void> {
    const tally = await page.call<Tally>(name, run);
    expect([tally.faults, tally.warnings, page.errors]).toEqual([[], [], []]);
    expect(tally.colours).toBeGreaterThan(15);
    expect(tally.culledTriangles / tally.allTriangles).toBeLessThan(mostShare);
  }

  test.each([
    [['shadows', 'highlight'], 0.9],
    [['two cameras', 'right-handed', 'intermediate'], 0.4],
    [['orthographic', 'reversed'], 0.4],
    [['aggressive'], 0.4],
    [['frame graph'], 0.4],
  ])('in Babylon, with %j', (setUp, share) => expectSame('compareBabylon', { views: 24, setUp }, share));

  test('in three.js, with shadows and a mirror', () =>
    expectSame('compareThree', { views: 24, setUp: ['shadows', 'mirror'] }, 0.9));

  test.runIf(hasCorpus('kit/pine.glb')).each(['compareBabylon', 'compareThree'])('%s, on the kit', (name) =>
    expectSame(name, { views: 8, kit: true }),
  );

  test('for each scene of the table, which gets a warning only where a shader moves it', async () => {
    const { faults, warnings, culledTriangles, allTriangles } = await page.call<Tally>('compareTable');
    expect([faults, page.errors]).toEqual([[], []]);
    expect(warnings).toEqual(Object.keys(SCENES).filter((name) => SCENES[name].differs === 'shader'));
    expect(culledTriangles).toBeLessThan(allTriangles);
  });

  test('a wall that waits for its texture hides nothing', async () => {
    expect(await page.call('hideBehindLoadingWall')).toEqual([false, true, false]);
  });
});
