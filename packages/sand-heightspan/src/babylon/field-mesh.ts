import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { ReadonlySand } from '../field/types';
import { VERTEX } from '../mesh/vertex-list';

/** Sets up a mesh whose vertices are in cells from the field's origin. */
export function createFieldMesh(name: string, material: Material, { origin, cellSize }: ReadonlySand): Mesh {
  const mesh = new Mesh(name, material.getScene());
  mesh.material = material;
  mesh.position.set(origin.x, origin.y, origin.z);
  mesh.scaling.setAll(cellSize);
  mesh.freezeWorldMatrix();
  mesh.isPickable = false;
  mesh.receiveShadows = true;
  mesh.doNotSerialize = true;
  // Hollows are shaded already, and a shadow volume for a surface that keeps changing would be rebuilt in every frame.
  mesh.metadata = { castsShadows: false };
  return mesh;
}

/** Gives a mesh vertices in the layout of a VertexList. */
export function attachVertices(mesh: Mesh, data: Float32Array): Buffer {
  const buffer = new Buffer(mesh.getEngine(), data, true, VERTEX);
  const count = data.length / VERTEX;
  ['position', 'normal', 'sandLook'].forEach((kind, i) => {
    mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 3 * i, 3), true, count);
  });
  return buffer;
}
