import { BufferAttribute, BufferGeometry, Mesh, type Object3D } from 'three';
import { clipDecal, type DecalOptions } from '../query/decal';
import type { Level } from '../world/world';

/**
 * Adds to a scene a mesh that lies on the level's surface, with UVs. Give it a material with your picture.
 * @example createDecal(world, scene, { position: hit.point, normal: hit.normal, width: 0.5 }).material = splash;
 */
export function createDecal(level: Level, scene: Object3D, options: DecalOptions): Mesh {
  const { positions, normals, uvs, indices } = clipDecal(level, options);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
  const mesh = new Mesh(geometry);
  mesh.name = 'decal';
  // Unlike `add`, this leaves it where it is in the world.
  scene.attach(mesh);
  return mesh;
}
