import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { joinTriangles, type Surface, type Triangles } from '../../sim';
import { lookOf } from '../shading/surfaces';

/** Surfaces joined into one set of arrays. Each vertex names its look, so they are all drawn with one material. */
export interface Geometry extends Triangles {
  /** Further vertex attributes, by their name in the shader. */
  attributes: Record<string, Float32Array>;
}

export function joinSurfaces(surfaces: readonly Surface[]): Geometry {
  const { positions, indices } = joinTriangles(surfaces);
  const normal = new Float32Array(positions.length);
  const look = new Float32Array(positions.length / 3);
  let offset = 0;
  for (const { material, normals } of surfaces) {
    normal.set(normals, offset);
    look.fill(lookOf(material), offset / 3, (offset + normals.length) / 3);
    offset += normals.length;
  }
  return { positions, indices, attributes: { normal, look } };
}

export function createMesh(scene: Scene, name: string, { positions, indices, attributes }: Geometry): Mesh {
  const mesh = new Mesh(name, scene);
  for (const [kind, values] of Object.entries({ position: positions, ...attributes })) {
    mesh.setVerticesData(kind, values, false, (3 * values.length) / positions.length);
  }
  mesh.setIndices(indices);
  mesh.freezeWorldMatrix();
  return mesh;
}
