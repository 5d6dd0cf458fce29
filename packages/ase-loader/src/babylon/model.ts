import { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '../animation/types';
import { buildRig, type Rig } from '../scene/rig';
import type { SceneData, Warning } from '../scene/types';
import { applyPose, createAnimationGroup } from './animation';
import { attach } from './attachments';
import { MaterialSet, type MaterialOptions } from './materials';
import { addSkeleton, createMesh } from './meshes';

/** How to put scene data into a Babylon scene. */
export interface ModelOptions extends MaterialOptions {
  /** Whether each clip gets an animation group. None is started. @defaultValue true */
  animationGroups?: boolean;
}

/** Scene data as Babylon objects. */
export interface Model {
  /** The parent of it all. In a left-handed scene it mirrors X, as the root of a glTF model does. */
  readonly root: Mesh;
  /** The Babylon node for each of the data's `nodes`. */
  readonly nodes: TransformNode[];
  /** The meshes that have triangles. */
  readonly meshes: Mesh[];
  /** Everything that was made: materials, lights, cameras, skeletons and animation groups too. */
  readonly container: AssetContainer;
  /** The file's warnings, to which each image that cannot be loaded adds one. */
  readonly warnings: Warning[];
  /** Resolves when every image has loaded or been given up. It rejects only if `resolveTexture` throws. */
  readonly ready: Promise<void>;
  /** Moves the nodes, bones and vertex frames to a pose of the same data. */
  applyPose(pose: Pose): void;
  /** Removes it all from the scene and frees it. */
  dispose(): void;
}

/**
 * Adds scene data, from any of the three formats, to a Babylon scene of either handedness.
 * @example const model = createModel(scene, parseAse(bytes), { rootUrl: 'models/' });
 */
export function createModel(scene: Scene, data: SceneData, options: ModelOptions = {}): Model {
  const rig = buildRig(data);
  const container = new AssetContainer(scene);
  const warnings = [...data.warnings];
  const materials = new MaterialSet(container, options, warnings);
  const root = new Mesh('__root__', scene);
  container.meshes.push(root);
  container.rootNodes.push(root);
  if (!scene.useRightHandedSystem) root.scaling.x = -1;

  let nodes: TransformNode[];
  try {
    nodes = createNodes(rig, root, materials, container);
  } catch (error) {
    // The caller's own `material` can throw.
    container.dispose();
    throw error;
  }
  for (const clip of options.animationGroups === false ? [] : rig.clips) {
    container.animationGroups.push(createAnimationGroup(clip, nodes, data.timeline?.frameRate ?? 30, scene));
  }
  return {
    root,
    nodes: rig.places.map(({ inner }) => nodes[inner]),
    meshes: nodes.filter((node) => node instanceof Mesh),
    container,
    warnings,
    ready: materials.whenLoaded(),
    applyPose: (pose) => applyPose(pose, rig.places, nodes),
    dispose: () => container.dispose(),
  };
}

function createNodes(rig: Rig, root: Mesh, materials: MaterialSet, container: AssetContainer): TransformNode[] {
  const nodes: TransformNode[] = [];
  for (const { name, parent, position, rotation, scale, source, content } of rig.nodes) {
    const node = content
      ? createMesh(name, content.mesh, content.node, materials, container)
      : new TransformNode(name, container.scene);
    if (!content) container.transformNodes.push(node);
    node.parent = nodes[parent] ?? root;
    node.position.set(position.x, position.y, position.z);
    node.rotationQuaternion = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    node.scaling.set(scale.x, scale.y, scale.z);
    if (source) attach(source, node, container);
    nodes.push(node);
  }
  rig.nodes.forEach(({ content }, i) => {
    const node = nodes[i];
    if (content?.mesh.skin && node instanceof Mesh) addSkeleton(node, content.mesh.skin, rig, nodes, container);
    node.computeWorldMatrix(true);
  });
  return nodes;
}
