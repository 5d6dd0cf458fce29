// The kit's skinned character, loaded as users load it.
import { readFileSync } from 'node:fs';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import '@babylonjs/loaders/glTF/2.0/index.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { corpusPath } from '@engine/test-kit/corpus';

export const ROGUE = 'kit/Rogue_Hooded.glb';
/** It is then about 1.7 m tall, and its walk covers this many metres a second. */
export const ROGUE_SCALE = 0.75;
export const WALK_SPEED = 0.6;

export const loadKit = (scene: Scene, file: string) =>
  LoadAssetContainerAsync(readFileSync(corpusPath(file)), scene, {
    pluginExtension: '.glb',
    pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } },
  });

/** A copy of the character, and a function that poses it so many seconds into its walk. */
export function addRogue(kit: Awaited<ReturnType<typeof loadKit>>) {
  const { rootNodes, animationGroups } = kit.instantiateModelsToScene((name) => name);
  const root = rootNodes[0] as TransformNode;
  const walk = animationGroups.find(({ name }) => name === 'Walking_A');
  for (const group of animationGroups) if (group !== walk) group.dispose();
  root.scaling.scaleInPlace(ROGUE_SCALE);
  walk.start(true).pause();
  return { root, pose: (seconds: number) => walk.goToFrame(walk.from + ((60 * seconds) % (walk.to - walk.from))) };
}
