// Shortest paths by other means than the package's: solid voxels, fast marching over all of them, and then random
// shortcuts that three-mesh-bvh checks. It is slow, and plain.
import { createRandom } from '@engine/math';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

const CELL = 0.2;
/** Listeners stand within this many metres of their source, and count if a path of `EARSHOT` reaches them. */
const SPREAD = 20;
const EARSHOT = 45;
const EAR_HEIGHT = 1.5;

export function createOracle({ positions, indices }) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
    .setIndex(new BufferAttribute(Uint32Array.from(indices), 1));
  geometry.computeBoundingBox();
  const tree = new MeshBVH(geometry);
  const ray = new Ray();
  const cast = (from, to) => {
    ray.origin.copy(from);
    ray.direction.subVectors(to, from).normalize();
    return tree.raycastFirst(ray, DoubleSide, 0, from.distanceTo(to));
  };
  const triangle = (index) =>
    new Triangle().setFromAttributeAndIndices(geometry.attributes.position, ...indices.slice(3 * index, 3 * index + 3));
  return { box: geometry.boundingBox, cast, triangle, count: indices.length / 3 };
}

/** Marks every voxel near `centre` that a triangle touches, by strewing points over it. */
function voxelize(oracle, centre, reach) {
  const least = centre.clone().subScalar(reach).max(oracle.box.min.clone().subScalar(1.013));
  const most = centre.clone().addScalar(reach).min(oracle.box.max.clone().addScalar(2.5));
  const [nx, ny, nz] = most.clone().sub(least).divideScalar(CELL).ceil().toArray();
  const solid = new Uint8Array(nx * ny * nz);
  const cellAt = (x, y, z) => {
    const [i, j, k] = [(x - least.x) / CELL, (y - least.y) / CELL, (z - least.z) / CELL];
    return i >= 0 && j >= 0 && k >= 0 && i < nx && j < ny && k < nz ? (i | 0) + nx * ((j | 0) + ny * (k | 0)) : -1;
  };
  const strew = (a, b, c) => {
    if (['x', 'y', 'z'].some((k) => Math.max(a[k], b[k], c[k]) < least[k] || Math.min(a[k], b[k], c[k]) > most[k]))
      return;
    const sides = [a.distanceTo(b), b.distanceTo(c), c.distanceTo(a)];
    const longest = Math.max(...sides);
    if (longest > 2) {
      const [p, q, r] = [a, b, c, a, b].slice(sides.indexOf(longest));
      const middle = p.clone().lerp(q, 0.5);
      strew(p, middle, r);
      strew(middle, q, r);
      return;
    }
    const steps = Math.ceil(longest / (0.4 * CELL)) + 1;
    for (let i = 0; i <= steps; i++) {
      for (let j = 0; i + j <= steps; j++) {
        const [u, v, w] = [i / steps, j / steps, 1 - (i + j) / steps];
        const cell = cellAt(u * a.x + v * b.x + w * c.x, u * a.y + v * b.y + w * c.y, u * a.z + v * b.z + w * c.z);
        if (cell >= 0) solid[cell] = 1;
      }
    }
  };
  for (let index = 0; index < oracle.count; index++) {
    const { a, b, c } = oracle.triangle(index);
    strew(a, b, c);
  }
  // A solid rim, so that the march needs no test of bounds.
  for (let k = 0, cell = 0; k < nz; k++)
    for (let j = 0; j < ny; j++)
      for (let i = 0; i < nx; i++, cell++)
        if (!i || !j || !k || i === nx - 1 || j === ny - 1 || k === nz - 1) solid[cell] = 1;
  const centreOf = (cell) =>
    new Vector3(cell % nx, Math.floor(cell / nx) % ny, Math.floor(cell / (nx * ny)))
      .addScalar(0.5)
      .multiplyScalar(CELL)
      .add(least);
  return { solid, strides: [1, nx, nx * ny], cellOf: ({ x, y, z }) => cellAt(x, y, z), centreOf };
}

/** The distance to each voxel, in voxels. Voxels are taken from buckets an eighth of a voxel wide, in place of a heap. */
function march({ solid, strides: [, sy, sz] }, start, goals, limit) {
  const times = new Float32Array(solid.length).fill(Infinity);
  const isDone = solid.slice();
  const buckets = Array.from({ length: Math.ceil(8 * (limit + 2)) }, () => []);
  const steps = [1, -1, sy, -sy, sz, -sz];
  times[start] = 0;
  buckets[0].push(start);
  for (let bucket = 0; bucket < 8 * limit && goals.some((goal) => !isDone[goal]); bucket++) {
    for (const cell of buckets[bucket]) {
      if (isDone[cell]) continue;
      isDone[cell] = 1;
      for (let step = 0; step < 6; step++) {
        const next = cell + steps[step];
        if (isDone[next]) continue;
        const x = Math.min(times[next - 1], times[next + 1]);
        const y = Math.min(times[next - sy], times[next + sy]);
        const z = Math.min(times[next - sz], times[next + sz]);
        const a = Math.min(x, y, z);
        const b = Math.max(Math.min(x, y), Math.min(Math.max(x, y), z));
        const c = Math.max(x, y, z);
        let time = a + 1;
        if (time > b) time = (a + b + Math.sqrt(2 - (a - b) ** 2)) / 2;
        if (time > c) time = (a + b + c + Math.sqrt(3 - (a - b) ** 2 - (b - c) ** 2 - (a - c) ** 2)) / 3;
        if (!(time < times[next])) continue;
        times[next] = time;
        buckets[Math.max(bucket, Math.floor(8 * time))].push(next);
      }
    }
    buckets[bucket] = [];
  }
  return times;
}

