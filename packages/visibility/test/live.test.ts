import { buildBsp, createHit, raycast } from '@engine/bsp';
import { createRandom, mergeMeshes, randomBetween, transformMesh, type MeshLike, type Vec3Like } from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { bakePvs, createCuller, type Culler, type CullObject, type CullScreen } from '@engine/visibility';
import { describe, expect, test } from 'vitest';
import { findStandingEyes } from '../src/cli/standing-eyes';
import { createCamera, type Lens } from './camera';
import { box, createCity } from './city';
import { boxAround, findWronglyCulled, randomPoint } from './oracle';
import { EAST, hall, sheet, wall, WEST } from './scenes';

const SCREEN = { width: 96, height: 54, multisampled: false };
const CRATE = boxAround(EAST, 0.5);
const shift = (x: number, y = 0, z = 0, scaleX = 1) => [scaleX, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

function seesEast(culler: Culler, eye: Vec3Like = WEST, lens?: Lens, screen: CullScreen = SCREEN): boolean {
  culler.update(createCamera(eye, 0, lens).matrix, screen);
  return culler.isBoxVisible(CRATE);
}

function cullerOf(...meshes: MeshLike[]): Culler {
  const culler = createCuller();
  for (const mesh of meshes) culler.add(mesh, { sides: 'both' });
  return culler;
}

describe('nothing that a ray through a pixel meets is culled', () => {
  test.each([1, 2, 3, 4])('among slanted, crossing, doubled and empty sheets (seed %i)', (seed) => {
    const random = createRandom(seed);
    const number = (reach: number) => (seed % 2 ? Math.round : Number)(randomBetween(random, -reach, reach));
    const side = (reach: number) => [0, 1, 2].map(() => (random() < 0.5 ? 0 : number(reach)));
    const sheets = Array.from({ length: 900 }, (_, i) => {
      const reach = i < 60 ? 14 : 1;
      return sheet([number(12), number(4), number(12)], side(reach), side(reach));
    });
    const mesh = mergeMeshes([...sheets, ...sheets.slice(0, 5)]);
    const [culler, bsp] = [createCuller(), buildBsp(mesh)];
    const object = culler.add(mesh, { sides: 'both' });
    let kept = 0;
    for (let view = 0; view < 16; view++) {
      const lens = { pitch: random() - 0.5, near: view % 3 ? 0.1 : 1, halfWidth: view % 4 ? undefined : 6 };
      const camera = createCamera(randomPoint(random, boxAround({ x: 0, y: 0, z: 0 }, 5)), 7 * random(), lens);
      culler.update(camera.matrix, SCREEN);
      expect(findWronglyCulled(culler, object, mesh, bsp, camera, SCREEN)).toEqual([]);
      kept += culler.triangleCount;
    }
    expect(kept / 16).toBeLessThan(mesh.indices.length / 3 / 4);
  });

  test.runIf(hasCorpus())('in the dungeon, where little else is kept', async () => {
    const mesh = await loadLevel('dungeon');
    const [culler, bsp] = [createCuller(), buildBsp(mesh)];
    const object = culler.add(mesh, { sides: 'both' });
    let kept = 0;
    findStandingEyes(mesh, bsp, boxAround(WEST, 1000), 20).forEach((eye, i) => {
      const camera = createCamera(eye, i);
      culler.update(camera.matrix, SCREEN);
      expect(findWronglyCulled(culler, object, mesh, bsp, camera, SCREEN)).toEqual([]);
      kept += culler.triangleCount;
    });
    expect(kept / 20).toBeLessThan(846);
  });

  test('while boxes come, go and move, in any number', () => {
    const random = createRandom(5);
    const [culler, cube, hit] = [createCuller(), box([-1, -1, -1], [1, 1, 1]), createHit()];
    const objects = new Map<CullObject, number[]>();
    const anywhere = () => shift(40 * random() - 20, 4 * random() - 2, 40 * random() - 20, random() < 0.5 ? 1 : -2);
    let hidden = 0;
    for (let frame = 0; frame < 40; frame++) {
      for (let i = frame % 10 ? 3 : 90; i > 0; i--) {
        const matrix = anywhere();
        objects.set(culler.add(cube, { matrix, sides: 'front', split: false }), matrix);
      }
      for (const object of objects.keys()) {
        const chance = random();
        if (chance < 0.05 && objects.delete(object)) object.remove();
        else if (chance < 0.2) object.setMatrix(objects.set(object, anywhere()).get(object));
      }
      const camera = createCamera({ x: -26, y: 0.5, z: 0 }, random() - 0.5);
      culler.update(camera.matrix, SCREEN);
      const bsp = buildBsp(mergeMeshes([...objects.values()].map((matrix) => transformMesh(matrix, cube))));
      const list = [...objects.keys()];
      for (let ray = 0; ray < 500; ray++) {
        const [column, row] = [Math.floor(96 * random()), 22 + Math.floor(10 * random())];
        const { origin, direction } = camera.sightLine((column + 0.5) / 48 - 1, (row + 0.5) / 27 - 1);
        if (raycast(bsp, origin, direction, 99, hit)) expect(list[Math.floor(hit.triangle / 12)].isVisible).toBe(true);
      }
      expect(culler.visible.slice(0, culler.visibleCount).filter((object) => objects.has(object)).length).toBe(
        list.filter(({ isVisible }) => isVisible).length,
      );
      hidden += (list.length - culler.visibleCount) / list.length;
    }
    expect(hidden / 40).toBeGreaterThan(0.5);
  });
});

describe('what hides', () => {
  test('a door does while it is there, and shows what is behind it in the frame that it moves', () => {
    const culler = createCuller();
    const door = culler.add(box([0, -1, -1], [0.1, 4, 7]));
    const after = (change: () => unknown) => (change(), seesEast(culler));
    expect([
      after(() => {}),
      after(() => door.setMatrix(shift(0, 9))),
      after(() => door.setMatrix(shift(0))),
      after(() => (door.occludes = false)),
      after(() => (door.occludes = true)),
      after(() => (door.enabled = false)),
      after(() => (door.enabled = true)),
      after(() => door.remove()),
    ]).toEqual([false, true, false, true, false, true, false, true]);
  });

  test('a face does only from a side that is drawn, in a mirror and a left-handed world too', () => {
    const hides = (sides: 'front' | 'back' | 'both' | undefined, scaleX = 1, flipsScreen = false) => {
      const culler = createCuller();
      culler.add(wall(), { sides, matrix: shift(0, 0, 0, scaleX) });
      const matrix = createCamera(WEST, 0).matrix.map((value, i) => (flipsScreen && i % 4 === 0 ? -value : value));
      culler.update(matrix, SCREEN);
      return !culler.isBoxVisible(CRATE);
    };
    // The wall's front faces east, away from the eye.
    expect([hides(undefined), hides('front'), hides('back'), hides('both')]).toEqual([false, false, true, true]);
    expect([hides(undefined, -1), hides('back', -1)]).toEqual([true, false]);
    expect([hides('front', 1, true), hides('back', 1, true)]).toEqual([false, true]);
  });

  test('a wall that the near plane has passed does not', () => {
    const eye = { ...WEST, x: -0.5 };
    expect([0.4, 0.6].map((near) => seesEast(cullerOf(wall()), eye, { near }))).toEqual([false, true]);
  });

  test('two meshes that meet do, however they are cut', () => {
    const halves = [
      wall(0, 0, 3.01),
      sheet([0, 0, 3.01], [0, 1.52, 0], [0, 0, 3]),
      sheet([0, 1.52, 3.01], [0, 2, 0], [0, 0, 3]),
    ];
    expect(seesEast(cullerOf(...halves), WEST, {}, { width: 1920, height: 1080 })).toBe(false);
  });

  test('a slit of a fifth of a pixel stays open on a multisampled screen, upright or level, wherever it falls', () => {
    const screen = { width: 1920, height: 1080 };
    const slit = (0.2 * 8) / 960;
    for (let at = 0; at < 0.02; at += 0.0013) {
      const upright = [wall(0, 0, 3 + at), wall(0, 3 + at + slit, 6)];
      const level = [
        sheet([0, 1.5 + at, 0], [0, -2, 0], [0, 0, 6]),
        sheet([0, 1.5 + at + slit, 0], [0, 2, 0], [0, 0, 6]),
      ];
      expect([upright, level].map((walls) => seesEast(cullerOf(...walls), WEST, {}, screen))).toEqual([true, true]);
    }
  });

  test.each([
    ['zero-to-one', false, 0.5, 0.5],
    ['zero-to-one', true, -0.5, 0.5],
    ['minus-one-to-one', true, -1, 0],
  ] as const)('depths from %s, reversed %s, give the same answers', (depthRange, reversedDepth, scale, offset) => {
    const culler = cullerOf(wall());
    for (const halfWidth of [undefined, 3]) {
      const answers = [0.4, 0.6].map((near) => {
        const { matrix } = createCamera({ ...WEST, x: -0.5 }, 0, { near, halfWidth });
        const changed = matrix.map((value, i) => (i % 4 === 2 ? scale * value + offset * matrix[i + 1] : value));
        culler.update(changed, { ...SCREEN, depthRange, reversedDepth });
        return culler.isBoxVisible(CRATE);
      });
      expect(answers).toEqual([false, true]);
    }
  });
});

test('lights and shadows count only where they reach what is seen', () => {
  const culler = cullerOf(hall(), wall());
  seesEast(culler);
  expect([3, 30].map((range) => culler.isLightVisible({ position: EAST, range }))).toEqual([false, true]);
  const casts = (x: number) => culler.isShadowVisible({ position: EAST }, boxAround({ ...EAST, x }, 0.2));
  expect([casts(6), casts(10)]).toEqual([true, false]);
});

test('a bake narrows what is kept, and its doors count', async () => {
  const level = [hall(), { ...wall(), door: 'gate' }];
  const culler = createCuller({ pvs: await bakePvs(level, { cellSize: 6 }) });
  // As it hides nothing here, only the bake can.
  const rooms = culler.add(level[0], { pvsMesh: 0, occludes: false });
  const crate = culler.addBox(CRATE);
  const look = () => (seesEast(culler), [crate.isVisible, rooms.listIndices(new Uint32Array(3 * 676)) / 3] as const);
  const [wasSeen, all] = look();
  culler.view.setDoor('gate', 'shut');
  const [isSeen, fewer] = look();
  expect([wasSeen, isSeen, fewer < 0.6 * all, fewer === culler.triangleCount]).toEqual([true, false, true, true]);
  expect(() => culler.add(wall(), { pvsMesh: 0 })).toThrow(expect.objectContaining({ code: 'PVS_MISMATCH' }));
});

test('the picture shows the near wall pale, the far one dark and the sky blue', () => {
  const culler = cullerOf(wall(-6, 0, 3), sheet([9, -9, 0], [0, 10.5, 0], [0, 0, 30]));
  seesEast(culler);
  const picture = { width: 2, height: 2, data: new Uint8Array(16) };
  culler.paintDepth(picture);
  expect([0, 1, 2, 3].map((pixel) => picture.data[4 * pixel])).toEqual([255, 16, 255, 70]);
});

test('a frame in a city, with things moving, allocates nothing', () => {
  const city = createCity(4);
  const culler = cullerOf(...city.meshes());
  const movers = city.eyes.slice(0, 20).map((eye) => culler.addBox(boxAround(eye, 1)));
  const [tower, out] = [culler.add(city.meshes()[0]), new Uint32Array(3 * 1164)];
  const cameras = city.eyes.slice(0, 8).map((eye, i) => createCamera(eye, i).matrix);
  const matrices = [0.5, 1.5].map((x) => Float64Array.from(shift(x)));
  const light = { position: city.eyes[3], range: 7.5 };
  const frame = (i: number) => {
    movers[i % 20].setMatrix(matrices[i % 2]);
    culler.update(cameras[i % 8], SCREEN);
    tower.listIndices(out);
    culler.isShadowVisible(light, CRATE);
  };
  expect(bytesPerCall(frame, { calls: 200, batches: 150 })).toBeLessThan(1);
});

test('mistaken arguments are named', () => {
  const culler = createCuller();
  const { matrix } = createCamera(WEST, 0);
  const object = culler.add(wall());
  expect(() => culler.add({ positions: [0, NaN, 0, 1, 0, 0, 0, 1, 0] })).toThrow(/Vertex 0/);
  expect(() => culler.add(wall(), { sides: 'double' as never })).toThrow(/sides/);
  expect(() => culler.addBox({} as never)).toThrow(/box.min/);
  expect(() => object.setMatrix([1, 2, 3])).toThrow(/16 finite numbers/);
  expect(() => object.listIndices(new Uint32Array(3))).toThrow(/out.length/);
  expect(() => culler.update(matrix, { width: 0, height: 9 })).toThrow(/screen.width/);
  expect(() => culler.update(matrix, undefined)).toThrow(/screen.width/);
  expect(() => culler.update(new Float32Array(16), SCREEN)).toThrow(/viewProjection/);
  object.remove();
  expect(() => object.setMatrix(shift(0))).toThrow(/removed/);
});
