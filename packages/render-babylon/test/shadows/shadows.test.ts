import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows, shadowMaps } from '@engine/render-babylon';
import { hasChromium, openPage, type TestPage } from '@engine/test-kit/browser';
import { corpusPath, hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { mazeMesh } from '@engine/test-kit/maze';
import { SCENES } from '@engine/test-kit/scenes';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Behaviours } from './behaviours';
import { CASES } from './cases';
import type { CaseResult } from './check';
import { loadModel } from './corpus';
import type { Score } from './oracle';
import type { Api, PlainMesh } from './page-tools';

/** The picture must hold real shadows, and be right to 3 parts in 255 wherever the rays are sure. */
function expectExact({ compared, shadowed, exact }: Score): void {
  expect(compared).toBeGreaterThan(5000);
  expect(shadowed).toBeGreaterThan(500);
  expect(exact).toBeGreaterThanOrEqual(0.999);
}

/** Maps have texels, so a few more pixels are a little off. Each must still be nearer the right value than the wrong. */
function expectRight({ compared, shadowed, agreement, exact }: Score, least = 0.999): void {
  expect(compared).toBeGreaterThan(5000);
  expect(shadowed).toBeGreaterThan(500);
  expect(agreement).toBeGreaterThanOrEqual(least);
  expect(exact).toBeGreaterThanOrEqual(1 - 5 * (1 - least));
}

