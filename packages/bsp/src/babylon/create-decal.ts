import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clipDecal, type DecalOptions } from '../query/decal';
import type { Level } from '../world/world';

/**
 * Makes a mesh that lies on the level's surface, with UVs. Give it a material with your picture.
 * @example createDecal(world, scene, { position: hit.point, normal: hit.normal, width: 0.5 }).material = splash;
 */
export function createDecal(level: Level, scene: Scene, options: DecalOptions): Mesh {
  const { positions, normals, uvs, indices } = clipDecal(level, options);
  // By default Babylon draws the side that we call the back, in either handedness.
  for (let i = 0; i < indices.length; i += 3) indices.subarray(i + 1, i + 3).reverse();
  // Seen from the front in a left-handed scene, right is the other way.
  for (let i = 0; !scene.useRightHandedSystem && i < uvs.length; i += 2) uvs[i] = 1 - uvs[i];
  const mesh = new Mesh('decal', scene);
  mesh.isPickable = false;
  if (indices.length === 0) return mesh;
  mesh.setVerticesData('position', positions);
  mesh.setVerticesData('normal', normals);
  mesh.setVerticesData('uv', uvs);
  mesh.setIndices(indices);
  return mesh;
}
