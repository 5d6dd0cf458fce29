import { buildBsp, createHit, raycast } from '@engine/bsp';
import { createRandom, createVec3, mergeMeshes, randomDirection } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { bakePvs, createView, isBoxVisible, loadPvs, savePvs } from '@engine/visibility';
import { expect, test } from 'vitest';
import { box } from './city';
import { boxAround, chunksByTriangle, randomPoint } from './oracle';
import { EAST, hall, sheet, wall, WEST } from './scenes';

// Two doors side by side in one wall; then a thick one in a frame; then a slanted one.
const doors = {
  left: wall(-4, 0, 2),
  right: wall(-4, 4, 6),
  thick: box([0.9, 0, 1.9], [1.1, 3, 4.1]),
  slanted: sheet([4, 0, 0], [0, 3, 0], [2, 0, 6]),
};
const walls = mergeMeshes([hall(), wall(-4, 2, 4), wall(1, 0, 2), wall(1, 4, 6)]);
const baked = await bakePvs([walls, ...Object.entries(doors).map(([door, mesh]) => ({ ...mesh, door }))]);
const pvs = loadPvs(savePvs(baked));

function viewWith(shut: string[]) {
  const view = createView(pvs);
  for (const door of shut) view.setDoor(door, 'shut');
  return view;
}

test('with any set of doors shut, nothing that a ray sees is hidden, from a point or from a box', () => {
  const [random, hit, direction, chunks] = [createRandom(1), createHit(), createVec3(), chunksByTriangle(pvs, 0)];
  for (let set = 0; set < 16; set++) {
    const shut = pvs.doors.filter((_, i) => (set >> i) & 1);
    const [view, bsp] = [viewWith(shut), buildBsp(mergeMeshes([walls, ...shut.map((door) => doors[door])]))];
    for (let ray = 0; ray < 3000; ray++) {
      const eye = randomPoint(random, pvs.bounds);
      view.update(ray % 4 ? eye : boxAround(randomPoint(random, boxAround(eye, 0.3)), 0.3));
      randomDirection(random, direction).x *= 8;
      if (!raycast(bsp, eye, direction, Infinity, hit)) continue;
      const isChunkKept = hit.triangle >= walls.indices.length / 3 || view.isChunkVisible(chunks[hit.triangle]);
      if (!isChunkKept || !view.isBoxVisible(boxAround(hit.point, 0)))
        expect.fail(JSON.stringify({ shut, eye, direction }));
    }
  }
});

test('a shut door hides, unless another leads past it', () => {
  const sees = (shut: string[], x: number) => {
    const view = viewWith(shut);
    view.update({ ...WEST, z: 1 });
    return view.isBoxVisible({ min: { x, y: 0, z: 0 }, max: { x: x + 0.5, y: 3, z: 6 } });
  };
  expect([[], ['left'], ['left', 'right']].map((shut) => sees(shut, -2))).toEqual([true, true, false]);
  expect([[], ['thick'], ['slanted']].map((shut) => sees(shut, 2))).toEqual([true, false, true]);
  expect([[], ['thick'], ['slanted']].map((shut) => sees(shut, 10))).toEqual([true, false, false]);
});

test('doors are open until a view is told, and a list of boxes follows them', () => {
  const eye = { ...WEST, x: -1 };
  const [view, visible] = [createView(pvs), new Uint32Array(1)];
  const counts = (['open', 'shut', 'open'] as const).map((state) => {
    view.setDoor('thick', state);
    view.update(eye);
    return view.cullBoxes([8, 1, 2, 9, 2, 3], visible);
  });
  expect([isBoxVisible(pvs, eye, boxAround(EAST, 0.5)), ...counts]).toEqual([true, 1, 0, 1]);
  expect(() => view.setDoor('gate', 'shut')).toThrow(/"left","right"/);
  expect(() => view.setDoor('left', true as never)).toThrow(/"open","shut"/);
});

test('a file keeps its doors, and one whose doors are damaged is refused', () => {
  expect(pvs).toEqual(baked);
  const format = { kind: 'pvs', version: 1 };
  const content = unpackFile(format, savePvs(pvs));
  const { doorCells, ...rest } = content.arrays;
  for (const arrays of [rest, { ...rest, doorCells: doorCells.map(() => 1e6) }]) {
    expect(() => loadPvs(packFile(format, { ...content, arrays }))).toThrow(
      expect.objectContaining({ code: 'FILE_DAMAGED' }),
    );
  }
});
