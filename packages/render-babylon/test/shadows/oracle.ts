import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import { Vector3 as BabylonVector, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, type Intersection, type Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

// The oracle shares nothing with the shadows: Babylon poses the meshes, three-mesh-bvh casts the rays, and the colours
// to expect come from Babylon's own lighting with each light on and off.

/** What the rays may hit. */
export interface OracleScene {
  seen: AbstractMesh[];
  casters: AbstractMesh[];
  /** Says whether a caster's shadow falls on a mesh. By default it does if the mesh has `receiveShadows`. */
  shades?: (caster: AbstractMesh, receiver: AbstractMesh, light: ShadowLight) => boolean;
  /** Scores only every so many pixels along each axis, for a large picture. */
  stride?: number;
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
/** A triangle of a smooth mesh that faces away from the light. Rays would darken it, which is what shows as facets. */
const ROUNDED = 3;
const NOT_TRACED = 4;

function copiesOf(mesh: AbstractMesh): Matrix[] {
  const world = mesh.computeWorldMatrix(true);
  return mesh.hasThinInstances
    ? (mesh as Mesh).thinInstanceGetWorldMatrices().map((thin) => thin.multiply(world))
    : [world];
}

/** Says whether the texture of an alpha-tested mesh has a hole at a u and v, from its finest level, filtered as it asks. */
async function readHoles({ material }: AbstractMesh): Promise<((u: number, v: number) => boolean) | undefined> {
  const texture = material?.needAlphaTesting() ? material.getAlphaTestTexture() : null;
  if (!texture) return undefined;
  const pixels = (await texture.readPixels()) as Uint8Array;
  const { width, height } = texture.getSize();
  const wrap = (i: number, size: number): number => ((Math.floor(i) % size) + size) % size;
  const alpha = (x: number, y: number): number => pixels[4 * (wrap(y, height) * width + wrap(x, width)) + 3] / 255;
  const { alphaCutOff } = material as unknown as { alphaCutOff: number };
  return (u, v) => {
    if (texture.samplingMode === 1) return alpha(u * width, v * height) < alphaCutOff;
    const [x, y] = [u * width - 0.5, v * height - 0.5];
    const [s, t] = [x - Math.floor(x), y - Math.floor(y)];
    const row = (at: number): number => alpha(x, at) * (1 - s) + alpha(x + 1, at) * s;
    return row(y) * (1 - t) + row(y + 1) * t < alphaCutOff;
  };
}

function listTriangles({ material }: AbstractMesh, indices: ArrayLike<number>): ArrayLike<number> {
  if (material?.fillMode !== 7) return indices;
  return Array.from({ length: indices.length - 2 }, (_, i) => [indices[i], indices[i + 1], indices[i + 2]]).flat();
}

/** A tree over world triangles. With an eye (w = 0 for a direction), it leaves out the faces that are culled. */
async function buildTree(meshes: AbstractMesh[], eye?: [BabylonVector, number]) {
  const corners: number[] = [];
  const uvs: number[] = [];
  const faces: { owner: AbstractMesh; isCurved: boolean; isHole?: (u: number, v: number) => boolean }[] = [];
  const holes = new Map<unknown, Awaited<ReturnType<typeof readHoles>>>();
  for (const mesh of meshes) {
    const source = mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : mesh;
    source.skeleton?.prepare(true);
    if (!holes.has(source.material)) holes.set(source.material, await readHoles(source));
    const isHole = holes.get(source.material);
    const positions = source.getPositionData(true, true) ?? [];
    const normals = source.getNormalsData(true, true) ?? [];
    const uv = source.getVerticesData('uv');
    const indices = listTriangles(source, source.getIndices() ?? []);
    for (const world of copiesOf(mesh)) {
      const forNormals = world.clone().invert().transpose();
      for (let first = 0; first < indices.length; first += 3) {
        const at = [0, 1, 2].map((k) => indices[first + k]);
        const [a, b, c] = at.map((i) =>
          BabylonVector.TransformCoordinates(BabylonVector.FromArray(positions, 3 * i), world),
        );
        const smooth = at.map((i) => BabylonVector.FromArray(normals, 3 * i).normalize());
        if (eye && source.material?.backFaceCulling !== false) {
          const normal = b.subtract(a).cross(c.subtract(a));
          const outward = normal.dot(
            BabylonVector.TransformNormal(smooth[0].add(smooth[1]).add(smooth[2]), forNormals),
          );
          if (outward * normal.dot(eye[0].subtract(a.scale(eye[1]))) <= 0) continue;
        }
        corners.push(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
        for (const i of at) uvs.push(uv?.[2 * i] ?? 0, uv?.[2 * i + 1] ?? 0);
        faces.push({ owner: mesh, isHole, isCurved: smooth.some((normal) => normal.dot(smooth[0]) < 0.9999) });
      }
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(corners), 3))
    .setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
  const tree = new MeshBVH(geometry);
  const faceOf = ({ face }: Intersection) => faces[Math.floor((face?.a ?? 0) / 3)];
  /** The nearest hit that is not in a hole, and that `counts`. */
  const cast = (ray: Ray, far: number, counts?: (owner: AbstractMesh) => boolean): Intersection | undefined => {
    const isSolid = (hit: Intersection): boolean =>
      !faceOf(hit).isHole?.(hit.uv?.x ?? 0, hit.uv?.y ?? 0) && counts?.(faceOf(hit).owner) !== false;
    const first = tree.raycastFirst(ray, DoubleSide, 0, far);
    if (!first || isSolid(first)) return first ?? undefined;
    return tree
      .raycast(ray, DoubleSide, 0, far)
      .sort((a, b) => a.distance - b.distance)
      .find(isSolid);
  };
  return { cast, faceOf };
}

/** For each light, whether each pixel is sky, lit or shadowed, top row first. */
export async function traceLights(scene: Scene, lights: ShadowLight[], oracle: OracleScene): Promise<Uint8Array[]> {
  const { seen, casters, shades, stride = 1 } = oracle;
  const camera = scene.activeCamera;
  if (!camera) throw new Error('No camera.');
  const engine = scene.getEngine();
  const [width, height] = [engine.getRenderWidth(true), engine.getRenderHeight(true)];
  const toWorld = new Matrix4().fromArray(camera.getViewMatrix().asArray()).invert();
  const lens = camera.getProjectionMatrix().asArray();
  const forward = scene.useRightHandedSystem ? -1 : 1;
  const isOrthographic = lens[11] === 0;
  const backward = camera.getDirection(new BabylonVector(0, 0, -forward));
  const view = await buildTree(seen, isOrthographic ? [backward, 0] : [camera.globalPosition, 1]);
  const blockers = await buildTree(casters);
  const pictures = lights.map(() => new Uint8Array(width * height).fill(NOT_TRACED));
  const ray = new Ray();
  const toLight = new Ray();
  for (let pixel = 0; pixel < width * height; pixel++) {
    if ((pixel % width) % stride > 2 || Math.floor(pixel / width) % stride > 2) continue;
    for (const picture of pictures) picture[pixel] = SKY;
    const x = ((((pixel % width) + 0.5) / width) * 2 - 1) / lens[0];
    const y = (1 - ((Math.floor(pixel / width) + 0.5) / height) * 2) / lens[5];
    const spread = isOrthographic ? 1 : camera.minZ;
    ray.origin.set(x * spread, y * spread, forward * camera.minZ).applyMatrix4(toWorld);
    ray.direction.set(isOrthographic ? 0 : x, isOrthographic ? 0 : y, forward).transformDirection(toWorld);
    const hit = view.cast(ray, Infinity);
    if (!hit?.face) continue;
    const { owner: receiver, isCurved } = view.faceOf(hit);
    const { normal } = hit.face;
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
      const counts = shades && ((caster: AbstractMesh) => shades(caster, receiver, light));
      const blocked = (shades || receiver.receiveShadows) && blockers.cast(toLight, distance, counts);
      pictures[index][pixel] = blocked && light.shadowEnabled ? SHADOWED : LIT;
      if (isCurved && lift * normal.dot(toLight.direction) < 0) pictures[index][pixel] = ROUNDED;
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
      if (
        (state !== LIT && state !== SHADOWED) ||
        Math.abs(on[at] - off[at]) < 8 ||
        around.some((step) => traced[pixel + step] !== state)
      )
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
