import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import type { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { BoxLike } from '@engine/math';
import { readTriangle, type Bsp } from '../bsp';
import type { Hit } from '../hit';
import { forEachLeaf } from '../validate/inspect';

/** Options of {@link drawLeaves}. */
export interface DrawLeavesOptions {
  /** Draws only the leaves that touch this box. @defaultValue all */
  within?: BoxLike;
  /** Draws the leaves that hold no triangle too. @defaultValue false */
  empty?: boolean;
  /** The most to draw. @defaultValue 20000 */
  maxLeaves?: number;
}

/** Four lines that cover a box's twelve edges. Each digit is a corner: its bits choose the high x, y and z. */
const BOX_LINES = ['0132045764', '15', '37', '26'].map((line) => [...line].map(Number));

/** Draws the boxes of a BSP's leaves. Dispose of the mesh to remove them. */
export function drawLeaves(
  bsp: Bsp,
  scene: Scene,
  { within, empty = false, maxLeaves = 20_000 }: DrawLeavesOptions = {},
): LinesMesh {
  const lines: Vector3[][] = [];
  forEachLeaf(
    bsp,
    ({ box: { min, max }, triangles }) => {
      if ((triangles.length === 0 && !empty) || lines.length >= maxLeaves * BOX_LINES.length) return;
      const corner = (bits: number): Vector3 =>
        new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
      lines.push(...BOX_LINES.map((line) => line.map(corner)));
    },
    within,
  );
  return drawLines('BSP leaves', lines, new Color3(0.2, 0.8, 1), scene);
}

/** Draws a hit's normal, `length` long, and the outline of its triangle. Dispose of the mesh to remove them. */
export function drawHit(bsp: Bsp, { point, normal, triangle }: Hit, scene: Scene, length = 0.5): LinesMesh {
  const foot = new Vector3(point.x, point.y, point.z);
  const up = new Vector3(normal.x, normal.y, normal.z).scaleInPlace(length);
  const lines = [[foot, foot.add(up)]];
  if (triangle >= 0) {
    const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
    readTriangle(bsp, triangle, a, b, c);
    // Lifted a little, or the face itself would hide half of it.
    lines.push([a, b, c, a].map((corner) => corner.add(up.scale(0.02))));
  }
  return drawLines('BSP hit', lines, new Color3(1, 0.8, 0.1), scene);
}

function drawLines(name: string, lines: Vector3[][], color: Color3, scene: Scene): LinesMesh {
  const mesh = CreateLineSystem(name, { lines }, scene);
  mesh.color = color;
  mesh.isPickable = false;
  return mesh;
}
