import type { Material } from '@babylonjs/core/Materials/material.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.pure.js';
import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.pure.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { trianglesFromMesh } from '../geometry/read-mesh';

/** A material lent to a mesh. */
export interface Finish {
  /** The lent material. It starts with the colour and texture of the mesh's own, which is left as it was. */
  readonly material: StandardMaterial;
  /** Gives the mesh its own material back. Disposing of the mesh frees the lent one too. */
  dispose(): void;
}

/** Options of {@link makeMirror}. */
export interface MirrorOptions {
  /** The reflection's share of the colour: 1 for a mirror, 0.3 for a polished floor. @defaultValue 0.9 */
  strength?: number;
  /** The reflection's resolution, as a share of the screen's. @defaultValue 0.5 */
  resolution?: number;
}

/**
 * Makes a mesh see-through from both sides, like glass. Other meshes that share its material stay as they are.
 * @example makeTransparent(pane, 0.3);
 */
export function makeTransparent(mesh: Mesh, opacity = 0.4): Finish {
  checkRange('opacity', opacity, 0, 1);
  const finish = lendMaterial(mesh, 'transparent');
  const { material } = finish;
  material.alpha = opacity;
  material.backFaceCulling = false;
  material.twoSidedLighting = material.separateCullingPass = true;
  return finish;
}

/**
 * Makes a mesh's largest face reflect the scene, and follows it when it moves. It draws the scene a second time while
 * the mesh is in view.
 * @example makeMirror(pond, { strength: 0.5 });
 */
export function makeMirror(mesh: Mesh, { strength = 0.9, resolution = 0.5 }: MirrorOptions = {}): Finish {
  checkRange('strength', strength, 0, 1);
  checkRange('resolution', resolution, 0.05, 2);
  const scene = mesh.getScene();
  const corners = largestFace(mesh);
  const finish = lendMaterial(mesh, 'mirror');
  const { material } = finish;
  const reflection = new MirrorTexture('mirror', { ratio: resolution }, scene);
  reflection.level = strength;
  reflection.renderListPredicate = (other) => other !== mesh;
  material.reflectionTexture = reflection;
  material.diffuseColor.scaleInPlace(1 - strength);
  material.specularColor.setAll(0);

  const [a, b, c] = corners.map(() => new Vector3());
  const plane = (reflection.mirrorPlane = new Plane(0, 1, 0, 0));
  const follow = (): void => {
    const world = mesh.computeWorldMatrix();
    Vector3.TransformCoordinatesToRef(corners[0], world, a);
    Vector3.TransformCoordinatesToRef(corners[1], world, b);
    Vector3.TransformCoordinatesToRef(corners[2], world, c);
    plane.copyFromPoints(a, b, c);
    // Babylon clips what lies where the normal points, which must be the side away from the eye.
    if (scene.activeCamera && plane.signedDistanceTo(scene.activeCamera.globalPosition) > 0)
      plane.copyFromPoints(a, c, b);
  };
  reflection.onBeforeRenderObservable.add(follow, undefined, true);
  material.onDisposeObservable.addOnce(() => reflection.dispose());
  return finish;
}

/** For each lent material that has been disposed, the one that it replaced. */
const replaced = new WeakMap<Material, Material | null>();

function lendMaterial(mesh: Mesh, name: string): Finish {
  const own = mesh.material;
  const { diffuseColor, diffuseTexture, albedoColor, albedoTexture } = (own ?? {}) as Partial<
    Pick<StandardMaterial, 'diffuseColor' | 'diffuseTexture'> & Pick<PBRMaterial, 'albedoColor' | 'albedoTexture'>
  >;
  const material = new StandardMaterial(name, mesh.getScene());
  material.diffuseColor.copyFrom(diffuseColor ?? albedoColor?.toGammaSpace() ?? material.diffuseColor);
  material.diffuseTexture = diffuseTexture ?? albedoTexture ?? null;
  material.sideOrientation = own?.sideOrientation ?? null;
  mesh.material = material;
  const observer = mesh.onDisposeObservable.addOnce(() => material.dispose());
  return {
    material,
    dispose() {
      observer.remove();
      replaced.set(material, own);
      let earlier = own;
      while (earlier && replaced.has(earlier)) earlier = replaced.get(earlier) ?? null;
      if (mesh.material === material) mesh.material = earlier;
      material.dispose();
    },
  };
}

/** The corners of the largest triangle, in the mesh's own space. Of equals, the one that faces most upward. */
function largestFace(mesh: Mesh): Vector3[] {
  const { positions, indices } = trianglesFromMesh(mesh, { children: false });
  let best: Vector3[] = [];
  let bestScore = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => Vector3.FromArray(positions, 3 * indices[i + corner]));
    const normal = b.subtract(a).cross(c.subtract(a));
    const score = normal.length() + 0.001 * normal.y;
    if (score > bestScore) [best, bestScore] = [[a, b, c], score];
  }
  if (bestScore === 0)
    throw new EngineError('BAD_MESH', `"${mesh.name}" has no face to reflect in. Give it geometry first.`);
  const toLocal = mesh.getWorldMatrix().clone().invert();
  return best.map((corner) => Vector3.TransformCoordinates(corner, toLocal));
}
