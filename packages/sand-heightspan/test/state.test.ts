import { readFileSync } from 'node:fs';
import { createRandom, type QuatLike } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { createSand, createSandWorker, loadSand, type Sand, type SandWorker } from '@engine/sand-heightspan';
import { describe, expect, test } from 'vitest';
import { fuzz } from './fuzz';
import { countGrains } from './oracles';
import {
  FRAME,
  RECORDED_HASH,
  RECORDED_LAYERED_HASH,
  recordedLayeredScene,
  recordedScene,
  SNOW_ON_MUD,
} from './scenes';
import { at, ball, box, bucket, terrain, turn } from './shapes';

const FORMAT = { kind: 'sand', version: 2 };
const failure = (code: string) => expect.objectContaining({ code });

describe('determinism', () => {
  test.each([
    ['wasm', false],
    ['js', false],
    ['wasm', true],
  ] as const)('the recorded scene ends on its hash with %s (reloaded on the way: %s)', (kernel, reload) => {
    expect(recordedScene(kernel, reload).hash()).toBe(RECORDED_HASH);
    expect(recordedLayeredScene(kernel, reload).hash()).toBe(RECORDED_LAYERED_HASH);
  });

  test('the kernels agree on random play, and the hash sees a single grain', () => {
    const [wasm, js] = (['wasm', 'js'] as const).map(
      (kernel) => fuzz(11, 200, { material: 'mud', kernel }, Infinity).sand,
    );
    expect(wasm.hash()).toBe(js.hash());
    js.pour(at(0.2, 0.3, 0.2), 1e-6 / 65536);
    for (const sand of [wasm, js]) sand.settle();
    expect(wasm.hash()).not.toBe(js.hash());
  });
});

describe('saves', () => {
  test('a file of version 1 opens with all that it held', () => {
    const sand = loadSand(readFileSync(new URL('fixtures/version-1.sand', import.meta.url)));
    expect(sand).toMatchObject({ columns: 40, rows: 24, cellSize: 0.02, material: { compaction: 0.7 } });
    expect(sand.bodies.map(({ name, position }) => [name, position.x])).toEqual([['boot', 1.2]]);
    expect(sand.spansAt(1.6, 0.24).map(({ material }) => material)).toEqual(['sand', 'rock', 'sand']);
    expect(sand.heightAt(1.2, 0.24)).toBeCloseTo(0.06, 5);
    expect(sand.fallingCount).toBeGreaterThan(0);
    sand.settle();
    expect(sand.mass).toBeCloseTo((0.8 * 0.48 * 0.1 + 0.0003) * 200, 6);
  });

  test('cut, damaged, foreign and newer files are each refused by name', () => {
    const bytes = createSand({ columns: 20 }).save();
    const flipped = bytes.map((byte, i) => (i === 60 ? byte ^ 1 : byte));
    expect(() => loadSand(bytes.subarray(0, 50))).toThrow(failure('FILE_TRUNCATED'));
    expect(() => loadSand(flipped)).toThrow(failure('FILE_DAMAGED'));
    expect(() => loadSand(new TextEncoder().encode('<!doctype html>'))).toThrow(failure('FILE_FOREIGN'));
    expect(() => loadSand(packFile({ ...FORMAT, version: 3 }, unpackFile(FORMAT, bytes)))).toThrow(
      failure('FILE_TOO_NEW'),
    );
    expect(() => loadSand(packFile(FORMAT, { meta: {}, arrays: {} }))).toThrow(failure('FILE_DAMAGED'));
  });

  test('a file of version 2 opens with its ground, mask, layers, roof and your own data', () => {
    const sand = loadSand(readFileSync(new URL('fixtures/version-2.sand', import.meta.url)));
    expect(sand).toMatchObject({ columns: 50, refillRate: 0.001, userData: { level: 'hill' } });
    expect(sand.layers.map(({ name }) => name)).toEqual(['mud', 'snow']);
    expect(sand.groundAt(0.5, 0.9)).toBeCloseTo(1.05 + 0.25, 3);
    expect(sand.groundAt(0.99, 0.9)).toBeLessThan(1.11);
    expect([1.05, 1.12, 1.19, 1.27].map((y) => sand.layerAt(at(0.3, y, 0.3))?.name)).toEqual([
      'mud',
      'mud',
      undefined,
      'snow',
    ]);
    expect([sand.bodies[0].name, sand.fallingCount > 0]).toEqual(['boot', true]);
  });

  test.each([1, 2])(
    'a file of version %i with a good checksum and wrong content is refused, or else is a sound field',
    (version) => {
      const bytes = readFileSync(new URL(`fixtures/version-${version}.sand`, import.meta.url));
      const random = createRandom(5);
      let refused = 0;
      for (let i = 0; i < 100; i++) {
        const content = unpackFile(FORMAT, bytes);
        const array = content.arrays[['tiles', 'lengths', 'steps', 'steps', 'awake', 'falling'][i % 6]];
        array[Math.floor(random() * array.length)] += Math.round((random() - 0.5) * 2 ** (24 * random()));
        let sand: Sand;
        try {
          sand = loadSand(packFile({ ...FORMAT, version }, content));
        } catch (error) {
          expect(error).toEqual(failure('FILE_DAMAGED'));
          refused++;
          continue;
        }
        sand.setRefillRate(0);
        const { mass } = sand;
        sand.step(0.1);
        expect(sand.mass).toBe(mass);
      }
      expect(refused).toBeGreaterThan(40);
    },
  );
});

