import type { MeshLike } from '@engine/math';
import { assembleBsp, type Bsp } from '../bsp';
import { growTree } from './grow-tree';
import { readSource, type BspOptions } from './read-source';

/**
 * Builds a BSP from any triangles. They may be open, flipped, doubled or overlapping; those with no area are never
 * met. The mesh is copied, at single precision.
 * @example const bsp = buildBsp({ positions, indices });
 */
export function buildBsp(mesh: MeshLike, options: BspOptions = {}): Bsp {
  const { corners, layers } = readSource(mesh, options);
  return assembleBsp({ corners, layers, ...growTree(corners) }, options.air);
}
