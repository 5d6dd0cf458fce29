// Checks every level against rays: that nothing seen is hidden, and that little else is kept.
import { createHit, raycast } from '@engine/bsp';
import { createBox, createRandom, createVec3, randomDirection, randomIndex, type Vec3Like } from '@engine/math';
import { report } from '@engine/test-kit/bench';
import { findCell, getCellBounds, getChunk, isChunkVisible } from '@engine/visibility';
import { boxAround, chunksByTriangle, findWronglyHidden, randomPoint } from '../test/oracle';
import { bakeLevel, NAMES, type BakedLevel } from './levels';

const CELLS = 12;
const DENSE_RAYS = 400_000;
const SPARSE_RAYS = 10_000;
const random = createRandom(4);

/** The triangles in the chunks that a cell keeps, that dense sampling sees, and that the sparse rays alone see. */
function sampleCell({ mesh: { positions, indices }, bsp, pvs }: BakedLevel, start: Vec3Like): number[] {
  const cell = findCell(pvs, start);
  const bounds = getCellBounds(pvs, cell, createBox());
  const chunks = chunksByTriangle(pvs);
  const firstRay = new Float64Array(pvs.chunkCount).fill(Infinity);
  const [hit, direction] = [createHit(), createVec3()];
  let eye = start;
  for (let ray = 0; ray < DENSE_RAYS; ray++) {
    const other = ray % 4 === 0 && randomPoint(random, bounds);
    if (other && findCell(pvs, other) === cell) eye = other;
    randomDirection(random, direction);
    if (ray >= SPARSE_RAYS && ray % 4 !== 0) {
      const first = 3 * randomIndex(random, pvs.triangleCount);
      const [u, v] = [Math.sqrt(random()), random()];
      const at = (corner: number, axis: number): number => positions[3 * indices[first + corner] + axis];
      const mix = (axis: number): number => (1 - u) * at(0, axis) + u * (1 - v) * at(1, axis) + u * v * at(2, axis);
      Object.assign(direction, { x: mix(0) - eye.x, y: mix(1) - eye.y, z: mix(2) - eye.z });
    }
    if (!raycast(bsp, eye, direction, Infinity, hit)) continue;
    firstRay[chunks[hit.triangle]] = Math.min(firstRay[chunks[hit.triangle]], ray);
  }
  const total = (counts: (chunk: number) => boolean): number =>
    firstRay.reduce((sum, _, chunk) => (counts(chunk) ? sum + getChunk(pvs, chunk).triangles.length : sum), 0);
  return [
    total((chunk) => isChunkVisible(pvs, cell, chunk)),
    total((chunk) => firstRay[chunk] < DENSE_RAYS),
    total((chunk) => firstRay[chunk] < SPARSE_RAYS),
  ];
}

const rows = [];
for (const name of NAMES) {
  const level = await bakeLevel(name);
  const { pvs, bsp, eyes } = level;
  const wrong = findWronglyHidden(pvs, bsp, random, 1_000_000, () =>
    randomPoint(random, random() < 0.5 ? pvs.bounds : boxAround(eyes[randomIndex(random, eyes.length)], 1.5)),
  );
  if (wrong.length > 0) process.exitCode = 1;
  for (const ray of wrong.slice(0, 5)) console.error(`${name}: ${ray}`);
  const samples = eyes.slice(0, CELLS).map((eye) => sampleCell(level, eye));
  const [kept, dense, sparse] = [0, 1, 2].map((column) => samples.reduce((sum, sample) => sum + sample[column], 0));
  rows.push([name, wrong.length, kept / dense, 100 * (1 - sparse / dense)]);
  console.log(...rows[rows.length - 1]);
}
await report('visibility', {
  title: 'Against rays',
  method:
    'From `pnpm --filter @engine/visibility soak`, with the defaults. Wrongly hidden: of a million random rays, each from ' +
    'its own eye (half anywhere in the level, half within 1.5 m of a standing eye), those whose surface, or a random ' +
    `point on the way to it, was culled. The rest is summed over the cells of ${CELLS} standing eyes. Each casts 400,000 ` +
    'rays, most aimed at random triangles, and the triangles in the chunks that they hit count as seen. The last column ' +
    'is what a bake by 10,000 random rays a cell would have hidden of those.',
  columns: ['level', 'wrongly hidden', 'triangles kept, over seen', 'missed by 10,000 rays, %'],
  rows,
});
