import type { Mat4Like } from '@engine/math';
import { inverse, product } from './affine';
import type { MeshData, NodeData, Skin } from './types';
import { normalMatrix } from './vertices';

/** The matrix that takes a skinned mesh's positions into the space of joint number `joint`. */
export function inverseBindMatrix(nodes: NodeData[], meshWorld: Mat4Like, skin: Skin, joint: number): Mat4Like {
  const given = skin.inverseBindMatrices?.[joint];
  return given ?? product(inverse(nodes[skin.joints[joint]].worldMatrix), meshWorld);
}

/** Whether two matrices agree as nearly as the digits of a file allow. Lengths are compared with `size`. */
export function areAlike(a: Mat4Like, b: Mat4Like, size: number): boolean {
  const stretch = Math.hypot(a[0], a[1], a[2]);
  for (let i = 0; i < 15; i++) if (!(Math.abs(a[i] - b[i]) <= 2e-5 * stretch * (i < 12 ? 1 : size))) return false;
  return true;
}

/** The farthest that any coordinate of a mesh is from its origin. */
export function extentOf({ positions }: MeshData): number {
  return positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** A node's mesh as it shows in the rest pose, and bound there. Only a mesh that was bound in another pose changes. */
export function bindAtRest(nodes: NodeData[], { worldMatrix }: NodeData, mesh: MeshData): MeshData {
  if (!mesh.skin?.inverseBindMatrices) return mesh;
  const { inverseBindMatrices, ...skin } = mesh.skin;
  const toMesh = inverse(worldMatrix);
  const moves = skin.joints.map((joint, i) => product(toMesh, nodes[joint].worldMatrix, inverseBindMatrices[i]));
  const positions = new Float32Array(mesh.positions.length);
  const normals = new Float32Array(mesh.normals.length);
  const blended = new Float64Array(16);
  for (let at = 0, first = 0; at < positions.length; at += 3, first += 4) {
    blended.fill(0);
    for (let k = first; k < first + 4 && skin.weights[k] > 0; k++) {
      for (let i = 0; i < 16; i++) blended[i] += moves[skin.indices[k]][i] * skin.weights[k];
    }
    const [p, n, turn] = [mesh.positions, mesh.normals, normalMatrix(blended)];
    for (let i = 0; i < 3; i++) {
      positions[at + i] =
        blended[i] * p[at] + blended[4 + i] * p[at + 1] + blended[8 + i] * p[at + 2] + blended[12 + i];
      normals[at + i] = turn[i] * n[at] + turn[3 + i] * n[at + 1] + turn[6 + i] * n[at + 2];
    }
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    for (let i = at; i < at + 3; i++) normals[i] = length > 0 && length < Infinity ? normals[i] / length : n[i];
  }
  return { ...mesh, positions, normals, skin };
}
