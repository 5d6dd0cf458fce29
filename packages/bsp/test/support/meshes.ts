import { mergeMeshes, type MeshLike } from '@engine/math';

export type Triple = [number, number, number];
export const v = (x, y, z) => ({ x, y, z });
export const merge = (...meshes: MeshLike[]) => mergeMeshes(meshes);

/** A parallelogram from a corner and two sides, in cells. Its front is where `u` × `w` points. */
export function sheet(corner: Triple, u: Triple, w: Triple, columns = 1, rows = 1) {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let j = 0; j <= rows; j++) {
    for (let i = 0; i <= columns; i++) {
      positions.push(...corner.map((start, axis) => start + (u[axis] * i) / columns + (w[axis] * j) / rows));
      const at = j * (columns + 1) + i;
      if (i < columns && j < rows) indices.push(at, at + 1, at + columns + 2, at, at + columns + 2, at + columns + 1);
    }
  }
  return { positions, indices };
}

export const floor = (half = 20, y = 0, cells = 1) =>
  sheet([-half, y, -half], [0, 0, 2 * half], [2 * half, 0, 0], cells, cells);

/** A closed box that faces out. */
export function box(min: Triple, max: Triple, cells = 1) {
  const x: Triple = [max[0] - min[0], 0, 0];
  const y: Triple = [0, max[1] - min[1], 0];
  const z: Triple = [0, 0, max[2] - min[2]];
  return merge(
    sheet(min, z, y, cells, cells),
    sheet(min, x, z, cells, cells),
    sheet(min, y, x, cells, cells),
    sheet([max[0], min[1], min[2]], y, z, cells, cells),
    sheet([min[0], max[1], min[2]], z, x, cells, cells),
    sheet([min[0], min[1], max[2]], x, y, cells, cells),
  );
}

export function flip(mesh: MeshLike) {
  const { positions, indices } = merge(mesh);
  return { positions, indices: indices.map((_, i) => indices[i + 2 - 2 * (i % 3)]) };
}

/** A slope that rises towards +x from the line x = `x`, y = `y`. */
export function ramp(degrees: number, { x = 0, y = 0, length = 12, cells = 1 } = {}) {
  const angle = (degrees * Math.PI) / 180;
  return sheet([x, y, -20], [0, 0, 40], [length * Math.cos(angle), length * Math.sin(angle), 0], cells, cells);
}

/** Stairs of boxes that rise towards +x from x = 0, and end in a landing. */
export function stairs(rise: number, tread: number, count: number) {
  return merge(...Array.from({ length: count }, (_, i) => box([i * tread, i * rise, -20], [20, (i + 1) * rise, 20])));
}

/** Every flaw at once, on a small lattice so that triangles often touch, overlap and share planes. */
export function dirtySoup(random: () => number, count: number) {
  const onLattice = () => Math.floor(random() * 17) / 2 - 4;
  const point = (): Triple => [onLattice(), onLattice(), onLattice()];
  const near = (from: Triple, size: number) => from.map((value) => value + (random() - 0.5) * size);
  const parts: MeshLike[] = [];
  for (let i = 0; i < count; i++) {
    const a = point();
    const kind = random();
    if (kind < 0.08) parts.push(box(a, [a[0] + 1, a[1] + 0.5, a[2] + 1]));
    else if (kind < 0.16) parts.push(sheet(a, [1.5, 0, 0], [0, 0, 1], 2, 1));
    else if (kind < 0.2) parts.push({ positions: [...a, ...point(), ...point()] });
    else if (kind < 0.26) parts.push({ positions: [...a, ...near(a, 6), ...near(a, 1e-4)] });
    else if (kind < 0.3) parts.push({ positions: [...a, ...a, ...point()] });
    else if (kind < 0.36 && i > 0) parts.push(random() < 0.5 ? parts[i - 1] : flip(parts[i - 1]));
    else parts.push({ positions: [...a, ...near(a, 2), ...near(a, 2)] });
  }
  const { positions, indices } = merge(...parts);
  return { positions: new Float32Array(positions), indices };
}
