import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { createMat4, createVec3, decomposeMat4, EngineError, invertMat4, transformMesh } from '@engine/math';
import { matrixOf } from '../bodies/geometry';
import { createPose } from '../bodies/solid';
import { worldOf } from '../field/internals';
import type { Sand, SandBody, SandRockOptions } from '../field/types';
import { worldTriangles } from './world-triangles';

/**
 * Makes a mesh, with its children, a body. The body follows the mesh at each `sand.step`, and goes when the mesh is
 * disposed. Its shape and scale are taken once, now.
 * @example addMeshBody(sand, boot);
 */
export function addMeshBody(sand: Sand, mesh: TransformNode): SandBody {
  const world = worldOf(sand);
  const { position, rotation } = createPose();
  const scale = createVec3();
  const readPose = (): boolean => decomposeMat4(mesh.computeWorldMatrix(true).m, position, rotation, scale);
  if (!readPose()) {
    throw new EngineError(
      'BAD_MESH',
      `"${mesh.name}" has a scale of zero, and so no rotation. Add it at its full size.`,
    );
  }
  // Scale, shear and mirroring stay in the triangles, so that the pose is rigid.
  const toLocal = matrixOf(rotation, createMat4(), position);
  invertMat4(toLocal, toLocal);
  const body = sand.addBody(transformMesh(toLocal, worldTriangles(mesh)), { position, rotation, name: mesh.name });
  world.solids[world.solids.length - 1].follow = () => {
    if (mesh.isDisposed()) body.remove();
    else if (readPose()) body.moveTo(position, rotation);
  };
  return body;
}

/**
 * Makes a mesh, with its children, rock where it stands now.
 * @example addMeshRock(sand, bridge);
 */
export function addMeshRock(sand: Sand, mesh: TransformNode, { replace }: Pick<SandRockOptions, 'replace'> = {}): void {
  sand.addRock(worldTriangles(mesh), { replace });
}
