import { buildBsp } from '@engine/bsp';
import { createBox, createRandom, mergeMeshes, randomBetween, type MeshLike } from '@engine/math';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { mazeMesh } from '@engine/test-kit/maze';
import * as visibility from '@engine/visibility';
import { describe, expect, test } from 'vitest';
import { boxAround, findWronglyHidden, randomPoint } from './oracle';
import { EAST, hall, sheet, wall, WEST } from './scenes';

const { bakePvs, createView, findCell, getCellBounds, getChunk, getChunkIndices, isBoxVisible, savePvs } = visibility;
const seesEast = (pvs: visibility.Pvs, eye = WEST) => isBoxVisible(pvs, eye, boxAround(EAST, 0.5));

async function expectConservative(mesh: MeshLike, options: visibility.BakeOptions, rays: number) {
  const pvs = await bakePvs(mesh, options);
  const random = createRandom(1);
  const wrong = findWronglyHidden(pvs, buildBsp(mesh), random, rays, () => randomPoint(random, pvs.eyeBounds));
  expect(wrong.slice(0, 3)).toEqual([]);
  return pvs;
}

describe('nothing that a ray sees is hidden', () => {
  test('in the maze, where most is', async () => {
    const maze = mazeMesh();
    const view = createView(await expectConservative(maze, { eyeBounds: maze.bounds }, 100_000));
    view.update({ ...maze.spawns[0], y: 1.6 });
    expect(view.triangleCount).toBeLessThan(maze.indices.length / 3 / 2.5);
  });

  test.runIf(hasCorpus())('in the dungeon, with its seams', async () => {
    await expectConservative(await loadLevel('dungeon'), { cellSize: 16 }, 60_000);
  });

  test('in a level so large that its small triangles are grouped', async () => {
    const random = createRandom(1);
    const leaves = Array.from({ length: 204_000 }, () => {
      const { x, y, z } = randomPoint(random, boxAround({ x: 0, y: 1.5, z: 3 }, 1.4));
      return [8 * x, y, z, 8 * x + 0.02, y, z, 8 * x, y + 0.02, z + 0.02];
    }).flat();
    const mesh = mergeMeshes([hall(), wall(), { positions: leaves }]);
    const view = createView(await expectConservative(mesh, { chunkTriangles: 1000, cellSize: 3 }, 20_000));
    view.update(WEST);
    expect(view.triangleCount / 204_678).toBeLessThan(0.7);
  });

  test.each([
    [1, 0, {}],
    [2, 0, { grid: { x: 5, y: 2, z: 4 } }],
    [3, 10_000, { chunkTriangles: 1 }],
    [4, 0, { cellSize: 10, chunkTriangles: 1 }],
  ])('among slanted, crossing, doubled and empty sheets (seed %i, %i m out, %j)', async (seed, offset, options) => {
    const random = createRandom(seed);
    // Whole numbers make shared planes and touching edges common.
    const number = (reach: number) => (seed % 2 ? Math.round : Number)(randomBetween(random, -reach, reach));
    const side = () => [0, 1, 2].map(() => (random() < 0.5 ? 0 : number(14)));
    const sheets = Array.from({ length: 70 }, () => sheet([offset + number(8), number(4), number(8)], side(), side()));
    await expectConservative(mergeMeshes([...sheets, ...sheets.slice(0, 5)]), options, 40_000);
  });
});

describe('what hides', () => {
  test('a wall does, and glass does not', async () => {
    expect(seesEast(await bakePvs([hall(), wall()]))).toBe(false);
    expect(seesEast(await bakePvs([hall(), { ...wall(), occludes: false }]))).toBe(true);
  });

  test('a wall under an open sky hides what stands on the ground, and not what flies over it', async () => {
    const pvs = await bakePvs([sheet([-12, 0, 0], [0, 0, 6], [24, 0, 0]), wall()]);
    const seen = [0.5, 9].map((y) => isBoxVisible(pvs, WEST, boxAround({ ...EAST, y }, 0.5)));
    expect(seen).toEqual([false, true]);
  });

  test('two doors that are not in line do', async () => {
    expect(seesEast(await bakePvs([hall(), wall(-1, 0, 5), wall(1, 1, 6)]))).toBe(false);
  });

  test('a slit far under the tolerance stays open, and a lapped seam is shut', async () => {
    expect(seesEast(await bakePvs([hall(), wall(0, 0, 2.999), wall(0, 3.001, 6)]))).toBe(true);
    expect(seesEast(await bakePvs([hall(), wall(0, 0, 3.2), wall(0.002, 2.8, 6)]))).toBe(false);
  });

  test('nothing does for an eye outside the baked space', async () => {
    const eyeBounds = { min: { x: -Infinity, y: 1, z: -Infinity }, max: { x: Infinity, y: 2, z: Infinity } };
    const pvs = await bakePvs([hall(), wall()], { eyeBounds });
    expect([1.5, 2.5, 40, NaN].map((y) => seesEast(pvs, { ...WEST, y }))).toEqual([false, true, true, true]);
  });

  test('an empty level, or a lone floor, is a level', async () => {
    expect(seesEast(await bakePvs([]), { x: 0, y: 0, z: 0 })).toBe(true);
    expect(seesEast(await bakePvs(sheet([-20, 0, -20], [0, 0, 40], [40, 0, 0])))).toBe(true);
  });
});