describe('undo', () => {
  test('goes back and forth through every state, and the field goes on from there as it did', () => {
    const { sand } = fuzz(2, 50, { material: 'snow' }, Infinity);
    const act = (i: number) => {
      sand.pour(at(0.05 * i, 0.3, 0.2), 0.0001);
      sand.bodies[i % 4].moveTo(at(0.3 - 0.04 * i, 0.05, 0.06 * i));
      if (i === 3) sand.addRock(ball(0.04), { position: at(0.3, 0.05, 0.3) });
      sand.step(0.1);
    };
    const hashes = [sand.hash()];
    for (let i = 0; i < 5; i++) {
      sand.checkpoint();
      act(i);
      hashes.push(sand.hash());
    }
    for (let i = 4; i >= 0; i--) expect([sand.undo(), sand.hash()]).toEqual([true, hashes[i]]);
    expect([sand.canUndo, sand.undo()]).toEqual([false, false]);
    for (const i of [1, 2]) expect([sand.redo(), sand.hash()]).toEqual([true, hashes[i]]);
    sand.checkpoint();
    act(2);
    expect([sand.hash(), sand.canRedo]).toEqual([hashes[3], false]);
  });

  test('keeps the bodies and the material that there are now', () => {
    const sand = createSand({ columns: 40 });
    const gone = sand.addBody(ball(0.05), { position: at(0.1, 0.1, 0.1) });
    sand.checkpoint();
    gone.remove();
    const added = sand.addBody(ball(0.05), { position: at(0.3, 0.1, 0.3) });
    sand.setMaterial('mud');
    sand.dig(at(0.2, 0.1, 0.2), 0.05);
    sand.undo();
    expect(sand.bodies).toEqual([added]);
    expect([0.1, 0.3].map((place) => sand.materialAt(at(place, 0.1, place)))).toEqual(['air', 'body']);
    expect(sand.material.reposeDegrees).toBe(18);
    expect(countGrains(sand)).toBe(1600 * 10 * 65536);
    expect(loadSand(sand.save()).hash()).toBe(sand.hash());
  });
});

describe('undo while code drives a body', () => {
  test('leaves the sand as it was restored, until the body is pushed on', () => {
    const sand = createSand({ columns: 100, rows: 40 });
    const plough = sand.addBody(box(0.1, 0.1, 0.1), { position: at(0.1, 0.2, 0.2) });
    const drive = (x: number, y: number) => {
      plough.moveTo(at(x, y, 0.2));
      sand.settle();
      return sand.exportHeights();
    };
    const level = sand.exportHeights();
    sand.checkpoint();
    drive(0.2, 0.13);
    drive(0.6, 0.13);
    sand.undo();
    expect(drive(0.6, 0.13)).toEqual(level);
    expect(loadSand(sand.save()).materialAt(at(0.6, 0.09, 0.2))).toBe('sand');
    expect(drive(0.6, 0.14)).toEqual(level);
    expect(drive(0.6, 0.3)).toEqual(level);
    drive(0.6, 0.13);
    expect(sand.heightAt(0.6, 0.2)).toBeCloseTo(0.08, 3);
    sand.redo();
    sand.undo();
    drive(0.6, 0.13);
    drive(0.9, 0.13);
    expect(sand.heightAt(0.85, 0.2)).toBeLessThan(0.09);
  });

  test('a restored load goes with the body', () => {
    const sand = createSand({ columns: 100, rows: 40 });
    const pail = sand.addBody(bucket(0.1, 0.18, 0.01), { position: at(0.2, 0.4, 0.2) });
    sand.pour(at(0.2, 0.5, 0.2), 0.001, { radius: 0.03 });
    sand.settle();
    sand.checkpoint();
    pail.teleport(at(0.7, 0.4, 0.2));
    sand.settle();
    sand.undo();
    pail.moveTo(at(0.7, 0.4, 0.2));
    sand.settle();
    expect([pail.position.x, pail.carriedVolume]).toEqual([0.7, expect.closeTo(0.001, 9)]);
  });
});

test('an undo of everything brings back bodies with their loads, and materials', () => {
  const sand = createSand({ columns: 40 });
  const pail = sand.addBody(bucket(0.1, 0.18, 0.01), { position: at(0.2, 0.4, 0.2) });
  sand.pour(at(0.2, 0.5, 0.2), 0.001, { radius: 0.03 });
  sand.settle();
  const before = sand.hash();
  sand.checkpoint();
  pail.remove();
  const added = sand.addBody(ball(0.05), { position: at(0.3, 0.1, 0.3) });
  sand.setMaterial('mud');
  sand.settle();
  const after = sand.hash();
  sand.undo({ everything: true });
  expect([sand.hash(), sand.material.reposeDegrees, sand.bodies.length, sand.bodies[0] === pail]).toEqual([
    before,
    30,
    1,
    true,
  ]);
  sand.redo({ everything: true });
  expect([sand.hash(), sand.material.reposeDegrees, sand.bodies.length, sand.bodies[0] === added]).toEqual([
    after,
    18,
    1,
    true,
  ]);
});

