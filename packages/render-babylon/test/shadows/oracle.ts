import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import { Vector3 as BabylonVector, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, type Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

// The oracle shares nothing with the shadows: Babylon poses the meshes, three-mesh-bvh casts the rays, and the colours
// to expect come from Babylon's own lighting with each light on and off.

/** What the rays may hit. */
export interface OracleScene {
  seen: AbstractMesh[];
  casters: AbstractMesh[];
  /** Says whether a caster's shadow falls on a mesh. By default it does if the mesh has `receiveShadows`. */
  shades?: (caster: AbstractMesh, receiver: AbstractMesh, light: ShadowLight) => boolean;
}

export interface Score {
  /** Pixel and light pairs away from edges, where that light makes a difference. */
  compared: number;
  /** How many of them the rays put in shadow. */
  shadowed: number;
  /** The share whose colour is nearer the expected one than the other. */
  agreement: number;
  /** The share whose colour is within 3 of 255 of the expected one. */
  exact: number;
}

const SKY = 0;
const LIT = 1;
const SHADOWED = 2;

function copiesOf(mesh: AbstractMesh): Matrix[] {
  const world = mesh.computeWorldMatrix(true);
  return mesh.hasThinInstances
    ? (mesh as Mesh).thinInstanceGetWorldMatrices().map((thin) => thin.multiply(world))
    : [world];
}

/** A tree over world triangles. With an eye (w = 0 for a direction), it leaves out the faces that are culled. */
function buildTree(meshes: AbstractMesh[], eye?: [BabylonVector, number]) {
  const corners: number[] = [];
  const owners: AbstractMesh[] = [];
  for (const mesh of meshes) {
    const source = mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : mesh;
    source.skeleton?.prepare(true);
    const positions = source.getPositionData(true, true) ?? [];
    const normals = source.getNormalsData(true, true) ?? [];
    const indices = source.getIndices() ?? [];
    for (const world of copiesOf(mesh)) {
      const forNormals = world.clone().invert().transpose();
      for (let first = 0; first < indices.length; first += 3) {
        const at = [0, 1, 2].map((k) => indices[first + k] * 3);
        const [a, b, c] = at.map((i) =>
          BabylonVector.TransformCoordinates(BabylonVector.FromArray(positions, i), world),
        );
        const normal = b.subtract(a).cross(c.subtract(a));
        if (eye && source.material?.backFaceCulling !== false) {
          const smooth = at.reduce(
            (sum, i) => sum.addInPlace(BabylonVector.FromArray(normals, i)),
            BabylonVector.Zero(),
          );
          const outward = normal.dot(BabylonVector.TransformNormal(smooth, forNormals));
          if (outward * normal.dot(eye[0].subtract(a.scale(eye[1]))) <= 0) continue;
        }
        corners.push(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
        owners.push(mesh);
      }
    }
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(corners), 3));
  return { tree: new MeshBVH(geometry), ownerOf: (vertex = 0) => owners[Math.floor(vertex / 3)] };
}

/** For each light, whether each pixel is sky, lit or shadowed, top row first. */
export function traceLights(scene: Scene, lights: ShadowLight[], { seen, casters, shades }: OracleScene): Uint8Array[] {
  const camera = scene.activeCamera;
  if (!camera) throw new Error('No camera.');
  const engine = scene.getEngine();
  const [width, height] = [engine.getRenderWidth(true), engine.getRenderHeight(true)];
  const toWorld = new Matrix4().fromArray(camera.getViewMatrix().asArray()).invert();
  const lens = camera.getProjectionMatrix().asArray();
  const forward = scene.useRightHandedSystem ? -1 : 1;
  const isOrthographic = lens[11] === 0;
  const backward = camera.getDirection(new BabylonVector(0, 0, -forward));
  const view = buildTree(seen, isOrthographic ? [backward, 0] : [camera.globalPosition, 1]);
  const blockers = buildTree(casters);
  const pictures = lights.map(() => new Uint8Array(width * height));
  const ray = new Ray();
  const toLight = new Ray();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const x = ((((pixel % width) + 0.5) / width) * 2 - 1) / lens[0];
    const y = (1 - ((Math.floor(pixel / width) + 0.5) / height) * 2) / lens[5];
    const spread = isOrthographic ? 1 : camera.minZ;
    ray.origin.set(x * spread, y * spread, forward * camera.minZ).applyMatrix4(toWorld);
    ray.direction.set(isOrthographic ? 0 : x, isOrthographic ? 0 : y, forward).transformDirection(toWorld);
    const hit = view.tree.raycastFirst(ray, DoubleSide);
    if (!hit?.face) continue;
    const receiver = view.ownerOf(hit.face.a);
    // The ray starts just off the surface, on the side that the eye sees.
    const lift = -Math.sign(hit.face.normal.dot(ray.direction)) * (1e-5 * hit.distance + 2e-7 * hit.point.length());
    toLight.origin.copy(hit.point).addScaledVector(hit.face.normal, lift);
    lights.forEach((light, index) => {
      const isSun = light.getTypeID() === 1;
      light.computeTransformedInformation();
      if (isSun) toLight.direction.copy(light.direction).negate();
      else toLight.direction.subVectors(light.getAbsolutePosition() as unknown as Vector3, toLight.origin);
      const distance = isSun ? Infinity : toLight.direction.length();
      toLight.direction.normalize();
      const blocked = shades
        ? blockers.tree
            .raycast(toLight, DoubleSide, 0, distance)
            .some(({ face }) => shades(blockers.ownerOf(face?.a), receiver, light))
        : receiver.receiveShadows && blockers.tree.raycastFirst(toLight, DoubleSide, 0, distance) !== null;
      pictures[index][pixel] = blocked && light.shadowEnabled ? SHADOWED : LIT;
    });
  }
  return pictures;
}

/** One light's part of a comparison: the oracle's picture, and the colour channel in which that light alone shines. */
export interface Comparison {
  traced: Uint8Array;
  channel: number;
  drawn: Uint8ClampedArray;
  on: Uint8ClampedArray;
  off: Uint8ClampedArray;
}

/** Compares pictures, leaving out the pixels next to an edge in the oracle's own. */
export function score(comparisons: Comparison[], width: number): Score {
  let [compared, shadowed, nearer, exact] = [0, 0, 0, 0];
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  for (const { traced, channel, drawn, on, off } of comparisons) {
    traced.forEach((state, pixel) => {
      const at = pixel * 4 + channel;
      if (state === SKY || Math.abs(on[at] - off[at]) < 8 || around.some((step) => traced[pixel + step] !== state))
        return;
      const [expected, other] = state === LIT ? [on[at], off[at]] : [off[at], on[at]];
      compared++;
      if (state === SHADOWED) shadowed++;
      if (Math.abs(drawn[at] - expected) < Math.abs(drawn[at] - other)) nearer++;
      if (Math.abs(drawn[at] - expected) <= 3) exact++;
    });
  }
  return { compared, shadowed, agreement: nearer / compared, exact: exact / compared };
}