test('a grid has equal cells', async () => {
  const pvs = await bakePvs([hall(), wall()], { grid: { x: 4, z: 2 } });
  expect(pvs.cellCount).toBe(8);
  const cell = getCellBounds(pvs, findCell(pvs, { x: -8, y: 1, z: 1 }), createBox());
  expect(cell).toMatchObject({ min: { x: -12, y: 0, z: 0 }, max: { x: -6, y: 3, z: 3 } });
  expect(seesEast(pvs)).toBe(false);
});

test('chunks hold each triangle once, and keep meshes apart', async () => {
  const mesh = hall();
  const pvs = await bakePvs([mesh, wall(), { ...hall(), split: false }]);
  const chunks = Array.from({ length: pvs.chunkCount }, (_, chunk) => getChunk(pvs, chunk));
  expect(chunks.slice(-2).map((chunk) => [chunk.mesh, chunk.triangles.length])).toEqual([
    [1, 2],
    [2, 676],
  ]);
  const triangles = chunks.slice(0, -2).flatMap((chunk) => [...chunk.triangles]);
  expect(chunks.length).toBeGreaterThan(20);
  expect(triangles.toSorted((a, b) => a - b)).toEqual([...triangles.keys()]);
  const corners = [...chunks[3].triangles].flatMap((triangle) => [
    ...mesh.indices.slice(3 * triangle, 3 * triangle + 3),
  ]);
  expect([...getChunkIndices(pvs, 3, mesh.indices)]).toEqual(corners);
});

test('the bytes do not depend on the number of workers, and progress rises to 1', async () => {
  const shares: number[] = [];
  const level = [hall(), wall(-1, 0, 5), wall(1, 1, 6)];
  const one = await bakePvs(level, { workers: 1 });
  const three = await bakePvs(level, { workers: 3, onProgress: (share) => shares.push(share) });
  expect(Buffer.compare(savePvs(one), savePvs(three))).toBe(0);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0], shares.at(-1), shares.length > 5]).toEqual([0, 1, true]);
});

test.each([0, 0.1, 0.7])('a bake is cancelled once %f is done', async (when) => {
  const controller = new AbortController();
  const onProgress = (share: number) => share >= when && controller.abort(new Error('enough'));
  await expect(bakePvs(hall(), { signal: controller.signal, onProgress })).rejects.toThrow('enough');
});

test.each([
  [[hall(), { positions: [0, NaN, 0, 1, 0, 0, 0, 1, 0] }], {}, 'BAD_MESH', /Mesh 1: Vertex 0/],
  [null, {}, 'BAD_MESH', /not a mesh/],
  [sheet([1e9, 0, 0], [1, 0, 0], [0, 1, 0]), {}, 'LEVEL_TOO_LARGE', /from the origin/],
  [hall(), { cellSize: 0 }, 'BAD_OPTION', /cellSize is 0/],
  [hall(), { workers: 1.5 }, 'BAD_OPTION', /workers/],
  [hall(), { grid: { x: 10 } }, 'BAD_OPTION', /grid.z/],
  [hall(), { grid: { x: 1, z: 1 }, cellSize: 1 }, 'BAD_OPTION', /Give one/],
  [hall(), { eyeBounds: { min: EAST, max: WEST } }, 'BAD_OPTION', /eyeBounds/],
  [hall(), { cellSize: 0.01 }, 'BAKE_TOO_LARGE', /larger cellSize/],
  [hall(), { grid: { x: 1000, z: 1000 } }, 'BAKE_TOO_LARGE', /coarser grid/],
  [hall(), { maxBytes: 1000 }, 'BAKE_TOO_LARGE', /raise maxBytes/],
])('bad input %# is refused before any work', async (level, options, code, message) => {
  const onProgress = () => expect.unreachable();
  const bake = bakePvs(level as MeshLike, { ...(options as visibility.BakeOptions), onProgress });
  await expect(bake).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
