import type { IndexedMesh } from '@engine/math';
import { meshesUnder, readTriangles, SceneReader, updateMatrices } from '@engine/scene-reader/three';
import type { Object3D, SkinnedMesh } from 'three';
import { addNodeBody, joinTriangles, type MeshBodyOptions, type SceneNode } from '../adapter/node-body';
import { createSand } from '../field/field';
import type { SandOptions } from '../field/settings';
import type { Sand, SandBody, SandRockOptions } from '../field/types';

function worldTriangles(objects: Object3D | readonly Object3D[], caller: string): IndexedMesh {
  return joinTriangles([objects].flat()[0]?.name ?? 'The list of meshes', readTriangles(meshesUnder(objects), caller));
}

function isInScene(object: Object3D): boolean {
  while (object.parent) object = object.parent;
  return 'isScene' in object;
}

/**
 * Makes a field that lies on some meshes and their children, where they stand now.
 * @example const snow = createSandOnMeshes(terrain, { material: 'snow', depth: 0.2 });
 */
export function createSandOnMeshes(
  meshes: Object3D | readonly Object3D[],
  options: Omit<SandOptions, 'ground'> = {},
): Sand {
  return createSand({ ...options, ground: worldTriangles(meshes, 'createSandOnMeshes') });
}

/**
 * Makes a mesh, with its children, a body that follows it at each `sand.step`, until the mesh leaves its scene.
 * A rigid mesh pushes and carries sand, in the shape that it has now. A skinned one leaves prints as it is posed.
 * @example addMeshBody(sand, hero);
 */
export function addMeshBody(sand: Sand, mesh: Object3D, options: MeshBodyOptions = {}): SandBody {
  const reader = new SceneReader();
  const meshes = meshesUnder(mesh);
  const below = new Set<Object3D>();
  mesh.traverse((object) => below.add(object));
  const withOutsideBones = meshes.filter((each) =>
    (each as SkinnedMesh).skeleton?.bones.some((bone) => !below.has(bone)),
  );
  let wasInScene = false;
  const node: SceneNode = {
    name: mesh.name,
    meshCount: meshes.length,
    begin() {
      if (wasInScene && !isInScene(mesh)) return undefined;
      wasInScene ||= isInScene(mesh);
      reader.beginFrame();
      mesh.parent?.updateWorldMatrix(true, false);
      mesh.updateMatrixWorld(true);
      updateMatrices(withOutsideBones);
      return mesh.matrixWorld.elements;
    },
    read: (index) => reader.read(meshes[index]),
    triangles: () => worldTriangles(mesh, 'addMeshBody'),
  };
  return addNodeBody(sand, node, options);
}

/**
 * Makes a mesh, with its children, rock where it stands now.
 * @example addMeshRock(sand, bridge);
 */
export function addMeshRock(sand: Sand, mesh: Object3D, options: Pick<SandRockOptions, 'replace'> = {}): void {
  sand.addRock(worldTriangles(mesh, 'addMeshRock'), { replace: options.replace });
}
