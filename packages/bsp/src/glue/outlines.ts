// The lines that both adapters draw, each as a list of points.
import { createVec3, type BoxLike, type Vec3Like } from '@engine/math';
import { readTriangle, type Bsp } from '../bsp';
import type { Hit } from '../hit';
import { forEachLeaf } from '../validate/inspect';

/** Options of `drawLeaves`. */
export interface DrawLeavesOptions {
  /** Draws only the leaves that touch this box. @defaultValue all */
  within?: BoxLike;
  /** Draws the leaves that hold no triangle too. @defaultValue false */
  empty?: boolean;
  /** The most to draw. @defaultValue 20000 */
  maxLeaves?: number;
}

export const LEAF_COLOR = [0.2, 0.8, 1] as const;
export const HIT_COLOR = [1, 0.8, 0.1] as const;

/** Four lines that cover a box's twelve edges. Each digit is a corner: its bits choose the high x, y and z. */
const BOX_LINES = /* @__PURE__ */ ['0132045764', '15', '37', '26'].map((line) => [...line].map(Number));

export function outlineLeaves(
  bsp: Bsp,
  { within, empty = false, maxLeaves = 20_000 }: DrawLeavesOptions,
): Vec3Like[][] {
  const lines: Vec3Like[][] = [];
  forEachLeaf(
    bsp,
    ({ box: { min, max }, triangles }) => {
      if ((triangles.length === 0 && !empty) || lines.length >= maxLeaves * BOX_LINES.length) return;
      const corner = (bits: number): Vec3Like =>
        createVec3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
      lines.push(...BOX_LINES.map((line) => line.map(corner)));
    },
    within,
  );
  return lines;
}

export function outlineHit(bsp: Bsp, { point, normal, triangle }: Hit, length: number): Vec3Like[][] {
  const lift = ({ x, y, z }: Vec3Like, by: number): Vec3Like =>
    createVec3(x + normal.x * by, y + normal.y * by, z + normal.z * by);
  const lines = [[lift(point, 0), lift(point, length)]];
  if (triangle >= 0) {
    const [a, b, c] = [createVec3(), createVec3(), createVec3()];
    readTriangle(bsp, triangle, a, b, c);
    // Lifted a little, or the face itself would hide half of it.
    lines.push([a, b, c, a].map((corner) => lift(corner, 0.02 * length)));
  }
  return lines;
}
