import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { invalidArgument } from '@engine/math/check';
import { meshesUnder, SceneReader, warnOfDifferences, type DrawnMesh, type DrawnPart } from '@engine/scene-reader';
import type { Acoustics } from '../acoustics/acoustics';
import type { SceneAcousticsOptions } from '../scene/options';
import { followScene } from '../scene/scene-acoustics';

function checkNodes(name: string, given: Node | readonly Node[]): Node[] {
  const nodes = [given].flat();
  if (nodes.every((node) => typeof node?.getChildMeshes === 'function')) return nodes;
  throw invalidArgument(
    name,
    given,
    "Babylon's nodes. Plain triangles go to createAcoustics of '@engine/audio/acoustics'",
    'BAD_MESH',
  );
}

export function followMeshes(
  level: Scene | Node | readonly Node[],
  options: SceneAcousticsOptions<Node, AbstractMesh, Material>,
): Promise<Acoustics> {
  const { material } = options;
  const scene = (level as Scene | undefined)?.onAfterRenderObservable && (level as Scene);
  const roots = scene ? [] : checkNodes('level', level as Node | Node[]);
  const moving = checkNodes('moving', options.moving ?? []);
  const reader = new SceneReader({ betweenFrames: true });
  const isLive = (mesh: AbstractMesh): boolean => !mesh.isDisposed();
  return followScene<AbstractMesh>(
    {
      listMeshes: () => (scene ? scene.meshes.filter((mesh) => !mesh.isBlocked) : meshesUnder(roots).filter(isLive)),
      listMoving: () => meshesUnder(moving).filter(isLive),
      beginFrame: () => reader.beginFrame(),
      read: (mesh) => reader.read(mesh),
      isPresent: (mesh) => mesh.isEnabled() && isLive(mesh),
      isScenery: (mesh) => mesh.infiniteDistance || mesh.billboardMode !== 0,
      chooseMaterial: (mesh, part) =>
        typeof material === 'function' ? material(mesh, (part as DrawnPart).material) : undefined,
      warnOfDifferences: (drawn) => warnOfDifferences(drawn as DrawnMesh, 'createAcoustics'),
    },
    { ...options, material: typeof material === 'function' ? undefined : material },
  );
}