/** Walks downhill, along each axis in proportion to its slope. */
function descend(grid, times, cell) {
  const path = [grid.centreOf(cell)];
  const owed = [0, 0, 0];
  while (times[cell] > 0) {
    const steps = grid.strides.map((stride) => (times[cell - stride] < times[cell + stride] ? -stride : stride));
    const slopes = steps.map((step) => Math.max(0, times[cell] - times[cell + step]));
    const total = slopes[0] + slopes[1] + slopes[2];
    slopes.forEach((slope, axis) => (owed[axis] += slope / total));
    const axis = [0, 1, 2].filter((each) => slopes[each] > 0).sort((a, b) => owed[b] - owed[a])[0];
    owed[axis]--;
    path.push(grid.centreOf((cell += steps[axis])));
  }
  return path;
}

const lengthOf = (path) => path.reduce((sum, point, i) => sum + (i ? point.distanceTo(path[i - 1]) : 0), 0);

/** Straightens random stretches, wholly or along one axis, wherever that crosses no triangle. */
function shorten(oracle, path, random) {
  for (let round = 0; round < 700; round++) {
    const places = [random(), random()].map(
      (share) => Math.max(0, Math.min(1, 1.2 * share - 0.1)) * (path.length - 1.0001),
    );
    const [from, to] = places.sort((a, b) => a - b);
    const at = (place) => path[Math.floor(place)].clone().lerp(path[Math.floor(place) + 1], place % 1);
    const old = [at(from), ...path.slice(Math.floor(from) + 1, Math.floor(to) + 1), at(to)];
    const [first, last, length] = [old[0], old.at(-1), lengthOf(old)];
    const axis = round > 100 && ['x', 'y', 'z'][round % 5];
    const level = (point, i) => first[axis] + ((last[axis] - first[axis]) * lengthOf(old.slice(0, i + 1))) / length;
    const fresh = axis
      ? old.map((point, i) => Object.assign(point.clone(), { [axis]: level(point, i) }))
      : [first, last];
    if (!(lengthOf(fresh) < length - 2e-3) || fresh.some((point, i) => i && oracle.cast(fresh[i - 1], point))) continue;
    path = [...path.slice(0, Math.floor(from) + 1), ...fresh, ...path.slice(Math.floor(to) + 1)];
  }
  return path;
}

/** The place at ear height over the floor below a point, if there is such a floor with headroom. */
export function standAt(oracle, above) {
  const floor = oracle.cast(above, above.clone().setY(above.y - 12));
  if (!floor || floor.face.normal.y < 0.7) return undefined;
  const ear = floor.point.clone().setY(floor.point.y + EAR_HEIGHT);
  return oracle.cast(floor.point.clone().setY(floor.point.y + 0.01), ear) ? undefined : ear;
}

/**
 * Picks a source and listeners at ear height above floors, and gives the shortest path to each that is within earshot:
 * its length, the direction in which it arrives, and whether it is straight.
 */
export function samplePairs(oracle, seed, listenerCount) {
  const random = createRandom(seed);
  const near = (point, reach, rise) =>
    new Vector3(reach * (2 * random() - 1), rise * random(), reach * (2 * random() - 1)).add(point);
  for (;;) {
    const source = standAt(oracle, near(oracle.triangle(Math.floor(random() * oracle.count)).a, 3, 2));
    if (!source) continue;
    const grid = voxelize(oracle, source, (SPREAD + EARSHOT) / 2);
    const isFree = (point) => grid.solid[grid.cellOf(point)] === 0;
    if (!isFree(source)) continue;
    const listeners = [];
    for (let tries = 0; listeners.length < listenerCount && tries < 100 * listenerCount; tries++) {
      const ear = standAt(oracle, near(source, SPREAD, 5));
      if (ear && isFree(ear) && ear.distanceTo(source) < SPREAD && ear.distanceTo(source) > 1) listeners.push(ear);
    }
    const goals = listeners.filter((ear) => oracle.cast(ear, source)).map(grid.cellOf);
    const times = march(grid, grid.cellOf(source), goals, EARSHOT / CELL);
    return listeners.flatMap((listener) => {
      const isStraight = !oracle.cast(listener, source);
      const cell = grid.cellOf(listener);
      if (!isStraight && !(times[cell] * CELL < EARSHOT)) return [];
      const path = isStraight
        ? [listener, source]
        : shorten(oracle, [listener, ...descend(grid, times, cell), source], random);
      const direction = path
        .find((point) => point.distanceTo(listener) > 0.15)
        .clone()
        .sub(listener)
        .normalize();
      return [
        {
          listener: { ...listener },
          source: { ...source },
          length: lengthOf(path),
          direction: { ...direction },
          isStraight,
        },
      ];
    });
  }
}
