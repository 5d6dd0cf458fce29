import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hasChromium, launchChromium, newPage, serveFolder, type Page } from '@engine/test-kit/browser';
import { Document, NodeIO } from '@gltf-transform/core';
import { build } from 'vite';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Sandbox } from '../src/sandbox';

declare const sandbox: Sandbox;

const TETRAHEDRON = {
  corners: [
    [0, 0, 0],
    [100, 0, 0],
    [0, 100, 0],
    [0, 0, 100],
  ],
  faces: [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 3],
  ],
};

async function modelFiles() {
  const { corners, faces } = TETRAHEDRON;
  const obj = [...corners.map((c) => `v ${c.join(' ')}`), ...faces.map((f) => `f ${f.map((i) => i + 1).join(' ')}`)];
  const ase = `*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {\n*NODE_NAME "a"\n*MESH {\n*MESH_NUMVERTEX 4\n*MESH_NUMFACES 4
    *MESH_VERTEX_LIST {\n${corners.map((c, i) => `*MESH_VERTEX ${i} ${c.join(' ')}`).join('\n')}\n}
    *MESH_FACE_LIST {\n${faces.map(([a, b, c], i) => `*MESH_FACE ${i}: A: ${a} B: ${b} C: ${c}`).join('\n')}\n}\n}\n}\n`;
  const gltf = new Document();
  const positions = gltf.createAccessor().setType('VEC3').setBuffer(gltf.createBuffer());
  positions.setArray(Float32Array.from(faces.flat().flatMap((i) => corners[i])));
  const mesh = gltf.createMesh().addPrimitive(gltf.createPrimitive().setAttribute('POSITION', positions));
  gltf.createScene().addChild(gltf.createNode().setMesh(mesh));
  const x = `xof 0303txt 0032\nMesh {\n4;\n${corners.map((c) => `${c.join(';')};`).join(',')};\n4;\n${faces.map((f) => `3;${f};`).join(',')};\n}\n`;
  return { 'a.x': x, 'a.obj': obj.join('\n'), 'a.ASE': ase, 'a.glb': await new NodeIO().writeBinary(gltf) };
}

