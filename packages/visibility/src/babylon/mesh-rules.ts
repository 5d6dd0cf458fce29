import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { DrawnMesh, DrawnSource } from '@engine/scene-reader';
import { hasLostLight } from '@engine/scene-reader/internals/culling';
import { HIDES_NOTHING, KEPT, MAY_SPLIT, UNBOUNDED } from '../scene/tracked-mesh';

const BACKWARD_COMPATIBLE = 0;
const ON_INTERSECTION_ENTER = 12;
const ON_INTERSECTION_EXIT = 13;
/** Depth tests that keep the nearer surface: the engine's own, then LESS, EQUAL and LEQUAL or their reversed twins. */
const NEARER_WINS = [0, 0x0201, 0x0202, 0x0203];
const NEARER_WINS_REVERSED = [0, 0x0204, 0x0202, 0x0206];
const STENCIL_KEEP = 0x1e00;

/** The rules that follow from how Babylon draws a mesh, whichever camera looks. */
export function rulesOf(mesh: AbstractMesh, source: DrawnSource, priority: number, isDepthReversed: boolean): number {
  const own = source.mesh;
  // Outlines and boxes reach beyond the triangles, and the others are drawn past the far plane.
  if (own.renderOutline || mesh.edgesRenderer || own.edgesRenderer || mesh.showBoundingBox) return UNBOUNDED;
  if (mesh.infiniteDistance || own.ignoreCameraMaxZ) return UNBOUNDED;
  let rules = mesh === own && own.instances.length === 0 && !own.isUnIndexed ? MAY_SPLIT : 0;
  // The faster priorities set this flag on every mesh, so there it says nothing of this one.
  if (mesh.alwaysSelectAsActiveMesh && priority === BACKWARD_COMPATIBLE) rules |= KEPT;
  // Babylon looks for intersections only among the meshes that it is offered.
  if (mesh.actionManager?.hasSpecificTriggers2(ON_INTERSECTION_ENTER, ON_INTERSECTION_EXIT)) rules |= KEPT;
  // An occlusion query may leave a mesh out for a frame or two after it comes into view.
  if (own.occlusionType) rules |= HIDES_NOTHING;
  for (let i = 0; i < source.parts.length; i++) {
    const { material, hasTriangles, isWireframe, isList } = source.parts[i];
    if (!hasTriangles || isWireframe) return UNBOUNDED;
    if (!isList) rules &= ~MAY_SPLIT;
    if (material) rules |= rulesOfMaterial(material, isDepthReversed);
  }
  return rules;
}

function rulesOfMaterial(material: Material, isDepthReversed: boolean): number {
  const { depthFunction, zOffset, zOffsetUnits, stencil } = material;
  if (depthFunction !== 0 && !(isDepthReversed ? NEARER_WINS_REVERSED : NEARER_WINS).includes(depthFunction))
    return UNBOUNDED;
  if (zOffset < 0 || zOffsetUnits < 0) return UNBOUNDED;
  if (stencil.enabled && (stencil.opDepthFail !== STENCIL_KEEP || stencil.opStencilFail !== STENCIL_KEEP))
    return UNBOUNDED;
  return material.disableDepthWrite || depthFunction === 0x0202 || zOffset > 0 || zOffsetUnits > 0 ? HIDES_NOTHING : 0;
}

/**
 * Whether Babylon will draw every part of a mesh in this pass. It leaves out one whose shader or textures are not ready.
 * Asking the material itself would change its state, so this goes by what the last draw or readiness check left.
 */
export function isReadyToDraw({ mesh, source }: DrawnMesh): boolean {
  if (!source || !source.mesh.isReady()) return false;
  for (let i = 0; i < source.parts.length; i++) {
    const { subMesh, material } = source.parts[i];
    // An instance that mirrors its source is drawn through submeshes of its own.
    if (
      material &&
      !isPartReady(subMesh, material) &&
      !(mesh.isAnInstance && isPartReady(mesh.subMeshes?.[i], material))
    ) {
      return false;
    }
  }
  return true;
}

function isPartReady(subMesh: SubMesh | undefined, material: Material): boolean {
  if (!subMesh?.effect?.isReady()) return false;
  if (!subMesh.materialDefines?.isDirty) return true;
  if (!material.allowShaderHotSwapping || hasLostLight(subMesh)) return false;
  const { environmentTexture } = material.getScene();
  if (environmentTexture?.isReadyOrNotBlocking() === false && 'environmentIntensity' in material) return false;
  return material.getActiveTextures().every((texture) => texture.isReadyOrNotBlocking());
}

const PLAIN_CLASSES = ['Mesh', 'GroundMesh', 'GoldbergMesh', 'InstancedMesh'];

/** Those of some meshes that show no sign of moving, and are made of plain triangles. */
export function findStill(meshes: DrawnMesh[]): AbstractMesh[] {
  const scene = meshes[0]?.mesh.getScene();
  const moving = new Set<unknown>(scene?.cameras);
  for (const group of scene?.animationGroups ?? [])
    for (const { target } of group.targetedAnimations) moving.add(target);
  const isStill = ({ mesh, source, isShown }: DrawnMesh): boolean => {
    if (!isShown || !source?.geometry || source.geometry.isUpdatable || source.pose || source.thinInstanceCount > 0)
      return false;
    if (mesh.infiniteDistance || mesh.billboardMode !== 0 || mesh.renderingGroupId !== 0) return false;
    if (!PLAIN_CLASSES.includes(mesh.getClassName()) || (source.mesh as Mesh).hasLODLevels) return false;
    if (source.parts.some((part) => !part.hasTriangles || part.isWireframe || part.mayMoveVertices)) return false;
    for (let node: Node | null = mesh; node; node = node.parent) {
      if (node.animations.length > 0 || moving.has(node) || Reflect.get(node, 'physicsBody')?.getMotionType() > 0)
        return false;
    }
    return true;
  };
  return meshes.filter(isStill).map(({ mesh }) => mesh);
}
