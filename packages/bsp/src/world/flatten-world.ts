import { layerOf, treeOf, type Bsp } from '../bsp';
import { buildBsp } from '../build/build-bsp';
import { Triangle } from '../shape/triangle';
import { spaceOf } from '../space/space';
import { Vector } from '../vector';
import type { LinkedBody } from './linked-body';
import type { Level, World } from './world';

/**
 * Builds one BSP from a world's level and parts as they are now, with their layers. Doors, bodies and the ground are left
 * out. Given a BSP, or a world with no parts, it returns that BSP.
 */
export function flattenWorld(level: Level): Bsp {
  if (!spaceOf(level)) return level as Bsp;
  const world = level as World;
  if (world.parts.length === 0) return world.level;
  const sources = [undefined, ...(world.parts as readonly unknown[] as LinkedBody[])];
  const total = sources.reduce((sum, part) => sum + (part?.bsp ?? world.level).triangleCount, 0);
  const [positions, layers] = [new Float32Array(total * 9), new Uint8Array(total)];
  const [triangle, origin] = [new Triangle(), new Vector()];
  const corners = [triangle.a, triangle.b, triangle.c];
  let count = 0;
  for (const part of sources) {
    const tree = part?.tree ?? treeOf(world.level);
    for (let index = 0; index * 9 < tree.corners.length; index++, count++) {
      triangle.read(tree.corners, index, origin);
      if (part?.transform) triangle.transform(part.transform);
      for (let corner = 0, at = count * 9; corner < 3; corner++, at += 3) {
        const { x, y, z } = corners[corner].add(part?.position ?? origin);
        positions[at] = x;
        positions[at + 1] = y;
        positions[at + 2] = z;
      }
      layers[count] = part && part.layer >= 0 ? part.layer : layerOf(tree, index);
    }
  }
  return buildBsp({ positions }, { layers, air: world.level.air });
}
