// Meshes for tests and benchmarks, all centred on their origin.
import { mergeMeshes, type MeshLike } from '@engine/math';

export const at = (x: number, y: number, z: number) => ({ x, y, z });

/** A turn about a unit axis, from its half-angle tangent, so that scenes need no trigonometry. */
export function turn(x: number, y: number, z: number, tangent: number) {
  const w = 1 / Math.sqrt(1 + tangent * tangent);
  return { x: x * tangent * w, y: y * tangent * w, z: z * tangent * w, w };
}

export function box(width: number, height: number, length: number, centre = at(0, 0, 0)) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [
    centre.x + (corner & 1 ? width : -width) / 2,
    centre.y + (corner & 2 ? height : -height) / 2,
    centre.z + (corner & 4 ? length : -length) / 2,
  ]);
  // The last face is the top.
  const faces = [0x0462, 0x1375, 0x0231, 0x4576, 0x0154, 0x2673].map((face) =>
    [12, 8, 4, 0].map((shift) => (face >> shift) & 7),
  );
  return { positions, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) };
}

/** A box with no top, and walls of no thickness. */
export function openBox(width: number, height: number, length: number) {
  const { positions, indices } = box(width, height, length);
  return { positions, indices: indices.slice(0, 30) };
}

/** Spins a profile of [radius, y] points about Y. Rounding makes it the same whatever a platform's sine gives. */
export function lathe(profile: number[][], sides = 24) {
  const round = (value: number) => Math.round(value * 1e6) / 1e6;
  const positions = profile.flatMap(([radius, y]) =>
    Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides).flatMap((angle) =>
      [radius * Math.cos(angle), y, -radius * Math.sin(angle)].map(round),
    ),
  );
  const indices = Array.from({ length: (profile.length - 1) * sides }, (_, a) => {
    const b = a - (a % sides) + ((a + 1) % sides);
    return [a, b, b + sides, a, b + sides, a + sides];
  }).flat();
  return { positions, indices };
}

export function ball(radius: number, rings = 12) {
  const angles = Array.from({ length: rings + 1 }, (_, i) => (Math.PI * i) / rings);
  return lathe(
    angles.map((angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)]),
    2 * rings,
  );
}

export function cylinder(radius: number, height: number, sides = 24) {
  return lathe(
    [
      [0, -height / 2],
      [radius, -height / 2],
      [radius, height / 2],
      [0, height / 2],
    ],
    sides,
  );
}

/** With no wall thickness, it is a single open sheet. */
export function bucket(radius: number, height: number, wall: number) {
  const outside = [
    [0, -height / 2],
    [0.8 * radius, -height / 2],
    [radius, height / 2],
  ];
  const inside = [
    [radius - wall, height / 2],
    [0.8 * radius - wall, wall - height / 2],
    [0, wall - height / 2],
  ];
  return lathe(wall > 0 ? [...outside, ...inside] : outside);
}

/** A shoe 27 cm long, pointing along +X, with its sole at the origin: a ball and a heel that overlap. */
export function foot(): MeshLike {
  const pad = (x: number, stretch: number, radius: number) => {
    const { positions, indices } = lathe([
      [0, 0],
      [0.85 * radius, 0],
      [radius, 0.015],
      [0.9 * radius, 0.05],
      [0, 0.08],
    ]);
    return { positions: positions.map((value, i) => (i % 3 === 0 ? x + value * stretch : value)), indices };
  };
  return mergeMeshes([pad(0.04, 1.8, 0.052), pad(-0.08, 1.4, 0.04)]);
}

/** A sheet of `squares` by `squares`, `size` metres a side from (0, 0), with the height that a function gives. */
export function terrain(size: number, squares: number, heightAt: (x: number, z: number) => number) {
  const side = squares + 1;
  const positions = new Float32Array(3 * side * side);
  const indices = new Uint32Array(6 * squares * squares);
  for (let i = 0, at = 0; i < side * side; i++) {
    const [x, z] = [((i % side) * size) / squares, (Math.floor(i / side) * size) / squares];
    positions.set([x, heightAt(x, z), z], 3 * i);
    if (i % side < squares && i < side * squares)
      indices.set([i, i + side, i + 1, i + 1, i + side, i + side + 1], 6 * at++);
  }
  return { positions, indices };
}

/** Rolling country, with slopes of up to about 25°. */
export const hills = (x: number, z: number) =>
  25 * Math.sin(x / 130) * Math.cos(z / 170) +
  3 * Math.sin(x / 19 + 1) * Math.sin(z / 23) +
  0.3 * Math.sin(x / 3.1 + z / 4.3);
