import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows, shadowMaps } from '@engine/render-babylon';
import { hasChromium, openPage, type TestPage } from '@engine/test-kit/browser';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { mazeMesh } from '@engine/test-kit/maze';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Behaviours } from './behaviours';
import { CASES } from './cases';
import type { CaseResult } from './check';
import { loadModel } from './corpus';
import type { Score } from './oracle';
import type { Api, PlainMesh } from './stage';

/** The picture must hold real shadows, and be right to 3 parts in 255 wherever the rays are sure. */
function expectExact({ compared, shadowed, exact }: Score): void {
  expect(compared).toBeGreaterThan(5000);
  expect(shadowed).toBeGreaterThan(500);
  expect(exact).toBeGreaterThanOrEqual(0.999);
}

/** A fade goes one way, and takes many frames over it. */
function expectFade(means: number[], sign: number): void {
  const steps = means.slice(1).map((mean, frame) => (mean - means[frame]) * sign);
  const total = steps.reduce((sum, step) => sum + step);
  expect(total).toBeGreaterThan(3);
  expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...steps)).toBeLessThan(total / 8);
}

test('what cannot be served is refused with a cause', () => {
  expect(() => enableShadows(new Scene(new NullEngine()))).toThrow(/need WebGL2 or WebGPU/);
  expect(() => enableShadows(undefined as never)).toThrow(/Give a live Babylon Scene/);
  expect(() => shadowMaps({ size: 0.5 })).toThrow(/whole number/);
});

describe.runIf(hasChromium())('in Chromium', () => {
  let tab: TestPage;
  const faults: string[] = [];
  beforeAll(async () => {
    tab = await openPage(new URL('./page.ts', import.meta.url), { webgpu: true });
    // Both APIs report invalid calls as warnings.
    tab.page.on(
      'console',
      (message) => /GL_INVALID|INVALID_|ValidationError/.test(message.text()) && faults.push(message.text()),
    );
  });
  afterEach(() => expect([...tab.errors.splice(0), ...faults.splice(0)]).toEqual([]));
  afterAll(() => tab?.close());

  describe.each<Api>(['webgl2', 'webgpu'])('%s', (api) => {
    const observe = <Name extends keyof Behaviours>(name: Name, options?: object) =>
      tab.call<Awaited<ReturnType<Behaviours[Name]>>>('runBehaviour', api, name, options);

    test.each(Object.keys(CASES))('%s: agrees with rays, and dispose gives the picture back', async (name) => {
      const result = await tab.call<CaseResult>('runCase', api, name);
      expectExact(result);
      expect(result.changedAfterDispose).toBe(0);
    });

    test.each(['closed casters', 'stand-ins'])('%s: multisampling leaves no fringe', async (name) => {
      expectExact(await tab.call('runCase', api, name, true));
    });

    test('of 256 lights, the 32 that matter most shine and cast', async () => {
      const result = await observe('manyLights');
      expectExact(result);
      expect(result).toMatchObject({ lights: 32, shadowedLights: 32 });
    });

    test("a game's own material plugin keeps working", async () => expectExact(await observe('ownPlugin')));
    test('a resize', async () => expectExact(await observe('resize')));

    test('particles', async () => {
      const result = await observe('particles');
      expectExact(result);
      expect(result.particles).toBe(20);
    });

    test('each half of a split screen has its own shadows', async () => {
      const { shadowed, wrong } = await observe('splitScreen');
      expect(shadowed).toBeGreaterThan(2000);
      expect(wrong).toBe(0);
    });

    test('other render targets stay lit', async () => {
      const { brightness, wrong } = await observe('renderTarget');
      expect(brightness).toBeGreaterThan(100);
      expect(wrong).toBe(0);
    });

    test('a light can take shadow maps, then a method of its own, then volumes again', async () => {
      const { maps, own, volumes } = await observe('methods');
      expect(maps.shadowed).toBeGreaterThan(volumes.shadowed + 1000);
      expect(maps.agreement).toBeGreaterThan(0.995);
      expect(own).toEqual({ casters: ['floor', 'sheet', 'box'], disposed: 1 });
      expectExact(volumes);
    });

    test('soft edges blend across the edge, and do not move it', async () => {
      const { sharp, soft, drift, agreement } = await observe('softEdges');
      expect(sharp).toBe(0);
      expect(soft).toBeGreaterThan(1000);
      expect(drift).toBeLessThan(0.5);
      expect(agreement).toBeGreaterThan(0.999);
    });

    test('debug views cover the outlines, the visible volumes and all volumes, and leave no trace', async () => {
      const changed = await observe('debugViews');
      expect(changed.silhouettes).toBeGreaterThan(1000);
      expect(changed.volumes).toBeGreaterThan(changed.silhouettes * 3);
      expect(changed.overdraw).toBeGreaterThan(changed.volumes);
      expect(changed.null).toBe(0);
    });

    test('a lost context', async () => expectExact(await observe('lostContext')));

    if (api === 'webgpu') return;

    test('a light fades out before another takes its place', async () => {
      const { red, green } = await observe('fades', { maxLights: 1 });
      expectFade(red, -1);
      expectFade(green, 1);
    });

    test('shadows fade from one light to another, while both shine', async () => {
      const { red, green, shadowedLights } = await observe('fades', { maxShadowedLights: 1 });
      expect(shadowedLights).toBe(1);
      expectFade(red, 1);
      expectFade(green, -1);
    });

    test('meshes, materials and lights come and go', async () => expectExact(await observe('latecomers')));
    test('unsound meshes cost only their own shadows', async () => expectExact(await observe('unsoundMeshes')));

    test('dispose also gives back meshes that are out of the scene, and every stand-in', async () => {
      expect(await observe('absentees')).toEqual({ standInShows: true, wrong: 0 });
    });

    test('a mesh whose drawn range keeps changing does not fill the GPU', async () => {
      const texels = await observe('shrinkingMesh');
      expect(texels[0]).toBeGreaterThan(0);
      expect(texels[59]).toBeLessThanOrEqual(texels[29]);
    });

    test("a culler's answers are heeded", async () => {
      const result = await observe('culling');
      expectExact(result);
      expect(result.lights).toBe(2);
    });

    test('bad calls are refused', async () => {
      const bad = (count: number): string[] => Array(count).fill('BAD_OPTION');
      expect(await observe('refusals')).toEqual(['ALREADY_ENABLED', ...bad(8), 'DISPOSED', ...bad(2), 'accepted']);
      expect(await tab.call('tryWebGl1')).toMatch(/^UNSUPPORTED_ENGINE: .*WebGL1/);
    });
  });

  const check = async ({ positions, indices }: PlainMesh, kind: string): Promise<void> =>
    expectExact(await tab.call('checkMesh', { positions, indices }, { width: 160, height: 90, kind, views: 3 }));
  test("the game's maze", () => check(mazeMesh(), 'level'));

  describe.runIf(hasCorpus())('corpus', () => {
    test.each(['dungeon', 'oa_dm2'] as const)('%s', async (name) => check(await loadLevel(name), 'level'));
    test.each(['vega/plant1', 'vega/console'])('%s', (name) => check(loadModel(name), 'model'));
  });
});
