import { hasChromium } from '@engine/test-kit/browser';
import { beforeEach, describe, expect, test } from 'vitest';
import { near, useShellPage } from './open-shell';

const colour = (...channels) => channels.map((value) => near(value, 4));

describe.runIf(hasChromium())('effects', () => {
  const shell = useShellPage({ webgpu: true });

  describe.each([
    { renderer: 'webgl', rightHanded: true },
    { renderer: 'webgpu', rightHanded: false },
  ] as const)('on $renderer, right-handed: $rightHanded', (options) => {
    /** Which way +X lies on the screen. */
    const across = options.rightHanded ? 1 : -1;
    beforeEach(() => shell.page.evaluate((options) => api.start(options), options));

    test('the sky lies behind everything, goes with the camera, and darkens to a night with stars', async () => {
      const seen = await shell.page.evaluate(async () => {
        const sky = api.shell.createSkyBox(api.game.scene, { clouds: 0, wind: 0 });
        api.box([1, 0, 0], [0, 0, -3000], 500);
        const day = await api.shootWhenReady();
        const horizon = sky.horizonColor.asArray().map((channel) => 255 * channel);
        sky.clouds = 1;
        const overcast = api.shoot();
        api.view.target = { x: 5000, y: -300, z: 0 };
        const elsewhere = api.shoot();
        Object.assign(sky, { clouds: 0, daylight: 0, sun: { x: 0, y: 1, z: 1 } });
        const night = api.shoot();
        return {
          webgpu: api.game.engine.isWebGPU,
          horizon,
          box: day.at(0, 0),
          below: day.at(0, -2),
          blue: day.at(3, 2),
          grey: overcast.at(3, 2),
          moved: elsewhere.at(3, 2),
          night: night.at(0, -2),
          stars: night.extent().count,
        };
      });
      expect(seen.webgpu).toBe(options.renderer === 'webgpu');
      expect(seen.box).toEqual([255, 0, 0]);
      expect(seen.below).toEqual(colour(...seen.horizon));
      expect(seen.blue[2] - seen.blue[0]).toBeGreaterThan(100);
      expect(seen.grey[0]).toBeGreaterThan(seen.blue[0] + 40);
      expect(seen.moved).toEqual(colour(...seen.grey));
      expect(Math.max(...seen.night)).toBeLessThan(60);
      expect(seen.stars).toBeGreaterThan(0);
    });

    test('a sky box shows a cube texture', async () => {
      const seen = await shell.page.evaluate(async () => {
        const faces = [0, 1, 2, 3, 4, 5].map((face) => Uint8Array.of(40 * face, 200, 0, 255));
        api.shell.createSkyBox(api.game.scene, { texture: new api.RawCubeTexture(api.game.scene, faces, 1) });
        const ahead = (await api.shootWhenReady()).at(0, 0);
        api.view.yaw = Math.PI / 2;
        return [ahead, api.shoot().at(0, 0)];
      });
      expect(seen).toEqual([colour(200, 200, 0), colour(40, 200, 0)]);
    });

    test('particles fall as gravity and drag say, fly in their cone, and stop being drawn', async () => {
      const seen = await shell.page.evaluate(async () => {
        const pool = api.shell.createBursts(api.game.scene, { color: '#f00', size: 0.15, life: 3, capacity: 300 });
        pool.emit({ x: 1, y: 1.5, z: 0 }, { count: 5, speed: 0, gravity: 6, drag: 2 });
        await api.game.ready();
        const fallen = api.shoot(1).extent();
        pool.clear();
        const options = { count: 300, speed: 2, gravity: 0, drag: 0, spread: 0.05, direction: { x: 3, y: -3, z: 0 } };
        pool.emit({ x: 0, y: 0, z: 0 }, options);
        const jet = api.shoot(1).extent();
        return { fallen, jet, left: api.shoot(2.1).extent().count, drawn: pool.mesh.isVisible };
      });
      let [y, speed] = [1.5, 0];
      for (let i = 0; i < 1e4; i++) y += (speed += (-6 - 2 * speed) * 1e-4) * 1e-4;
      expect(seen.fallen).toMatchObject({ x: near(across), y: near(y) });
      expect(seen.jet).toMatchObject({ x: near(0.95 * across, 0.15), y: near(-0.95, 0.15), bottom: near(-1.48, 0.12) });
      expect(seen).toMatchObject({ left: 0, drawn: false });
    });

    test('a full pool gives up its oldest particles', async () => {
      const counts = await shell.page.evaluate(async () => {
        const pool = api.shell.createBursts(api.game.scene, { capacity: 10, speed: 0, gravity: 0, size: 0.3 });
        pool.emit({ x: -1, y: 0, z: 0 }, { color: '#f00', count: 4 });
        pool.emit({ x: 0, y: 0, z: 0 }, { color: '#00ff00', count: 3 });
        await api.shootWhenReady();
        pool.emit({ x: 1, y: 0, z: 0 }, { color: { r: 0, g: 0, b: 1 }, count: 7 });
        const picture = api.shoot();
        return [0, 1, 2].map((channel) => picture.extent(channel).count > 0);
      });
      expect(counts).toEqual([false, true, true]);
    });

    test('a sprite keeps its shape and reads the same way from every side, at its opacity', async () => {
      const seen = await shell.page.evaluate(async () => {
        const image = Object.assign(document.createElement('canvas'), { width: 64, height: 32 });
        const context = image.getContext('2d') as CanvasRenderingContext2D;
        context.fillStyle = '#f00';
        context.fillRect(0, 0, 32, 16);
        const sprite = api.shell.createSprite(api.game.scene, image.toDataURL(), { size: 2 });
        const front = (await api.shootWhenReady()).extent();
        Object.assign(api.view, { yaw: 2.2, pitch: -0.9 });
        const side = api.shoot().extent();
        sprite.opacity = 0.25;
        const faint = (await api.shootWhenReady()).at(-1, 0.5);
        sprite.dispose();
        return { front, side, faint, textures: api.game.scene.textures.length };
      });
      const topLeft = { left: near(-2), right: near(0), top: near(1), bottom: near(0) };
      expect(seen).toMatchObject({ front: topLeft, side: topLeft, faint: colour(64, 0, 0), textures: 0 });
    });

    test('text reads upright, keeps its line height, and can change', async () => {
      const seen = await shell.page.evaluate(async () => {
        const label = api.shell.createText(api.game.scene, 'F', { size: 2, font: '96px sans-serif', color: '#f00' });
        const one = (await api.shootWhenReady()).extent();
        label.text = 'FFF\nFFF';
        const six = (await api.shootWhenReady()).extent();
        label.text = '';
        return { one, six, none: (await api.shootWhenReady()).extent(), textures: api.game.scene.textures.length };
      });
      const { one, six } = seen;
      expect(one.x).toBeLessThan((one.left + one.right) / 2 - 0.05);
      expect(one.y).toBeGreaterThan((one.top + one.bottom) / 2 + 0.05);
      expect(six.top - six.bottom).toEqual(near(2 + one.top - one.bottom, 0.08));
      expect(six.count / one.count).toEqual(near(6, 0.8));
      expect(seen).toMatchObject({ none: { count: 0 }, textures: 1 });
    });

    test('a polygon shows its front only, and glass shows both sides and what is behind', async () => {
      const seen = await shell.page.evaluate(async () => {
        const ell = [-1, -1, 0, 1, -1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, -1, 1, 0];
        const pane = api.shell.meshFromPolygons(api.game.scene, [{ positions: ell }]);
        new api.HemisphericLight('light', new api.Vector3(0, 0, 1), api.game.scene).specular.setAll(0);
        const front = (await api.shootWhenReady()).extent();
        api.view.yaw = Math.PI;
        const back = api.shoot().extent().count;
        api.game.scene.clearColor.set(0, 0, 1, 1);
        const glass = api.shell.makeTransparent(pane, 0.5);
        const behind = (await api.shootWhenReady()).at(0.3, -0.5);
        api.view.yaw = 0;
        const through = api.shoot().at(0.3, -0.5);
        glass.dispose();
        return { front, back, behind, through, restored: (await api.shootWhenReady()).at(0.3, -0.5) };
      });
      expect(seen.front).toMatchObject({ x: near(-across / 6, 0.02), y: near(-1 / 6, 0.02) });
      expect(seen.back).toBe(0);
      expect(seen.through).toEqual(colour(128, 128, 255));
      expect(seen.behind).not.toEqual([0, 0, 255]);
      expect(seen.restored).toEqual([255, 255, 255]);
    });

    test('a mirror shows what is behind the camera where the law of reflection puts it, also after moving', async () => {
      const seen = await shell.page.evaluate(async () => {
        const positions = [-9, -9, 0, 9, -9, 0, 9, 9, 0, -9, 9, 0];
        const mirror = api.shell.meshFromPolygons(api.game.scene, [{ positions }]);
        api.shell.makeMirror(mirror, { strength: 1, resolution: 1 });
        api.box([1, 0, 0], [3, 1.5, 8], 0.4);
        api.box([0, 1, 0], [0, 0, -3]);
        await api.shootWhenReady();
        const first = await api.shootWhenReady();
        mirror.position.z = -2;
        return { first: first.extent(), hidden: first.extent(1).count, moved: api.shoot().extent() };
      });
      expect(seen.first).toMatchObject({ x: near(across), y: near(0.5) });
      expect(seen.moved).toMatchObject({ x: near(0.75 * across), y: near(0.375) });
      expect(seen.hidden).toBe(0);
    });
  });

  test.each(['webgl', 'webgpu'] as const)('a lost %s context comes back with the same picture', async (renderer) => {
    const seen = await shell.page.evaluate(async (renderer) => {
      let updates = 0;
      await api.start({ renderer, update: () => updates++ });
      const { scene, engine, canvas } = api.game;
      api.shell.createSkyBox(scene);
      api.shell.createText(scene, 'Back', { size: 1, position: { x: -2, y: 0, z: 0 } });
      api.shell.createSprite(scene, null, { position: { x: 2, y: 0, z: 0 }, color: '#00f' });
      api.shell.burst(scene, { x: 0, y: 1, z: 0 }, { color: '#f00', size: 0.5 });
      api.box([0, 1, 0]);
      const before = await api.shootWhenReady(0.1);
      const loser = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
      const restored = new Promise((back) => engine.onContextRestoredObservable.addOnce(back));
      const lost = new Promise((gone) => engine.onContextLostObservable.addOnce(gone));
      if (loser) loser.loseContext();
      else Reflect.get(engine, '_device').destroy();
      await lost;
      api.game.advance(0);
      api.game.step();
      await api.frames(1);
      loser?.restoreContext();
      await restored;
      const after = await api.shootWhenReady();
      return {
        updates,
        box: after.at(0, 0),
        changed: after.data.filter((v, i) => Math.abs(v - before.data[i]) > 2).length,
      };
    }, renderer);
    expect(seen).toEqual({ updates: 1, box: [0, 255, 0], changed: 0 });
  });

  test("where WebGPU cannot start, 'auto' takes WebGL and 'webgpu' says so", async () => {
    const seen = await shell.page.evaluate(async () => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('No device.'));
      const codes = [];
      for (const renderer of ['webgpu', 'auto'] as const) codes.push(await api.failure(() => api.start({ renderer })));
      GPUAdapter.prototype.requestDevice = requestDevice;
      api.box([0, 1, 0]);
      return { codes, box: (await api.shootWhenReady()).at(0, 0) };
    });
    expect(seen).toEqual({ codes: ['NO_WEBGPU', 'no error'], box: [0, 255, 0] });
    // Babylon logs the failure itself.
    expect(shell.errors.splice(0).filter((line) => !/WebGPU/.test(line))).toEqual([]);
  });

  test('finishes can be taken off in any order', async () => {
    const restored = await shell.page.evaluate(async () => {
      await api.start();
      return [false, true].map((reversed) => {
        const mesh = api.box([1, 0, 0]);
        const own = mesh.material;
        const finishes = [api.shell.makeTransparent(mesh), api.shell.makeMirror(mesh), api.shell.makeTransparent(mesh)];
        for (const finish of reversed ? finishes.reverse() : finishes) finish.dispose();
        return mesh.material === own;
      });
    });
    expect(restored).toEqual([true, true]);
  });

  test('bad options are refused and leave nothing in the scene', async () => {
    const seen = await shell.page.evaluate(async () => {
      await api.start();
      const { shell, failure } = api;
      const { scene } = api.game;
      const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
      const codes = await Promise.all([
        failure(() => shell.createBursts(scene, { capacity: NaN })),
        failure(() => shell.createSprite(scene, null, { color: 'reddish' })),
        failure(() => shell.createBursts(scene, { color: 'reddish' })),
        failure(() => shell.createBursts(scene, { speed: NaN })),
        failure(() => shell.createSprite(scene, null, { color: 0xff00aa as never })),
        failure(() => shell.createSprite(scene, null, { size: NaN })),
        failure(() => shell.createSprite(scene, new Image() as never)),
        failure(() => shell.createSkyBox(scene, { wind: NaN })),
        failure(() => shell.createThirdPersonCamera(scene, { x: 0, y: 0, z: 0 }, { height: NaN })),
        failure(() => shell.createThirdPersonCamera(scene, undefined as never)),
        failure(() => shell.createText(scene, 'a', { font: 'Arial' })),
        failure(() => shell.createText(scene, 'a'.repeat(2001))),
        failure(() => shell.meshFromTriangles(scene, { ...triangle, attributes: { uvs: [0, 0] } })),
        failure(() => shell.meshFromTriangles(scene, { ...triangle, indices: [0, 1, 3] })),
      ]);
      return { codes, left: scene.meshes.length + scene.materials.length + scene.cameras.length - 1 };
    });
    expect(seen).toEqual({ codes: [...Array(12).fill('BAD_OPTION'), 'BAD_MESH', 'BAD_MESH'], left: 0 });
  });
});
