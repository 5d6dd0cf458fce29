import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import type { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import { HIT_COLOR, LEAF_COLOR, outlineHit, outlineLeaves, type DrawLeavesOptions } from '../glue/outlines';
import type { Hit } from '../hit';

/** Draws the boxes of a BSP's leaves. Dispose of the mesh to remove them. */
export function drawLeaves(bsp: Bsp, scene: Scene, options: DrawLeavesOptions = {}): LinesMesh {
  return drawLines('BSP leaves', outlineLeaves(bsp, options), new Color3(...LEAF_COLOR), scene);
}

/** Draws a hit's normal, `length` long, and the outline of its triangle. Dispose of the mesh to remove them. */
export function drawHit(bsp: Bsp, hit: Hit, scene: Scene, length = 0.5): LinesMesh {
  return drawLines('BSP hit', outlineHit(bsp, hit, length), new Color3(...HIT_COLOR), scene);
}

function drawLines(name: string, points: Vec3Like[][], color: Color3, scene: Scene): LinesMesh {
  const lines = points.map((line) => line.map(({ x, y, z }) => new Vector3(x, y, z)));
  const mesh = CreateLineSystem(name, { lines }, scene);
  mesh.color = color;
  mesh.isPickable = false;
  return mesh;
}