describe.runIf(hasChromium())('the sandbox', () => {
  let page: Page;
  let errors: string[];
  const fetched: string[] = [];

  beforeAll(async () => {
    // In a folder below the served one, as the docs site hosts it.
    const folder = mkdtempSync(join(tmpdir(), 'sandbox-'));
    const root = fileURLToPath(new URL('..', import.meta.url));
    await build({ root, logLevel: 'error', build: { outDir: join(folder, 'play'), minify: false } });
    const [site, browser] = await Promise.all([serveFolder(folder), launchChromium()]);
    ({ page, errors } = await newPage(browser, { viewport: { width: 800, height: 500 }, hasTouch: true }));
    page.on('request', (request) => fetched.push(request.url()));
    await page.goto(`${site.url}play/?manual`);
    await page.waitForFunction(() => 'sandbox' in window || document.querySelector('.error'));
    await page.evaluate(() => (sandbox.game.resolutionScale = 0.25));
    return async () => {
      await browser.close();
      await site.close();
      rmSync(folder, { recursive: true });
    };
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));

  const step = (count: number) => page.evaluate((count) => sandbox.game.step(count), count);
  const height = (x: number, z: number) => page.evaluate(([x, z]) => sandbox.world.sand.heightAt(x, z), [x, z]);
  const mass = () => page.evaluate(() => sandbox.world.sand.mass);
  const click = async (name: string) => {
    // Brings the buttons up to date with no frame, which is slow in software.
    await page.evaluate(() => {
      const { scene } = sandbox.game;
      const camera = scene.activeCamera;
      scene.activeCamera = null;
      sandbox.game.draw();
      scene.activeCamera = camera;
    });
    await page.getByRole('toolbar').getByRole('button', { name, exact: true }).click();
  };
  const openScene = async (name: string) => {
    await page.getByRole('navigation').getByRole('button', { name }).click();
    await page.waitForFunction((name) => location.hash === `#${name}`, name.toLowerCase());
  };
  /** Where Babylon's own camera matrices put a point of the surface on the page. */
  const onScreen = (x: number, z: number) =>
    page.evaluate(
      ([x, z]) => {
        const { camera } = sandbox.orbit.view;
        const { m } = camera.getViewMatrix(true).multiply(camera.getProjectionMatrix());
        const y = sandbox.world.sand.heightAt(x, z);
        const clip = (row: number) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
        return [(innerWidth * (1 + clip(0) / clip(3))) / 2, (innerHeight * (1 - clip(1) / clip(3))) / 2] as const;
      },
      [x, z],
    );
  const pointAt = async (x: number, z: number, steps = 40) => {
    await page.mouse.move(...(await onScreen(x, z)));
    await step(steps);
  };
  const hold = async (steps: number) => {
    await page.mouse.down();
    await step(steps);
    await page.mouse.up();
  };
  const save = async () => {
    const download = page.waitForEvent('download');
    await click('Save');
    return readFileSync(await (await download).path());
  };
  const surface = () =>
    page.evaluate(() => sandbox.world.sand.exportHeights().reduce((sum, y, i) => sum + y * (1 + (i % 97)), 0));
  const openFile = async (name: string, content: string | Uint8Array) => {
    const chooser = page.waitForEvent('filechooser');
    await click('Open');
    await page.evaluate(() => (document.getElementById('message') as HTMLElement).click());
    await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
    await page.waitForSelector('#message:not([hidden])');
    return page.evaluate(() => {
      const message = document.getElementById('message') as HTMLElement;
      const shown = { text: message.textContent, error: message.className === 'error' };
      message.click();
      return shown;
    });
  };

  test('opens on a beach where the walker leaves tracks, and no sand is lost', async () => {
    const before = await mass();
    const prints = await page.evaluate(() => {
      const { sand } = sandbox.world;
      const start = sand.exportHeights();
      sandbox.take('pour');
      sandbox.game.step(90);
      return sand.exportHeights().filter((y, i) => y < start[i] - 0.01).length * sand.cellSize ** 2;
    });
    // Three steps of a foot about 17 cm by 6 cm.
    expect(prints).toBeGreaterThan(0.015);
    expect(prints).toBeLessThan(0.08);
    expect(await mass()).toBe(before);
    await page.evaluate(() => (sandbox.hasWalker = false));
  });

  test('a click prints the foot under the mouse, and undo and redo take the print away and back', async () => {
    await click('Foot');
    const level = await height(-0.6, 0.3);
    await pointAt(-0.6, 0.3);
    await hold(0);
    await step(50);
    expect(await height(-0.6, 0.3)).toBeLessThan(level - 0.01);
    await page.keyboard.press('ArrowRight');
    await click('Undo');
    expect(await height(-0.6, 0.3)).toBeCloseTo(level, 4);
    await click('Redo');
    expect(await height(-0.6, 0.3)).toBeLessThan(level - 0.01);
  });

  test('keys move the foot and press it, and a finger does too', async () => {
    await page.keyboard.down('d');
    await step(40);
    await page.keyboard.up('d');
    await step(20);
    const { x, z } = await page.evaluate(() => ({ x: sandbox.cursor.at.x, z: sandbox.cursor.at.z }));
    expect(x).toBeGreaterThan(0);
    const levels = [await height(x, z), await height(1, 0.4)];
    await page.keyboard.press('Space');
    await step(50);
    await page.touchscreen.tap(...(await onScreen(1, 0.4)));
    await step(80);
    expect(await height(x, z)).toBeLessThan(levels[0] - 0.01);
    expect(await height(1, 0.4)).toBeLessThan(levels[1] - 0.01);
  });

  test('pouring heaps, smoothing levels, and digging takes away', async () => {
    const [level, start] = [await height(0, -0.4), await mass()];
    await click('Pour');
    await pointAt(0, -0.4);
    await hold(30);
    await step(30);
    const [heap, poured] = [await height(0, -0.4), await mass()];
    expect(heap).toBeGreaterThan(level + 0.04);
    expect(poured - start).toBeCloseTo(0.004 * 0.5 * 1600, 1);
    await click('Smooth');
    await pointAt(0, -0.4, 5);
    await hold(30);
    expect(await height(0, -0.4)).toBeLessThan(heap - 0.005);
    expect(await mass()).toBe(poured);
    await click('Dig');
    await pointAt(0, -0.4, 5);
    await hold(50);
    expect(await height(0, -0.4)).toBeLessThan(level - 0.03);
    expect(await mass()).toBeLessThan(poured);
  });

  test('the rake leaves furrows, and the wheel a track', async () => {
    const across = (x: number, z: number) =>
      page.evaluate(
        ([x, z]) => Array.from({ length: 60 }, (_, i) => sandbox.world.sand.heightAt(x, z - 0.3 + 0.01 * i)),
        [x, z],
      );
    await openScene('Mud');
    await click('Rake');
    const level = await across(0.2, 0.3);
    await pointAt(-0.9, 0.3);
    await page.mouse.down();
    await step(20);
    await pointAt(0.6, 0.3, 60);
    await page.mouse.up();
    const sunk = (await across(0.2, 0.3)).map((y, i) => (y < level[i] - 0.006 ? 'v' : ' ')).join('');
    expect(sunk.trim().split(/ +/)).toHaveLength(6);

    await pointAt(-0.6, -0.5, 5);
    await click('Wheel');
    await pointAt(-0.6, -0.5, 5);
    const before = await across(0, -0.5);
    await page.mouse.down();
    await step(15);
    await pointAt(0.6, -0.5, 70);
    await page.mouse.up();
    expect(Math.min(...(await across(0, -0.5)).map((y, i) => y - before[i]))).toBeLessThan(-0.015);
    await click('Undo');
    await pointAt(-0.6, -0.5, 20);
    expect(await across(0, -0.5)).toEqual(before);
  });

  test('the bucket scoops, carries and pours', async () => {
    await openScene('Bucket');
    await click('Bucket');
    const [level, total] = [await height(0.6, 0.2), await mass()];
    const load = () => page.evaluate(() => 1000 * sandbox.world.sand.bodies[0].carriedVolume);
    await pointAt(-0.6, 0.2, 20);
    await hold(130);
    await pointAt(0.6, 0.2, 50);
    expect(await load()).toBeGreaterThan(3);
    const full = await load();
    const saved = await save();
    await click('Undo');
    expect(await load()).toBe(0);
    await click('Redo');
    await pointAt(0.6, 0.2, 10);
    expect(await load()).toBeCloseTo(full, 1);
    await hold(0);
    await step(200);
    expect(await load()).toBeLessThan(0.02);
    expect(await height(0.6, 0.2)).toBeGreaterThan(level + 0.04);
    expect(await mass()).toBe(total);
    await click('Undo');
    await step(10);
    expect(await load()).toBeCloseTo(full, 1);
    await openScene('Castle');
    await openFile('full.sand', saved);
    await step(10);
    expect([await load(), page.url().split('#')[1]]).toEqual([expect.closeTo(full, 1), 'bucket']);
  });

  test('no tool that hovers touches the castle; a slider and a change of scene can be undone', async () => {
    await openScene('Castle');
    await click('Foot');
    await page.evaluate(() => sandbox.world.sand.settle());
    const built = await surface();
    for (const tool of ['Foot', 'Wheel', 'Bucket', 'Rake']) {
      await click(tool);
      for (const [x, z] of [
        [-1, 0.2],
        [0.9, -0.6],
      ])
        await pointAt(x, z, 25);
      expect([tool, await surface()]).toEqual([tool, built]);
    }
    await click('Views and materials');
    await page.getByLabel('Cohesion').fill('0');
    await page.getByLabel('Cohesion').blur();
    await click('Views and materials');
    await step(3);
    expect(await surface()).not.toBe(built);
    await openScene('Mud');
    await click('Undo');
    expect(page.url()).toMatch(/#castle$/);
    await click('Undo');
    await step(3);
    expect([await surface(), await page.evaluate(() => sandbox.world.sand.material.cohesion)]).toEqual([built, 0.2]);
  });

  test('on the hillside, keys steer the walker through snow to the mud, and a tunnel keeps its roof', async () => {
    await openScene('Hillside');
    const from = await page.evaluate(() => sandbox.walker.position);
    await page.keyboard.down('s');
    await step(170);
    await page.keyboard.up('s');
    const layersOnTop = () =>
      page.evaluate(() => {
        const { sand } = sandbox.world;
        return sand.bodies.map(
          ({ position }) =>
            sand.spansAt(position.x, position.z + 0.03).findLast(({ material }) => material === 'sand').layer,
        );
      });
    expect((await page.evaluate(() => sandbox.walker.position)).z - from.z).toBeGreaterThan(0.3);
    expect(await layersOnTop()).toContain(1);

    await click('Tunnel');
    await pointAt(0.2, -0.05, 5);
    await hold(70);
    await step(10);
    const gaps = await page.evaluate(() =>
      sandbox.world.sand
        .spansAt(0.17, -0.38)
        .flatMap((span, i, all) => (i > 0 && span.bottom > all[i - 1].top ? [span.layer] : [])),
    );
    expect(gaps).toEqual([2]);
  });

  test('a save with no setup, as older ones are, opens with the load in its bucket', async () => {
    await openScene('Bucket');
    await page.evaluate(() => sandbox.take('bucket'));
    const bytes = await page.evaluate(() => {
      const { sand } = sandbox.world;
      sand.pour(sand.bodies[0].position, 0.001, { radius: 0.04 });
      sand.settle();
      return Array.from(sand.save());
    });
    await openScene('Mud');
    expect(await openFile('old.sand', Uint8Array.from(bytes))).toMatchObject({ error: false });
    await step(5);
    expect(await page.evaluate(() => [sandbox.toolName, sandbox.world.sand.bodies[0].carriedVolume])).toEqual([
      'bucket',
      expect.closeTo(0.001, 4),
    ]);
  });

  test('the bridge holds sand over sand, through a save and a load; a damaged save changes nothing', async () => {
    const spans = () => page.evaluate(() => sandbox.world.sand.spansAt(0.1, 0).map(({ material }) => material));
    await openScene('Bridge');
    await step(70);
    expect(await spans()).toEqual(['sand', 'rock', 'sand']);
    const total = await mass();
    const saved = await save();
    await openScene('Castle');
    const castle = await mass();
    expect(await openFile('cut.sand', saved.subarray(0, 500))).toMatchObject({ error: true });
    expect(await mass()).toBe(castle);
    expect(await openFile('mine.sand', saved)).toEqual({ text: 'Opened mine.sand.', error: false });
    expect([await spans(), await mass()]).toEqual([['sand', 'rock', 'sand'], total]);
    expect(await page.evaluate(() => sandbox.sceneName)).toBe('bridge');
  });

  test('each view and the cut-away draw a different picture, and the panels work', async () => {
    const picture = () =>
      page.evaluate(async () => {
        const { game, world } = sandbox;
        world.view.update();
        await game.ready();
        game.draw(0);
        return game.canvas.toDataURL();
      });
    await click('Views and materials');
    await click('Timings');
    await page.evaluate(() => (sandbox.game.scene.shadowsEnabled = false)); // They are most of a software frame.
    const pictures = [await picture()];
    expect(await picture()).toBe(pictures[0]);
    for (const label of ['Subdivided', 'Blocks', 'Points', 'Smooth']) {
      await page.getByRole('combobox', { name: 'Surface' }).selectOption({ label });
      if (label === 'Smooth') await page.getByLabel('Cut at').fill('0');
      pictures.push(await picture());
    }
    expect(new Set(pictures).size).toBe(5);
    await page.getByLabel('Repose').fill('44');
    expect(await page.evaluate(() => sandbox.world.sand.material.reposeDegrees)).toBe(44);
    expect(await page.textContent('#timings')).toContain(`Mass${(await mass()).toFixed(2)} kg`);
    for (const name of ['Views and materials', 'Timings', 'Cut-away']) await click(name);
    await page.evaluate(() => sandbox.orbit.view.update(Infinity));
  });

  test('a model in any format becomes a body, and a bad file gets a message', async () => {
    await openScene('Snow');
    await page.evaluate(() => (sandbox.hasWalker = false));
    for (const [name, content] of Object.entries(await modelFiles())) {
      expect(await openFile(name, content)).toMatchObject({ error: false });
      const [{ triangles, tallest }] = await page.evaluate(() =>
        sandbox.world.sand.bodies.map(({ mesh }) => ({
          triangles: (mesh.indices?.length ?? 0) / 3,
          tallest: Math.max(...Array.from(mesh.positions)),
        })),
      );
      expect([name, triangles, tallest]).toEqual([name, 4, 0.5]);
    }
    expect((await openFile('b.obj', `mtllib lost.mtl\nusemtl red\n${(await modelFiles())['a.obj']}`)).text).toContain(
      'lost.mtl',
    );
    const before = await page.evaluate(() => sandbox.world.sand.volume);
    await pointAt(0, 0);
    await hold(40);
    expect(await page.evaluate(() => sandbox.world.sand.volume)).toBeLessThan(before - 0.002);

    for (const [name, content] of Object.entries({
      '<img src=x>.png': 'x',
      'a.obj': '',
      'a.glb': 'glTF',
      'a.ase': 'x',
    })) {
      expect([name, (await openFile(name, content)).error]).toEqual([name, true]);
    }
    expect(await page.evaluate(() => [sandbox.toolName, document.images.length])).toEqual(['model', 0]);
  });

  test('Rapier is fetched only for its scene, where things rest, the heavier ones deeper', async () => {
    expect(fetched.filter((url) => /physics/.test(url))).toEqual([]);
    await openScene('Sinking');
    expect(fetched.filter((url) => /physics/.test(url))).toHaveLength(1);
    const heights = () => page.evaluate(() => sandbox.physics?.things.map(({ model }) => model.body.position.y) ?? []);
    await step(90);
    const landed = await heights();
    await step(30);
    (await heights()).forEach((y, i) => expect(Math.abs(y - landed[i])).toBeLessThan(0.003));
    // The two balls have a radius of 0.16 m, on sand 0.24 m deep.
    const [beachBall, , , ironBall] = landed;
    expect(beachBall).toBeGreaterThan(0.37);
    expect(ironBall).toBeLessThan(beachBall - 0.04);
    expect(ironBall).toBeGreaterThan(0.2);

    await pointAt(0, -0.7, 1);
    await hold(2);
    const saved = await save();
    const counts = [];
    for (const act of [
      () => click('Undo'),
      () => click('Redo'),
      () => openScene('Mud'),
      () => openFile('things.sand', saved),
    ]) {
      await act();
      await step(2);
      counts.push((await heights()).length);
    }
    expect(counts).toEqual([5, 6, 0, 6]);
    expect((await heights())[3]).toBeCloseTo(ironBall, 2);
  });

  test.each([
    // Its centre of mass is over the middle of its foot, and 12 cm from the middle of its bounds.
    ['pyramid', 'v 0 0 0\nv 3 0 0\nv 0 0 3\nv 1 1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3'],
    ['sheet', 'v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4'],
  ])('a %s of your own that is dropped there lands level, and rests', async (_, obj) => {
    await openScene('Sinking');
    await page.waitForFunction(() => sandbox.physics?.things.length === 5);
    expect(await openFile('thing.obj', obj)).toMatchObject({ error: false });
    await step(60);
    const { y, tilt, speed } = await page.evaluate(() => {
      const { rigid } = sandbox.physics.things[5];
      const [turn, way] = [rigid.rotation(), rigid.linvel()];
      return { y: rigid.translation().y, tilt: 2 * Math.hypot(turn.x, turn.z), speed: Math.hypot(way.x, way.y, way.z) };
    });
    expect(y).toBeGreaterThan(0.18);
    expect(y).toBeLessThan(0.26);
    expect(tilt).toBeLessThan(0.05);
    expect(speed).toBeLessThan(0.01);
  });
});
