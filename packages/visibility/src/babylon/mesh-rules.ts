import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { createVec3, crossVec3, dotVec3, readVec3, subtractVec3 } from '@engine/math';

const TRIANGLE_FILL_MODE = 0;

/** Whether a mesh shows no sign of moving, and is made of plain triangles. */
export function isStill(mesh: AbstractMesh): boolean {
  if (!isShown(mesh) || mesh.isBlocked || mesh.getTotalVertices() === 0) return false;
  if (mesh.skeleton || mesh.morphTargetManager || mesh.hasThinInstances || mesh.bakedVertexAnimationManager)
    return false;
  if (mesh.infiniteDistance || mesh.billboardMode !== 0 || mesh.renderingGroupId !== 0) return false;
  if (mesh.getClassName() !== 'InstancedMesh' && !(mesh.getClassName() in PLAIN_CLASSES)) return false;
  if ((mesh as Mesh).hasLODLevels || (mesh as Mesh).geometry?.getVertexBuffer('position')?.isUpdatable()) return false;
  if (mesh.material && mesh.material.fillMode !== TRIANGLE_FILL_MODE) return false;
  const { animationGroups, cameras } = mesh.getScene();
  for (let node: Node | null = mesh; node; node = node.parent) {
    const isDynamicBody = Reflect.get(node, 'physicsBody')?.getMotionType() > 0;
    if (node.animations.length > 0 || isDynamicBody || cameras.some((camera) => camera === node)) return false;
    if (animationGroups.some((group) => group.targetedAnimations.some(({ target }) => target === node))) return false;
  }
  return true;
}

const PLAIN_CLASSES = { Mesh: true, GroundMesh: true, GoldbergMesh: true };

export function isShown(mesh: AbstractMesh): boolean {
  return mesh.isVisible && mesh.visibility > 0 && mesh.isEnabled() && !mesh.isDisposed();
}

export function isOpaque(mesh: AbstractMesh, material: Material | null): boolean {
  if (mesh.visibility < 1) return false;
  if (!material) return !mesh.hasVertexAlpha;
  // Glass that refracts is drawn as opaque, over a picture of what is behind it.
  const refracts =
    Reflect.get(material, 'refractionTexture') || Reflect.get(material, 'subSurface')?.isRefractionEnabled;
  return (
    material.fillMode === TRIANGLE_FILL_MODE &&
    !material.disableDepthWrite &&
    !refracts &&
    !material.needAlphaBlendingForMesh(mesh) &&
    !material.needAlphaTestingForMesh(mesh)
  );
}

/** Whether (b − a) × (c − a) mostly points along a mesh's normals. Babylon's own shapes are wound the other way. */
export function isWoundWithNormals(mesh: AbstractMesh, indices: Uint32Array): boolean {
  const positions = mesh.getVerticesData('position');
  const normals = mesh.getVerticesData('normal');
  const [a, b, c] = [createVec3(), createVec3(), createVec3()];
  let agreement = 0;
  for (let i = 0; positions && normals && i < indices.length; i += 3) {
    readVec3(positions, 3 * indices[i], a);
    subtractVec3(readVec3(positions, 3 * indices[i + 1], b), a, b);
    subtractVec3(readVec3(positions, 3 * indices[i + 2], c), a, c);
    agreement += dotVec3(crossVec3(b, c, b), readVec3(normals, 3 * indices[i], a));
  }
  return agreement >= 0;
}
