// Where a light's faces look, and how fine they are.
//
// A sun has nested squares around the camera, each twice as wide as the last. Cascades fitted to the view would use
// their texels better, but they change whenever the camera turns, so nothing in them could be kept and a mirror could
// not read them. A square is redrawn only when the camera has gone a fifth of its radius.
import { MAX } from '../boxes';
import { OFFSET, PLANE_SIZE, type Frustum } from '../frustum';
import { REACH, SOURCE_SIZE } from '../light-source';
import { LEAST_RADIUS, type LightState } from '../lighting/light-state';
import { MOST_FACES, X, Y, Z } from '../lighting/table-layout';
import { LEAST_SIDE, PAGE_SIDE } from './atlas';
import { AXIS_X, AXIS_Y, AXIS_Z, type MapFace } from './map-face';

/** What all lights' maps are fitted to in one frame. */
export interface MapView {
  readonly frustum: Frustum;
  /** Whether other views read the maps too, so that nothing may be left out for being out of this one. */
  seesAll: boolean;
  /** The point around which a sun's squares lie. */
  readonly focus: Float64Array;
  /** A box around all casters. */
  readonly bounds: Float64Array;
  /** 1, or less while the maps would not fit their memory. */
  detail: number;
  /** The largest side for a point or spot light. */
  mostCubeSide: number;
  isSoft: boolean;
}

/** A light's faces, and what they were last fitted to. */
export class FaceSet {
  side = 0;
  /** The light as its maps see it. For one that flickers, this is where it was a few frames ago. */
  readonly source = new Float64Array(SOURCE_SIZE);
  /** Casters within this distance are in the cached layers. The first three numbers are the light's position. */
  readonly sphere = new Float64Array(4);
  /** For a sun: its finest square has a radius of 2 to this power, and it has this many. */
  firstPower = 0;
  count = 0;

  constructor(readonly faces: MapFace[]) {}

  /** A sun's squares keep their faces as finer and coarser ones come and go. */
  faceAt(index: number): MapFace {
    return this.faces[(this.firstPower + index) & (MOST_FACES - 1)];
  }
}

export const SPHERE_RADIUS = 3;
/** Maps are made at least as fine as for a picture with this many pixels to a radian. */
const LEAST_FOCAL_LENGTH = { cube: 600, sun: 400 };
/** The border that the sharp filter needs, in texels; and the share of the side that a penumbra may take. */
const SHARP_BORDER = 8;
const SOFT_BORDER = 1 / 16;
/** A sun's square reaches this far beyond its radius, and moves once the focus has used most of that up. */
const SQUARE_MARGIN = 0.25;
const SQUARE_DRIFT = 0.2;
/** No square is finer than 2 to this power in metres, unless the whole scene is that small. */
const FINEST_POWER = 2;
const CUBE_FACES = 6;

/** Aims the six faces of a point or spot light. */
export function aimCube(set: FaceSet, state: LightState, view: MapView): void {
  const { source, sphere } = set;
  const { frustum, bounds } = view;
  let farthest = 0;
  let toEye = 0;
  let hasMoved = false;
  for (let axis = 0; axis < 3; axis++) {
    farthest += Math.max(source[axis] - bounds[axis], bounds[MAX + axis] - source[axis]) ** 2;
    toEye += (source[axis] - frustum.eye[axis]) ** 2;
    hasMoved ||= sphere[axis] !== source[axis];
    sphere[axis] = source[axis];
  }
  farthest = Math.sqrt(farthest);
  // A flickering light's reach may keep changing, so one that grows is given room to spare.
  const reach = source[REACH];
  const hasGrown = reach > sphere[SPHERE_RADIUS];
  if (hasMoved || hasGrown) sphere[SPHERE_RADIUS] = hasMoved || sphere[SPHERE_RADIUS] === 0 ? reach : reach * 1.5;

  // Most shadows fall about half way to where the light ends. There a texel should be no larger than a pixel.
  const typical = Math.min(reach, state.range, 2 * farthest) / 2;
  const pixelsPerUnit = frustum.isOrthographic
    ? frustum.pixelsPerUnit
    : Math.max(frustum.pixelsPerUnit, LEAST_FOCAL_LENGTH.cube) / Math.max(Math.sqrt(toEye), typical);
  const wanted = Math.min(2 * typical * pixelsPerUnit, view.mostCubeSide);
  set.side = chooseSide(set.side, wanted * view.detail * (state.isMoving ? 0.5 : 1));
  set.firstPower = 0;
  set.count = CUBE_FACES;
  const near = reach < Infinity ? Math.min(reach, state.range) / 2048 : Math.min(farthest / 2048, 0.02);

  for (let index = 0; index < CUBE_FACES; index++) {
    const face = set.faces[index];
    const major = index >> 1;
    const sign = index & 1 ? -1 : 1;
    if (resize(face, set.side, state, view) || hasMoved || hasGrown) {
      face.isStale = face.isPlaced = true;
      face.side = index;
      face.axes.fill(0);
      face.axes[AXIS_X + ((major + 1) % 3)] = 1;
      face.axes[AXIS_Y + ((major + 2) % 3)] = face.axes[AXIS_Z + major] = sign;
      for (let axis = 0; axis < 3; axis++) face.origin[axis] = source[axis];
      face.scale = face.size / 2 - face.border;
      face.depthAtOrigin = near;
      face.depthPerUnit = 0;
    }
    // No direction within a face is further from its axis than a cube's corner, whose cosine is 0.577.
    const lit = sign * (state.bounds[(sign > 0 ? MAX : 0) + major] - state.source[major]);
    face.isNeeded = lit >= 0.57 * state.source[REACH] && (view.seesAll || isPyramidInView(face, source, frustum));
  }
}