/** Where light skims a ridge, a fraction of a texel in height moves a shadow's edge a long way. */
const SKIMMED = /hills/;
/** WebGPU runs those in which it differs from WebGL: shader text, buffers, targets and conventions. */
const ON_WEBGPU = /no range|^skinned$|morphed|strip|leaves|stand-ins|PBR$|node|on glass|pre-pass|reverse|eye inside/;
/** These differ only in what the maps do. */
const NO_VOLUMES = /PBR|node|fog|disposed|parented|level with|sways|container|strip|from beyond/;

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

    const cases = Object.keys(CASES).filter((name) => api === 'webgl2' || ON_WEBGPU.test(name));
    test.each(cases)('%s: agrees with rays, and dispose gives the picture back', async (name) => {
      const methods = NO_VOLUMES.test(name) ? ['auto'] : ['auto', 'volumes'];
      const [maps, volumes] = await tab.call<CaseResult[]>('runCase', api, name, methods);
      expectRight(maps, SKIMMED.test(name) ? 0.998 : 0.999);
      expect(maps).toMatchObject({ volumeLights: 0, changedAfterDispose: 0 });
      if (!volumes) return;
      if (SKIMMED.test(name)) expectRight(volumes, 0.9985);
      else expectExact(volumes);
      expect(volumes.volumeLights).toBeGreaterThan(1);
      expect(volumes.changedAfterDispose).toBe(0);
    });

    test('multisampling leaves no fringe', async () => {
      const [maps, volumes] = await tab.call<CaseResult[]>('runCase', api, 'closed casters', ['auto', 'volumes'], true);
      expectRight(maps);
      expectExact(volumes);
    });

    test('of 256 lights, the 32 that matter most shine and cast', async () => {
      const result = await observe('manyLights');
      expectRight(result);
      expect(result).toMatchObject({ lights: 32, shadowedLights: 32 });
    });

    test("a game's own material plugin keeps working", async () => expectRight(await observe('ownPlugin')));
    test('a resize', async () => expectRight(await observe('resize')));

    test('particles', async () => {
      const result = await observe('particles');
      expectRight(result);
      expect(result.particles).toBe(20);
    });

    test('each half of a split screen has its own shadows', async () => {
      const { shadowed, wrong } = await observe('splitScreen');
      expect(shadowed).toBeGreaterThan(2000);
      expect(wrong).toBe(0);
    });

    test('a render target sees shadows that its main camera does not, from its first frame', async () => {
      expectRight(await observe('renderTarget'));
    });

    test('a frame graph', async () => expectRight(await observe('frameGraph')));

    test('clustered lights cast, and those past the limit shine on', async () => {
      const result = await observe('clustered');
      expectRight(result);
      expect(result).toMatchObject({ lights: 2, members: 3, changed: 0 });
    });

    test("six lights with Babylon's maps all shine", async () => {
      const { agreement, shadowed, limit } = await observe('sixLightsOnBabylonMaps');
      expect(shadowed).toBeGreaterThan(1000);
      expect(agreement).toBeGreaterThan(0.98);
      expect(limit).toBe(4);
    });

    test('a light with a radius gives the penumbra of a disc, sharp at the contact', async () => {
      for (const { widths, expected, middle } of await observe('penumbra')) {
        expect(widths[0]).toBeLessThan(0.3 * widths[2]);
        for (const i of [1, 2]) expect(Math.abs(widths[i] / expected[i] - 1)).toBeLessThan(0.25);
        expect(middle).toBeCloseTo(0.5, 1);
      }
    });

    test('with an edited shader the scene stays lit, and an error names the version', async () => {
      const edit = ['aggShadow=aggShadow/numLights;', 'aggShadow*=1./numLights;'];
      expect(await tab.call('runEditedShader', api, edit)).toEqual({
        changedFromBabylon: 0,
        errors: [expect.stringContaining(`Babylon.js ${NullEngine.Version}`)],
      });
    });

    test('debug views cover the outlines, the visible volumes and all volumes, and leave no trace', async () => {
      const changed = await observe('debugViews');
      expect(changed.silhouettes).toBeGreaterThan(1000);
      expect(changed.volumes).toBeGreaterThan(changed.silhouettes * 3);
      expect(changed.overdraw).toBeGreaterThan(changed.volumes);
      expect(changed.null).toBe(0);
    });

    test('a ground far larger than a light reaches has no acne', async () => {
      expect(await observe('vastGround')).toEqual([0, 0, 0, 0]);
    });

    test('a lost context', async () => expectRight(await observe('lostContext')));

    test('a shader that only the loop cannot compile in is given back to Babylon', async () => {
      const clash = api === 'webgpu' ? 'const shadowSlot = 0;' : 'float shadowSlot;';
      const edit = ['#define CUSTOM_FRAGMENT_DEFINITIONS', `${clash}\n#define CUSTOM_FRAGMENT_DEFINITIONS`];
      const { changedFromBabylon, errors } = await tab.call('runEditedShader', api, edit, true);
      expect(changedFromBabylon).toBe(0);
      expect(errors.at(-1)).toContain(`Babylon.js ${NullEngine.Version}`);
    });

    if (api === 'webgpu') return;

    test('each scene of the shared table casts what Babylon draws, or gets one warning', async () => {
      const results = await tab.call<Record<string, { wrong: number; solid: number; warnings: string[] }>>(
        'runTable',
        api,
      );
      expect(Object.keys(results)).toEqual(Object.keys(SCENES));
      expect(Object.values(results).filter(({ solid }) => solid > 50).length).toBeGreaterThan(40);
      for (const [name, { wrong, warnings }] of Object.entries(results)) {
        if (SCENES[name].differs === 'gpu') expect(warnings, name).toEqual([expect.stringMatching(/Only the GPU/)]);
        else expect({ name, wrong, warnings }).toEqual({ name, wrong: 0, warnings: [] });
      }
    });

    test('a mirror, and both eyes of a stereo camera', async () => {
      for (const { shadowed, wrong } of [await observe('mirror'), ...(await observe('eyes'))]) {
        expect(shadowed).toBeGreaterThan(500);
        expect(wrong).toBeLessThan(shadowed / 50);
      }
    });

    test('both eyes of a WebXR session', async () => {
      const eyes = await tab.call<Score[]>('checkHeadset');
      expect(eyes).toHaveLength(2);
      for (const eye of eyes) expectRight(eye);
    });

    test("a light can take Babylon's maps, then a method of its own, then volumes", async () => {
      const { babylon, own, volumes, receiveShadows } = await observe('methods');
      expect(babylon.agreement).toBeGreaterThan(0.995);
      expect(own).toEqual({ casters: ['floor', 'sheet', 'box'], disposed: 1 });
      expectRight(volumes);
      expect(volumes.lights).toBe(1);
      expect(receiveShadows).toEqual([false, false, false]);
    });

    test('what stands still is drawn once, and again when it changes', async () => {
      const { moving, settled, drawCalls } = await observe('stillThings');
      expectRight(moving);
      expectRight(settled);
      expect(drawCalls[0]).toBeGreaterThan(0);
      expect(drawCalls.slice(1)).toEqual([0, 0]);
    });

    test.each([false, true])('holes that load late reach the kept maps (in the same texture: %s)', async (inPlace) => {
      const result = await observe('lateHoles', { inPlace });
      expectRight(result);
      expect(result.drawCalls).toBe(0);
    });

    test('so do holes that are written into a raw texture, and they let light through to a point', async () => {
      const result = await observe('rewrittenHoles');
      expectRight(result);
      expect(result.holed).toBeGreaterThan(result.solid + 0.2);
    });

    test('so does a shader that compiles late', async () => expectRight(await observe('lateShader')));

    test('moving lights among flat faces take volumes, and maps again at rest', async () => {
      const { moving, rested } = await observe('movingLights');
      expectRight(moving);
      expect(moving.worst).toBeGreaterThanOrEqual(0.999);
      expectRight(rested);
      expect([moving.volumeLights, rested.volumeLights]).toEqual([2, 0]);
    });

    test('a flickering light is drawn in one frame of four, and at once when it leaves', async () => {
      const result = await observe('flicker');
      expectRight(result);
      expect(result).toMatchObject({ redraws: 3, followsJump: true });
    });

    test('a light that bobs with what carries it is never shadowed by that', async () => {
      const reds = await observe('carriedLight');
      expect(Math.min(...reds)).toBeGreaterThan(0.95 * Math.max(...reds));
    });

    test('meshes that were built alike share a draw call', async () => {
      const [five, two, one] = await observe('twins');
      expect(one).toBeGreaterThan(0);
      expect([five, two]).toEqual([2 * one, 2 * one]);
    });

    test("a phone's cameras share 64 MB", async () => expect(await observe('sharedMemory')).toBe(64));

    test('maps get coarser to fit their memory', async () => {
      const result = await observe('littleMemory');
      expectRight(result, 0.99);
      expect(result).toMatchObject({ megabytes: 32, shadowedLights: 15 });
    });

    test('under PBR, a light with a range ends where it can no longer be seen', async () => {
      const result = await observe('physicalRange');
      expectRight(result);
      expect(result.lights).toBe(3);
    });

    test('a shadow fades with its caster', async () => {
      const expected = [0, 0.05, 0.5, 0.75, 1].map((share) => expect.closeTo(share, 1.5));
      expect(await observe('fadingCaster')).toEqual(expected);
    });

    test.each(['maps', 'volumes'])(
      '%s: edges are antialiased, and a thin wall has no gap at its foot',
      async (method) => {
        const { partlyLit, gap, acne } = await observe('sharpEdges', { method });
        expect(partlyLit).toBeGreaterThan(0.3);
        expect(gap).toBeLessThan(0.15);
        expect(acne).toBe(0);
      },
    );

    test.each([0, 1500])('a skimmed slope %s m from the origin has no acne', async (distance) => {
      for (const isCurved of [false, true]) {
        const { lit, changed } = await observe('distantSlope', { distance, isCurved });
        expect(lit).toBeGreaterThan(60);
        expect({ isCurved, changed }).toEqual({ isCurved, changed: 0 });
      }
    });

    test('nor has a slope close to a lamp of long range, whichever way it faces', async () => {
      expect(await observe('nearSlopes')).toEqual([0, 0, 0, 0, 0, 0]);
    });

    test('a coarse smooth ball shows no facets where it turns from the light', async () => {
      const { maps, volumes } = await observe('facets');
      expect(volumes).toBeGreaterThan(50);
      expect(maps).toBeLessThan(volumes / 10);
    });

    test.each(['maps', 'volumes'])('%s: softness blends across the edge, and does not move it', async (method) => {
      const { sharp, soft, drift, agreement } = await observe('softEdges', { method });
      expect(soft).toBeGreaterThan(Math.max(1000, 1.3 * sharp));
      expect(drift).toBeLessThan(0.5);
      expect(agreement).toBeGreaterThan(0.998);
    });

    test('the brightness of a point counts falloff, shadows, fades, holes and the way it faces', async () => {
      const expected = [1, 0, 1, 0.25, 1, 0, Math.SQRT1_2].map((share) => expect.closeTo(share, 4));
      expect(await observe('brightness')).toEqual(expected);
    });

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

    test('meshes, materials and lights come and go', async () => expectRight(await observe('latecomers')));
    test('unsound meshes cost only their own shadows', async () => expectRight(await observe('unsoundMeshes')));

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
      expect(await observe('refusals')).toEqual(['ALREADY_ENABLED', ...bad(9), 'DISPOSED', ...bad(3), 'accepted']);
      expect(await tab.call('tryWebGl1')).toMatch(/^UNSUPPORTED_ENGINE: .*WebGL1/);
    });
  });

  const check = async ({ positions, indices }: PlainMesh, kind: string): Promise<void> => {
    const options = { kind, views: 2, methods: ['maps', 'volumes'] };
    for (const score of await tab.call<Score[]>('runMesh', { positions, indices }, options)) expectRight(score);
  };
  test("the game's maze", () => check(mazeMesh(), 'level'));

  describe.runIf(hasCorpus())('corpus', () => {
    test('oa_dm2', async () => check(await loadLevel('oa_dm2'), 'level'));
    test('vega/plant1', () => check(loadModel('vega/plant1'), 'model'));

    test.runIf(hasCorpus('kit/pine.glb'))(
      'a hall of instanced glTF pieces and skinned characters, and pines',
      async () => {
        symlinkSync(corpusPath('kit'), join(tab.folder, 'kit'));
        // At this size the floor's grooves are finer than a pixel, and the filter shades some of them a little.
        const hall = await tab.call<Score>('checkKit', 'hall');
        expectRight(hall, 0.997);
        expect(hall.agreement).toBeGreaterThanOrEqual(0.999);
        expectRight(await tab.call('checkKit', 'forest'), 0.99);
      },
    );
  });
});
