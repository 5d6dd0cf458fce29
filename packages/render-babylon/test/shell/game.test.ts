import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasChromium } from '@engine/test-kit/browser';
import { describe, expect, test } from 'vitest';
import { near, useShellPage } from './open-shell';

describe.runIf(hasChromium())('game', () => {
  const shell = useShellPage({ deviceScaleFactor: 2, viewport: { width: 160, height: 90 } });

  test('steps at its rate whatever the frame rate, limits catching up, and pauses', async () => {
    const seen = await shell.page.evaluate(async () => {
      const steps: number[] = [];
      await api.start({ stepRate: 50, update: (dt) => steps.push(dt) });
      const { game } = api;
      api.view.dispose();
      const stepsIn = (frames: number, seconds: number) => {
        const before = steps.length;
        for (let i = 0; i < frames; i++) game.advance(seconds);
        return steps.length - before;
      };
      const counts = [stepsIn(144, 1 / 144), stepsIn(30, 1 / 30), stepsIn(50, 1 / 50), stepsIn(1, 3600)];
      game.paused = true;
      return { counts: [...counts, stepsIn(10, 0.1)], lengths: [...new Set(steps)], time: game.time };
    });
    expect(seen).toEqual({ counts: [50, 50, 50, 12, 0], lengths: [0.02], time: near(162 * 0.02, 1e-9) });
  });

  test("Babylon's animations keep to the game's clock", async () => {
    const places = await shell.page.evaluate(async () => {
      await api.start();
      const box = await api.slidingBox();
      return [0, 2, 0, 0.5].map((dt) => (api.game.draw(dt), box.position.x));
    });
    expect(places).toEqual([0, 2, 2, 2.5].map((x) => near(x, 1e-6)));
  });

  test('a pause stops animations, bursts and physics, and they go on from there', async () => {
    const seen = await shell.page.evaluate(async () => {
      await api.start();
      const { game } = api;
      const box = await api.slidingBox();
      box.isVisible = false;
      const physics = [];
      game.scene.onBeforeAnimationsObservable.add(() => physics.push(game.scene.physicsEnabled));
      api.shell.burst(game.scene, { x: 0, y: 0, z: 0 }, { color: '#f00', life: 9, speed: 1, gravity: 0, size: 0.2 });
      await game.ready();
      const frames = [false, false, true, true, false].map((paused, i) => {
        game.paused = paused;
        return { sparks: api.shoot(i ? 0.25 : 0).extent(), x: box.position.x };
      });
      return { frames, physics, isEnabled: game.scene.physicsEnabled };
    });
    expect(seen.frames.map(({ x }) => x)).toEqual([0, 0.25, 0.25, 0.25, 0.5].map((x) => near(x, 1e-6)));
    expect(seen.frames[3].sparks).toEqual(seen.frames[1].sparks);
    expect(seen.frames[4].sparks).not.toEqual(seen.frames[1].sparks);
    expect(seen).toMatchObject({ physics: [true, true, false, false, true], isEnabled: true });
  });

  test('draws a node between its steps, by the short way round, and shows update only true poses', async () => {
    const seen = await shell.page.evaluate(async () => {
      const inUpdate: number[] = [];
      let drawnYaw = 0;
      await api.start({
        stepRate: 10,
        update() {
          inUpdate.push(box.getAbsolutePosition().x);
          box.position.x++;
          box.rotation.y = box.rotation.y === 3 ? -3 : 3;
        },
        draw: () => (drawnYaw = box.rotation.y),
      });
      const box = api.box([1, 0, 0], [-1, 0, 0], 0.3);
      const tracked = api.game.interpolate(box);
      api.game.advance(0.225);
      const between = (await api.shootWhenReady()).extent().x;
      const yaw = drawnYaw;
      box.position.x = -2;
      tracked.snap();
      return { inUpdate, between, yaw, snapped: api.shoot().extent().x };
    });
    expect(seen).toMatchObject({ inUpdate: [-1, 0], between: near(0.25), snapped: near(-2) });
    expect(Math.sin(seen.yaw)).toBeCloseTo(Math.sin(3 + (2 * Math.PI - 6) / 4));
    expect(Math.cos(seen.yaw)).toBeLessThan(-0.9);
  });

  test('an update that throws for a while leaves no backlog of steps', async () => {
    const steps = await shell.page.evaluate(async () => {
      let [broken, steps] = [true, 0];
      await api.start({
        update() {
          if (broken) throw new Error('Broken.');
          steps++;
        },
      });
      api.view.dispose();
      for (let i = 0; i < 50; i++) await api.failure(() => api.game.advance(0.1));
      broken = false;
      api.game.advance(0.1);
      return steps;
    });
    expect(steps).toBe(6);
  });

  test('runs by itself, takes no step while hidden, and does not make up for that time', async () => {
    const seen = await shell.page.evaluate(async () => {
      const frameTimes: number[] = [];
      await api.start({ autoStart: true, draw: (dt) => frameTimes.push(dt) });
      const hide = (hidden: boolean) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      while (api.game.time === 0) await api.frames(1);
      hide(true);
      const [time, frames] = [api.game.time, frameTimes.length];
      await api.frames(10);
      const hiddenSteps = api.game.time - time;
      hide(false);
      await api.frames(2);

      await api.start({ autoStart: true, pauseWhenHidden: false, draw: () => frameTimes.push(-1) });
      hide(true);
      while (api.game.time === 0) await api.frames(1);
      api.game.stop();
      hide(false);
      return { hiddenSteps, firstFrameBack: frameTimes[frames], drewHidden: frameTimes.includes(-1) };
    });
    expect(seen).toEqual({ hiddenSteps: 0, firstFrameBack: 0, drewHidden: false });
  });

  test('follows the size of the canvas and the resolution scale, and an unstyled canvas does not grow', async () => {
    const sizes = await shell.page.evaluate(async () => {
      const size = async () => {
        await api.frames(2);
        api.game.draw();
        return [api.game.canvas.width, api.game.canvas.height];
      };
      await api.start();
      const sizes = [await size()];
      api.game.canvas.style.width = '100px';
      sizes.push(await size());
      api.game.resolutionScale = 0.25;
      sizes.push(await size());
      await api.start({}, '');
      return [...sizes, await size(), await size()];
    });
    expect(sizes.map((size) => size.join('x'))).toEqual(['320x180', '200x180', '50x45', '600x300', '600x300']);
  });

  test('goes fullscreen with its overlays, and comes back', async () => {
    await shell.page.evaluate(() => api.start());
    const toggle = () =>
      shell.page.evaluate(async () => [await api.game.toggleFullscreen(), document.fullscreenElement?.tagName]);
    expect(await toggle()).toEqual([true, 'HTML']);
    expect(await toggle()).toEqual([false, undefined]);
  });

  test('says what is wrong with a canvas or an option', async () => {
    const codes = await shell.page.evaluate(() => {
      const flat = document.createElement('canvas');
      flat.getContext('2d');
      return Promise.all([
        api.failure(() => api.shell.createGame(null)),
        api.failure(() => api.shell.createGame(flat)),
        api.failure(() => api.shell.createGame(flat, { stepRate: 0 })),
        api.failure(() => api.shell.createGame(flat, { renderer: 'webgl2' as never })),
        api.failure(() => api.shell.createGame(flat, { keys: 'canvas' as never })),
        api.failure(() => api.shell.createGame(flat, { deadZone: 15 })),
        api.failure(() => api.start().then(() => api.game.draw(NaN))),
        api.failure(() => api.shell.createGame(flat, { actions: { fire: ['w'] } })),
      ]);
    });
    expect(codes).toEqual(['NO_CANVAS', 'NO_WEBGL', ...Array(5).fill('BAD_OPTION'), 'BAD_BINDING']);
  });

  test.each([
    { machine: 'holds 60 Hz up to level 2', frameMs: [16.7, 16.7, 16.7, 33, 50], level: 2, changes: 12 },
    { machine: 'is fast, but for hitches', frameMs: [16.7, 16.7, 16.7, 16.7, 16.7], level: 4, changes: 1 },
    { machine: 'has a 30 Hz display', frameMs: [33.3, 33.3, 33.3, 33.3, 33.3], level: 4, changes: 6 },
    { machine: 'is always slow', frameMs: [60, 70, 80, 90, 100], level: 0, changes: 5 },
  ])('quality settles on a machine that $machine', async ({ frameMs, level, changes }) => {
    const seen = await shell.page.evaluate(async (frameMs) => {
      await api.start();
      const { game } = api;
      api.view.dispose();
      let changes = 0;
      const quality = api.shell.adaptQuality(game, { onChange: () => changes++ });
      for (let frame = 0; game.time < 100; frame++) {
        game.advance((frame % 40 === 0 ? 200 : frameMs[quality.level]) / 1000);
        game.scene.onAfterRenderObservable.notifyObservers(game.scene);
      }
      return { level: quality.level, changes };
    }, frameMs);
    expect(seen.level).toBe(level);
    expect(seen.changes).toBeLessThanOrEqual(changes);
  });

  test('a dropped or chosen file arrives whole, and one that cannot be used is explained', async () => {
    const dropped = await shell.page.evaluate(async () => {
      let report: (line: string) => void;
      const next = () => new Promise<string>((resolve) => (report = resolve));
      const drop = api.shell.onFileDrop(document.body, {
        accept: ['.obj'],
        maxBytes: 10,
        label: '<b>Drop</b>',
        async onFile({ name, bytes }) {
          if (bytes.length === 0) throw Object.assign(new Error(), { code: 'EMPTY' });
          report(`${name}: ${bytes}`);
        },
        onError: (error) => report(Reflect.get(error, 'code')),
      });
      Object.assign(api.kept, { drop, next });
      const send = (type: string, files: Record<string, string>) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        api.game.canvas.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
        return next();
      };
      void send('dragover', { 'a.obj': '' });
      return [
        document.querySelector('.file-drop')?.textContent,
        await send('drop', { 'a.mtl': 'x', 'A.OBJ': 'AB' }),
        await send('drop', { 'a.png': 'x' }),
        await send('drop', { 'a.obj': 'x'.repeat(11) }),
        await send('drop', { 'a.obj': '' }),
        document.querySelector('.file-drop'),
      ];
    });
    expect(dropped).toEqual(['<b>Drop</b>', 'A.OBJ: 65,66', 'UNSUPPORTED_FILE', 'FILE_TOO_LARGE', 'EMPTY', null]);

    const chooser = shell.page.waitForEvent('filechooser');
    const chosen = shell.page.evaluate(() => (api.kept.drop.choose(), api.kept.next()));
    await (await chooser).setFiles({ name: 'b.obj', mimeType: 'text/plain', buffer: Buffer.from('C') });
    expect(await chosen).toBe('b.obj: 67');
  });

  test('a dropped or chosen folder gives its topmost fitting file, and all the others by path', async () => {
    const root = join(shell.folder, 'castle');
    const images = Array.from({ length: 120 }, (_, i) => `textures/${i}.png`);
    for (const path of ['a/prop.glb', 'level.obj', 'level.glb', '._level.glb', '.git/config', ...images]) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), path);
    }
    const expected = {
      taken: ['level.glb', 'castle/level.glb', 'level.glb'],
      files: ['a/prop.glb', 'level.obj', 'level.glb', ...images].map((path) => `castle/${path}: ${path}`).sort(),
    };
    await shell.page.evaluate(() => {
      api.kept.drop?.dispose();
      api.kept.drop = api.shell.onFileDrop(document.body, {
        accept: ['.glb', '.obj'],
        async onFile({ name, path, bytes, files }) {
          const read = await Promise.all(files.map(async (file) => `${file.name}: ${await file.text()}`));
          api.kept.result = { taken: [name, path, new TextDecoder().decode(bytes)], files: read.sort() };
        },
        onError: (error) => (api.kept.result = error.message),
      });
    });
    const takeResult = async () => {
      await shell.page.waitForFunction(() => api.kept.result);
      return shell.page.evaluate(() => [api.kept.result, delete api.kept.result][0]);
    };
    // Only a drag that the browser itself makes can carry a folder.
    const session = await shell.page.context().newCDPSession(shell.page);
    const drop = async (folder: string) => {
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await session.send('Input.dispatchDragEvent', { type, x: 50, y: 40, data });
      return takeResult();
    };
    expect(await drop(root)).toEqual(expected);
    expect(await drop(join(root, 'textures'))).toContain('None of these 120 files');

    const chooser = shell.page.waitForEvent('filechooser');
    await shell.page.evaluate(() => api.kept.drop.chooseFolder());
    await (await chooser).setFiles(root);
    expect(await takeResult()).toEqual(expected);

    mkdirSync(join(root, 'empty'));
    expect(await drop(join(root, 'empty'))).toContain('"empty" is empty');
  });

  test('a file that is still being read when its drop is disposed is not delivered', async () => {
    const delivered = await shell.page.evaluate(async () => {
      const names: string[] = [];
      const target = document.createElement('div');
      const drop = api.shell.onFileDrop(target, { onFile: ({ name }) => names.push(name) });
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['x'], 'late.obj'));
      dataTransfer.files[0].arrayBuffer = async () => new ArrayBuffer(1);
      target.dispatchEvent(new DragEvent('drop', { dataTransfer }));
      drop.dispose();
      await api.frames(2);
      return names;
    });
    expect(delivered).toEqual([]);
  });
});