describe('a worker', () => {
  test('takes a ground, a mask and layers', async () => {
    const options = {
      ground: terrain(2, 2, (x) => x / 4),
      mask: (x: number) => x / 2,
      layers: SNOW_ON_MUD,
      refillRate: 0.01,
    };
    const [local, worker] = [createSand(options), await createSandWorker(options)];
    for (const sand of [local, worker]) {
      await sand.press(ball(0.2), { position: at(1.5, 0.6, 1) });
      await sand.pour(at(1, 1, 1), 0.01, { layer: 'mud' });
      await sand.step(1);
    }
    expect([worker.field.hash(), worker.field.layers[0].mass]).toEqual([local.hash(), local.layers[0].mass]);
    worker.dispose();
  });

  /** Like a Babylon vector, it keeps its parts behind accessors. */
  const hidden = (x: number, y: number, z: number) => Object.create({ x, y, z });

  async function play(sand: Sand | SandWorker) {
    await sand.addRock(box(0.2, 0.02, 0.2), { position: hidden(0.4, 0.2, 0.3) });
    const body = await sand.addBody(box(0.1, 0.1, 0.1), { position: hidden(0.15, 0.2, 0.3), name: 'crate' });
    const spare = await sand.addBody(ball(0.03));
    const results: unknown[] = [await sand.pour(hidden(0.4, 0.4, 0.3), 0.001)];
    body.moveTo(at(0.15, 0.13, 0.3), turn(0, 1, 0, 0.2));
    await sand.step(FRAME);
    await sand.setMaterial('snow');
    await sand.checkpoint();
    results.push(await sand.dig(at(0.3, 0.1, 0.1), 0.04), await sand.undo());
    await spare.remove();
    body.moveTo(at(0.2, 0.12, 0.3));
    await sand.step(0.25);
    return [...results, body.name, { ...body.position }, body.contact().force];
  }

  test('gives the same results and the same bits, and its mirror saves like the real field', async () => {
    const local = createSand({ columns: 60 });
    const worker = await createSandWorker({ columns: 60 });
    expect(await play(worker)).toEqual(await play(local));
    expect([worker.field.hash(), worker.field.volume, worker.field.resting]).toEqual([
      local.hash(),
      local.volume,
      false,
    ]);
    const second = await createSandWorker(worker.field.save());
    await Promise.all([second.settle(), local.settle()]);
    expect([second.field.hash(), second.field.resting]).toEqual([local.hash(), true]);
    expect((await second.addBody(ball(0.03))).id).toBe(local.addBody(ball(0.03)).id);
    for (const each of [worker, second]) each.dispose();
  });

  test('a move with no rotation keeps the last one given, even while that is on its way', async () => {
    const worker = await createSandWorker({ columns: 20 });
    const body = await worker.addBody(ball(0.03));
    const [first, second, third] = [0.2, 0.4, 0.6].map((tangent) => turn(0, 1, 0, tangent));
    const place = at(0.1, 0.3, 0.1);
    const moveAndStep = async (rotation: QuatLike) => {
      body.moveTo(place);
      await worker.step(FRAME);
      expect({ ...body.rotation }).toEqual(rotation);
    };
    body.moveTo(place, first);
    await Promise.all([worker.step(FRAME), moveAndStep(first)]);
    await Promise.all([body.teleport(place, second), moveAndStep(second)]);
    body.moveTo(place, third);
    await moveAndStep(third);
    worker.dispose();
  });

  test('refuses to move a removed body', async () => {
    const worker = await createSandWorker({ columns: 20 });
    const body = await worker.addBody(ball(0.03));
    await Promise.all([body.remove(), expect(body.teleport(at(0, 0, 0))).rejects.toEqual(failure('BODY_REMOVED'))]);
    expect(() => body.moveTo(at(0, 0, 0))).toThrow(failure('BODY_REMOVED'));
    await body.remove();
    worker.dispose();
  });

  test("keeps the mirror's material as one object until it changes", async () => {
    const worker = await createSandWorker({ columns: 20 });
    const { material } = worker.field;
    await worker.step(FRAME);
    expect(worker.field.material).toBe(material);
    worker.dispose();
  });

  test('carries errors across, and goes on', async () => {
    await expect(createSandWorker({ columns: -1 })).rejects.toEqual(failure('BAD_OPTION'));
    const worker = await createSandWorker({ columns: 20 });
    await expect(worker.pour(at(NaN, 0, 0), 1)).rejects.toEqual(failure('BAD_OPTION'));
    expect(await worker.dig(at(0.1, 0.1, 0.1), 0.03)).toBeGreaterThan(0);
    worker.dispose();
    await expect(worker.step(FRAME)).rejects.toEqual(failure('WORKER_STOPPED'));
  });
});
