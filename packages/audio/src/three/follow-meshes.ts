import type { Material, Mesh, Object3D } from 'three';
import { mergeMeshes } from '@engine/math';
import { invalidArgument } from '@engine/math/check';
import {
  meshesUnder,
  readTriangles,
  SceneReader,
  updateMatrices,
  warnOfDifferences,
  type DrawnMesh,
  type DrawnPart,
} from '@engine/scene-reader/three';
import type { Acoustics } from '../acoustics/acoustics';
import type { SceneAcousticsOptions } from '../scene/options';
import { followScene } from '../scene/scene-acoustics';

function checkObjects(name: string, given: Object3D | readonly Object3D[]): Object3D[] {
  const objects = [given].flat();
  if (objects.every((object) => object?.isObject3D)) return objects;
  throw invalidArgument(name, given, "three.js's objects, such as gltf.scene", 'BAD_MESH');
}

function isInScene(object: Object3D): boolean {
  while (object.parent) object = object.parent;
  return 'isScene' in object;
}

export function followMeshes(
  level: Object3D | readonly Object3D[],
  options: SceneAcousticsOptions<Object3D, Mesh, Material>,
): Promise<Acoustics> {
  const { material } = options;
  const roots = checkObjects('level', level);
  const moving = checkObjects('moving', options.moving ?? []);
  const reader = new SceneReader();
  // A server's level is in no scene at all, so only a mesh that was once in one can have left it.
  const wasInScene = new WeakSet<Mesh>();
  const one: Mesh[] = [];
  return followScene<Mesh>(
    {
      listMeshes: () => meshesUnder(roots),
      listMoving: () => meshesUnder(moving),
      beginFrame: () => reader.beginFrame(),
      read(mesh) {
        one[0] = mesh;
        updateMatrices(one);
        return reader.read(mesh);
      },
      isPresent: (mesh) => (isInScene(mesh) ? !!wasInScene.add(mesh) : !wasInScene.has(mesh)),
      isScenery: (mesh) => 'isSky' in mesh || 'isSkyMesh' in mesh,
      chooseMaterial: (mesh, part) =>
        typeof material === 'function' ? material(mesh, (part as DrawnPart).material) : undefined,
      readBatch(mesh) {
        if (!('isBatchedMesh' in mesh)) return undefined;
        return mergeMeshes(readTriangles([mesh], 'createAcoustics', mesh.matrixWorld.clone().invert().elements));
      },
      warnOfDifferences: (drawn) => warnOfDifferences(drawn as DrawnMesh, 'createAcoustics'),
    },
    { ...options, material: typeof material === 'function' ? undefined : material },
  );
}
