import {
  createVec3,
  crossVec3,
  dotVec3,
  lengthVec3,
  normalizeVec3,
  stableCos,
  stableSin,
  type Vec3Like,
} from '@engine/math';
import { checkFinite, checkRange, invalidDirection } from '@engine/math/check';
import { checkPoint, MAX_COORDINATE } from '../arguments';
import { DRIVEN, FIXED } from '../space/obstacle';
import type { Body } from '../world/body';
import type { Level } from '../world/world';
import { triangleSearches } from './find-triangles';
import { visit } from './visit';
import type { Obstacle } from '../space/obstacle';

/** Options of {@link clipDecal}. */
export interface DecalOptions {
  /** The middle of the decal, such as a hit's `point`. */
  position: Vec3Like;
  /** The way that it faces, such as a hit's `normal`. */
  normal: Vec3Like;
  /** How wide it is. */
  width: number;
  /** How tall it is. @defaultValue its width */
  height?: number;
  /** How thick its box is along the normal. @defaultValue the larger of its width and height */
  depth?: number;
  /** Turns it about the normal, in radians. At 0 its top points up, or along -z where it lies flat. @defaultValue 0 */
  angle?: number;
  /** Triangles that are turned further than this from the normal are left out. @defaultValue 85 */
  maxAngleDegrees?: number;
  /** Also marks the backs of triangles, as a sheet that is seen from both sides needs. @defaultValue false */
  backFaces?: boolean;
  /** How far it is lifted off the surface, so that the two do not flicker. @defaultValue 0.002 */
  lift?: number;
  /** The layers to mark, one bit each. @defaultValue all */
  mask?: number;
  /** A door or platform to mark, and nothing else. @defaultValue the level, its parts and the ground */
  body?: Body;
}

/** A mesh that lies on the level, in the world's space. Its triangles face the way that `normals` point. */
export interface Decal {
  /** x, y and z of each vertex. */
  positions: Float32Array;
  /** The unit normal of the surface at each vertex. */
  normals: Float32Array;
  /** u and v of each vertex, from 0 to 1 across the decal, with v rising towards its top. */
  uvs: Float32Array;
  /** Three vertices for each triangle. */
  indices: Uint32Array;
}

/**
 * Cuts out the level's surface within a box, as a mesh for a bullet hole, a splash or a poster. It follows corners and
 * runs across the seams between parts.
 * @example const { positions, normals, uvs, indices } = clipDecal(world, { position: hit.point, normal: hit.normal, width: 0.5 });
 */
export function clipDecal(level: Level, options: DecalOptions): Decal {
  const { position, width, height = width, depth = Math.max(width, height), angle = 0, lift = 0.002 } = options;
  checkPoint('position', position);
  checkFinite('lift', lift);
  const halves = Object.entries({ width, height, depth }).map(
    ([name, size]) => checkRange(name, size, 1e-6, MAX_COORDINATE) / 2,
  );
  const axes = findAxes(options.normal, checkFinite('angle', angle));
  const maxAngle = checkRange('maxAngleDegrees', options.maxAngleDegrees ?? 85, 0, 180);
  const leastFacing = stableCos((maxAngle * Math.PI) / 180) - 1e-12;
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];

  const search = triangleSearches.take();
  try {
    search.scope.enter(level, options.mask);
    search.scope.softest = options.body ? DRIVEN : FIXED;
    search.scope.only = options.body as Obstacle | undefined;
    search.aim(position, position);
    for (const key of ['x', 'y', 'z'] as const) {
      search.shape.extent[key] = axes.reduce((sum, axis, i) => sum + Math.abs(axis[key]) * halves[i], 0);
    }
    search.owner = undefined;
    search.beginVisit();
    visit(search, ({ triangle: { a, b, c, normal }, body }) => {
      if (body || search.isRepeat()) return;
      const side = options.backFaces && dotVec3(normal, axes[2]) < 0 ? -1 : 1;
      if (lengthVec3(normal) === 0 || side * dotVec3(normal, axes[2]) < leastFacing) return;
      let polygon: Vec3Like[] = side > 0 ? [a, b, c] : [a, c, b];
      axes.forEach((axis, i) => (polygon = clip(clip(polygon, axis, 1, halves[i]), axis, -1, halves[i])));
      if (polygon.length < 3) return;
      const first = positions.length / 3;
      for (const corner of polygon) {
        for (const key of ['x', 'y', 'z'] as const) {
          // Lifted along the decal's normal and not each triangle's own, which would open cracks at edges.
          positions.push(position[key] + corner[key] + axes[2][key] * lift);
          normals.push(normal[key] * side + 0);
        }
        uvs.push(0.5 + dotVec3(corner, axes[0]) / width, 0.5 + dotVec3(corner, axes[1]) / height);
      }
      for (let i = 2; i < polygon.length; i++) indices.push(first, first + i - 1, first + i);
    });
  } finally {
    triangleSearches.release();
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float32Array(uvs),
    indices: new Uint32Array(indices),
  };
}

/** The decal's right, up and front. */
function findAxes(normal: Vec3Like, angle: number): Vec3Like[] {
  const length = normal && lengthVec3(normal);
  if (!(length > 0 && length < Infinity)) throw invalidDirection('normal', normal);
  const front = normalizeVec3(normal, createVec3());
  const top = Math.abs(front.y) > 0.999 ? createVec3(0, 0, -1) : createVec3(0, 1, 0);
  const right = normalizeVec3(crossVec3(top, front, createVec3()), createVec3());
  const up = crossVec3(front, right, createVec3());
  const [cosine, sine] = [stableCos(angle), stableSin(angle)];
  const mix = (a: number, b: number): Vec3Like =>
    createVec3(right.x * a + up.x * b, right.y * a + up.y * b, right.z * a + up.z * b);
  return [mix(cosine, sine), mix(-sine, cosine), front];
}

/** Keeps the part of a polygon where `sign * axis · p` is at most `offset`. */
function clip(polygon: Vec3Like[], axis: Vec3Like, sign: number, offset: number): Vec3Like[] {
  const kept: Vec3Like[] = [];
  polygon.forEach((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const start = sign * dotVec3(from, axis) - offset,
      end = sign * dotVec3(to, axis) - offset;
    if (start <= 0) kept.push(from);
    if (start * end >= 0) return;
    const share = start / (start - end);
    kept.push(
      createVec3(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.z + (to.z - from.z) * share),
    );
  });
  return kept;
}
