import {
  addVec3,
  composeMat4,
  createMat4,
  createQuat,
  createVec3,
  crossVec3,
  normalizeVec3,
  quatFromYawPitchRoll,
  subtractVec3,
  transformNormal,
  transformPoint,
  type Vec3Like,
} from '@engine/math';
import type { Finish } from './finishes';

export type Triple = [number, number, number];

/** A shape turned on a lathe about its Y axis, with its front at -Z. Every piece of the doll is one. */
export interface Solid {
  /** Heights and radii from bottom to top. A repeated point makes a sharp edge. */
  profile: [number, number][];
  sides: number;
  finish: Finish;
  /** Whether it takes the team's colour. */
  team?: boolean;
  at?: Triple;
  /** Yaw, pitch and roll. */
  turn?: Triple;
  /** Scales it from front to back. */
  depth?: number;
  /** 2 is round, and more is boxier. */
  square?: number;
  /** Makes it a patch in place of a full turn: its width in radians, and the height and radius to which its ends close. */
  arc?: Triple;
  /** The points of the profile that its twin keeps. Without them it has no twin. */
  twin?: number[];
}

/** Triangles, with UVs from 0 to 1 round the solid and along its profile. */
export interface Surface {
  positions: number[];
  normals: number[];
  uvs: number[];
  indices: number[];
}

/** Keeps the twin clear of the surface that it shades, also where the corners of that surface are cut. */
const TWIN_SHRINK = 0.88;
const TWIN_SIDES = 6;

/** The point of a ring at `u`, before the solid is placed. The front is at a half. */
function pointAt({ profile, depth = 1, square = 2, arc }: Solid, ring: number, u: number): Vec3Like {
  let [height, radius] = profile[ring];
  const angle = (u - 0.5) * (arc?.[0] ?? 2 * Math.PI);
  if (arc) {
    const closing = Math.abs(2 * u - 1) ** 5;
    height += (arc[1] - height) * closing * 0.6;
    radius += (arc[2] - radius) * closing;
  }
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const reach = radius / (Math.abs(sine) ** square + Math.abs(cosine) ** square) ** (1 / square);
  return createVec3(sine * reach, height, -cosine * reach * depth);
}

function normalAt(solid: Solid, ring: number, u: number): Vec3Like {
  const { profile } = solid;
  if (profile[ring][1] === 0) return createVec3(0, ring === 0 ? -1 : 1, 0);
  const way = (from: Vec3Like, to: Vec3Like): Vec3Like =>
    normalizeVec3(subtractVec3(to, from, createVec3()), createVec3());
  const [below, here, above] = [-1, 0, 1].map((step) => pointAt(solid, profile[ring + step] ? ring + step : ring, u));
  const along = addVec3(way(below, here), way(here, above), createVec3());
  return crossVec3(along, way(pointAt(solid, ring, u - 0.01), pointAt(solid, ring, u + 0.01)), along);
}

export function turnSolid(solid: Solid): Surface {
  const { profile, sides, at = [0, 0, 0], turn = [0, 0, 0] } = solid;
  const place = composeMat4(
    createVec3(...at),
    quatFromYawPitchRoll(...turn, createQuat()),
    createVec3(1, 1, 1),
    createMat4(),
  );
  const steps = profile.map(([height, radius], i) =>
    i ? Math.hypot(height - profile[i - 1][0], radius - profile[i - 1][1]) : 0,
  );
  const length = steps.reduce((sum, step) => sum + step);
  const surface: Surface = { positions: [], normals: [], uvs: [], indices: [] };
  let travelled = 0;
  profile.forEach(([, radius], ring) => {
    travelled += steps[ring];
    for (let side = 0; side <= sides; side++) {
      // A full turn ends on the very point where it began, so that the solid is closed.
      const u = solid.arc ? side / sides : (side % sides) / sides;
      const point = transformPoint(place, pointAt(solid, ring, u), createVec3());
      const normal = transformNormal(place, normalAt(solid, ring, u), createVec3());
      const vertex = surface.positions.push(point.x, point.y, point.z) / 3 - 1;
      surface.normals.push(normal.x, normal.y, normal.z);
      surface.uvs.push(side / sides, travelled / length);
      if (side === 0 || steps[ring] === 0) continue;
      const under = vertex - sides - 1;
      if (profile[ring - 1][1] > 0) surface.indices.push(under - 1, vertex, under);
      if (radius > 0) surface.indices.push(under - 1, vertex - 1, vertex);
    }
  });
  return surface;
}

/** A closed solid with few faces that lies just inside this one. */
export function twinOf(solid: Solid): Solid | undefined {
  const rings = solid.twin?.map((ring) => solid.profile[ring]);
  if (!rings) return undefined;
  const [bottom, top] = [rings[0][0], rings[rings.length - 1][0]];
  const inset = Math.min(0.006, (top - bottom) / 10);
  const closed: Solid['profile'] = [...(rings[0][1] ? [[bottom, 0] as [number, number]] : []), ...rings];
  if (rings[rings.length - 1][1]) closed.push([top, 0]);
  const profile = closed.map(([height, radius]): [number, number] => [
    height + inset * (1 - (2 * (height - bottom)) / (top - bottom)),
    radius * (solid.sides > 8 ? TWIN_SHRINK + 0.04 : TWIN_SHRINK),
  ]);
  return { ...solid, profile, sides: solid.sides > 10 || solid.square ? 8 : TWIN_SIDES };
}

/** The profile of a ball, or of an egg `stretch` times as long. */
export function ball(radius: number, rings: number, stretch = 1): Solid['profile'] {
  return Array.from({ length: rings + 1 }, (_, ring) => {
    const angle = (Math.PI * ring) / rings;
    return [-Math.cos(angle) * radius * stretch, ring % rings === 0 ? 0 : Math.sin(angle) * radius];
  });
}

/** The profile of a rod with flat ends. */
export function rod(length: number, radius: number, endRadius = radius): Solid['profile'] {
  // prettier-ignore
  return [[0, 0], [0, radius], [0, radius], [length, endRadius], [length, endRadius], [length, 0]];
}