/** Aims the squares of a sun. */
export function aimSquares(set: FaceSet, state: LightState, view: MapView): void {
  const { direction } = state;
  const { frustum, focus, bounds } = view;
  let farthest = 0;
  let nearest = 0;
  for (let axis = 0; axis < 3; axis++) {
    farthest += Math.max(focus[axis] - bounds[axis], bounds[MAX + axis] - focus[axis]) ** 2;
    nearest += Math.max(bounds[axis] - focus[axis], focus[axis] - bounds[MAX + axis], 0) ** 2;
  }
  farthest = Math.sqrt(farthest);
  const halfView = Math.max(frustum.width, frustum.height) / 2 / frustum.pixelsPerUnit;
  const seen = frustum.isOrthographic ? farthest : frustum.depth * Math.sqrt(1 + 2 * halfView * halfView);
  const lastPower = Math.ceil(Math.log2(Math.min(farthest, seen)));
  const finest = frustum.isOrthographic
    ? Math.floor(Math.log2(halfView))
    : Math.max(Math.min(FINEST_POWER, lastPower - 2), Math.floor(Math.log2(nearest) / 2));
  set.firstPower = Math.min(lastPower, Math.max(finest, lastPower - MOST_FACES + 1)) | 0;
  set.count = (lastPower - set.firstPower + 1) | 0;
  const focalLength = Math.max(frustum.isOrthographic ? frustum.height : frustum.pixelsPerUnit, LEAST_FOCAL_LENGTH.sun);
  set.side = chooseSide(set.side, Math.min(2.4 * focalLength, PAGE_SIDE) * view.detail * (state.isMoving ? 0.5 : 1));

  for (let index = 0; index < set.count; index++) {
    const face = set.faceAt(index);
    const { axes, origin } = face;
    const radius = 2 ** (set.firstPower + index);
    let drift = 0;
    let hasTurned = false;
    for (let axis = 0; axis < 3; axis++) {
      drift += (focus[axis] - origin[axis]) ** 2;
      hasTurned ||= axes[AXIS_Z + axis] !== direction[axis];
    }
    drift = Math.sqrt(drift);
    face.isNeeded = true;
    const isSame = !resize(face, set.side, state, view) && !hasTurned && face.radius === radius;
    if (isSame && drift <= SQUARE_DRIFT * radius && (farthest + drift) * face.depthPerUnit < 0.5) continue;
    face.isStale = true;
    face.isPlaced = false;
    face.radius = radius;
    face.scale = (face.size / 2 - face.border) / (radius * (1 + SQUARE_MARGIN));
    face.depthAtOrigin = 0.5;
    face.depthPerUnit = 0.5 / (2 * farthest + radius);
    faceAlong(axes, direction);
    // Moving by whole texels keeps the edges of shadows from crawling.
    for (let axis = 0; axis < 3; axis++) origin[axis] = focus[axis];
    for (let at = AXIS_X; at <= AXIS_Y; at += 3) {
      const texels = (axes[at + X] * focus[X] + axes[at + Y] * focus[Y] + axes[at + Z] * focus[Z]) * face.scale;
      for (let axis = 0; axis < 3; axis++)
        origin[axis] += (axes[at + axis] * (Math.round(texels) - texels)) / face.scale;
    }
  }
}

/** The power of two for a wanted side. The present one is kept while it is near enough, since a change costs a redraw. */
function chooseSide(present: number, wanted: number): number {
  if (wanted > 0.4 * present && wanted <= 1.2 * present) return present;
  return 1 << Math.ceil(Math.log2(Math.min(PAGE_SIDE, Math.max(LEAST_SIDE, wanted / 1.1 || 0))));
}

/** Tells whether the face's size or border has changed. */
function resize(face: MapFace, side: number, { light }: LightState, view: MapView): boolean {
  const isSoft = view.isSoft || light.radius > LEAST_RADIUS;
  const border = SHARP_BORDER + (isSoft ? (side * SOFT_BORDER) | 0 : 0);
  if (face.size === side && face.border === border) return false;
  face.size = side;
  face.border = border;
  return true;
}

/** Makes z the direction, x level where it can be, and y their cross product, as the shader does. */
function faceAlong(axes: Float64Array, direction: Float64Array): void {
  const level = Math.sqrt(direction[X] ** 2 + direction[Z] ** 2);
  axes[AXIS_X + X] = level > 1e-6 ? direction[Z] / level : 1;
  axes[AXIS_X + Y] = 0;
  axes[AXIS_X + Z] = level > 1e-6 ? -direction[X] / level : 0;
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const last = (axis + 2) % 3;
    axes[AXIS_Z + axis] = direction[axis];
    axes[AXIS_Y + axis] = direction[next] * axes[AXIS_X + last] - direction[last] * axes[AXIS_X + next];
  }
}

function isPyramidInView({ axes }: MapFace, source: Float64Array, { planes }: Frustum): boolean {
  for (let at = 0; at < planes.length; at += PLANE_SIZE) {
    const height =
      planes[at] * source[X] + planes[at + Y] * source[Y] + planes[at + Z] * source[Z] - planes[at + OFFSET];
    if (height >= 0) continue;
    let climb = 0;
    for (let axis = AXIS_X; axis <= AXIS_Z; axis += 3) {
      const along = planes[at] * axes[axis] + planes[at + Y] * axes[axis + Y] + planes[at + Z] * axes[axis + Z];
      climb += axis === AXIS_Z ? along : Math.abs(along);
    }
    if (climb <= 0 || height + climb * source[REACH] < 0) return false;
  }
  return true;
}
