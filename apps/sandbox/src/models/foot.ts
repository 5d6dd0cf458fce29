import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { createMat4, scalingMat4, transformMesh, type IndexedMesh } from '@engine/math';
import { BOX } from '../world/box';
import { ball, COLORS, fromTriangles, join, paint, place, rod } from './parts';
import { blend, ellipsoid, sculpt, type Shape } from './sculpt';

/** x, z and radius of each toe of a right foot. */
const TOES = [
  [-0.034, -0.122, 0.0175],
  [-0.004, -0.128, 0.0115],
  [0.018, -0.12, 0.0105],
  [0.038, -0.107, 0.01],
  [0.055, -0.09, 0.0095],
];

const ankle: Shape = (x, y, z) => Math.max(Math.hypot(x, 0.9 * (z - 0.075)) - 0.027 - 0.06 * y, 0.05 - y, y - 0.17);
const sole = blend(
  0.03,
  ellipsoid([0, 0.028, 0.09], [0.034, 0.032, 0.042]),
  ellipsoid([0.024, 0.02, 0.01], [0.022, 0.022, 0.075]),
  ellipsoid([0.003, 0.018, -0.055], [0.053, 0.022, 0.04]),
  ellipsoid([-0.002, 0.052, 0.025], [0.03, 0.028, 0.07]),
  ankle,
);
const toes = TOES.flatMap(([x, z, r]) => [
  ellipsoid([x, r - 0.002, z], [r, r, 1.35 * r]),
  ellipsoid([0.9 * x, r + 0.008, z + 0.024], [0.85 * r, 0.8 * r, 0.028]),
]);
const shape = blend(0.005, sole, ...toes);

const skins = new Map<number, IndexedMesh>();

function skin(scale: number, side: number, cell: number): IndexedMesh {
  const right = skins.get(cell) ?? sculpt(shape, [-0.07, -0.015, -0.16], [0.08, 0.185, 0.15], cell);
  skins.set(cell, right);
  return transformMesh(scalingMat4({ x: side * scale, y: scale, z: scale }, createMat4()), right);
}

/** What the sand feels of a foot: no finer than its columns, since each triangle costs time at each move. */
export function footSolid(scale: number, side = 1): IndexedMesh {
  return skin(scale, side, BOX.cellSize / scale);
}

/** A bare foot, 0.28 m long at a scale of 1, with its sole at y = 0. `side` is 1 for right and -1 for left. */
export function createFoot(scale: number, side = 1): Mesh {
  return paint(fromTriangles(skin(scale, side, 0.007)), COLORS.skin);
}

/** Makes a rubber stamp of a foot. It is apart from the foot, so that the sand does not have to feel it. */
export function createFootHandle(scale: number): Mesh {
  const { z } = ANKLE;
  const cuffs = [0, 1, 2].map((i) =>
    rod(i % 2 ? COLORS.white : COLORS.coral, [0, 0.13 + 0.018 * i, z], [0, 0.148 + 0.018 * i, z], 0.045, 0.045, 20),
  );
  const handle = [rod(COLORS.wood, [0, 0.18, z], [0, 0.26, z], 0.014, 0.022), ball(COLORS.wood, 0.038, [0, 0.28, z])];
  return place(join(...cuffs, ...handle), [0, 0, 0], undefined, scale);
}

/** Where the leg meets a foot of scale 1. */
export const ANKLE = { y: 0.13, z: 0.075 };
