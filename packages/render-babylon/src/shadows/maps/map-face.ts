import { MAX } from '../boxes';
import { FrameList } from '../frame-list';
import type { LightState } from '../lighting/light-state';
import { CONTENTS, FACE, MOST_MOVING_LAYERS, SETBACK, TEXEL_BASE, W, X, Y, Z } from '../lighting/table-layout';
import type { Caster } from '../scene/caster';
import type { CasterCopy, CasterGroup } from '../scene/caster-groups';
import { AtlasPlace, BOTTOM, HEIGHT, LEAST_SIDE, LEFT, PAGE_SIDE, WIDTH } from './atlas';

/** Where each of a face's axes starts in `axes`. It looks along z. */
export const [AXIS_X, AXIS_Y, AXIS_Z] = [0, 3, 6];
/** An extent on a face, in texels. */
export const [MIN_X, MIN_Y, MAX_X, MAX_Y] = [0, 1, 2, 3];

/** How far past a face's edge a caster may reach and still be drawn with no scissor, as a share of the face's side. */
const MOST_SPILL = 0.4;
/** Texels of the border that a penumbra leaves for the lifting of points and for rounding. */
const SPARE_BORDER = 4;

/** One picture of some of the casters in front of a face. A point is shadowed by all its face's layers together. */
export class MapLayer extends AtlasPlace {
  opacity = 1;
  holdsStandIns = false;
  /** The texel of the face at the corner of its rectangle. */
  cornerX = 0;
  cornerY = 0;
  /** Groups that lie wholly within the face, and those that its edge cuts, whose members are tested one by one. */
  readonly inside = new FrameList<CasterGroup>();
  readonly cut = new FrameList<CasterGroup>();
  /** Filled as the draws are listed: the members of those that need a scissor, and what materials draw. */
  readonly large = new FrameList<CasterCopy>();
  readonly byMaterial = new FrameList<Caster>();
  firstBatch = 0;
  endBatch = 0;
  texel = 0;

  constructor(readonly face: MapFace) {
    super();
  }

  get isEmpty(): boolean {
    return this.inside.length + this.cut.length === 0;
  }

  clear(): void {
    this.inside.length = this.cut.length = 0;
  }

  /** Writes the four rows that take a point, less `from`, to the clip space of its page. */
  writeRows(from: Float64Array, isHalfZ: boolean, out: Float32Array | Float64Array, at: number): void {
    const { axes, origin, size, scale, isPlaced, depthAtOrigin, depthPerUnit } = this.face;
    const centreX = size / 2 - this.cornerX + this.rectangle[LEFT];
    const centreY = size / 2 - this.cornerY + this.rectangle[BOTTOM];
    let shiftX = 0;
    let shiftY = 0;
    let shiftZ = isPlaced ? depthAtOrigin * SETBACK : 0;
    for (let i = 0; i < 4; i++) {
      const x = i < 3 ? axes[AXIS_X + i] : shiftX;
      const y = i < 3 ? axes[AXIS_Y + i] : shiftY;
      const z = i < 3 ? axes[AXIS_Z + i] : shiftZ;
      if (i < 3) {
        shiftX += x * (from[i] - origin[i]);
        shiftY += y * (from[i] - origin[i]);
        shiftZ += z * (from[i] - origin[i]);
      }
      const w = isPlaced ? z : i < 3 ? 0 : 1;
      const depth = (i < 3 ? 0 : depthAtOrigin) - depthPerUnit * z;
      out[at + 4 * X + i] = ((x * scale + centreX * w) * 2) / PAGE_SIDE - w;
      out[at + 4 * Y + i] = ((y * scale + centreY * w) * 2) / PAGE_SIDE - w;
      out[at + 4 * Z + i] = isHalfZ ? depth : 2 * depth - w;
      out[at + 4 * W + i] = w;
    }
  }
}

/** One view from a light: a side of the cube around a point or spot light, or one of the nested squares under a sun. */
export class MapFace {
  readonly axes = new Float64Array(9);
  readonly origin = new Float64Array(3);
  /** Whether it is a perspective view, whose w is z. Otherwise w is 1. */
  isPlaced = true;
  /** Which side of its cube it is: twice the axis that it looks along, plus 1 if it looks down that axis. */
  side = 0;
  /** Texels along a side, and how many of those at each edge are there only for the filter to reach into. */
  size = 0;
  border = 0;
  /** Texels to a unit at w = 1. */
  scale = 0.5;
  /** Depth is `depthAtOrigin / w - depthPerUnit * z`. */
  depthAtOrigin = 0.5;
  depthPerUnit = 0.5;
  /** For a sun: how far from the focus it serves. */
  radius = 0.5;

  /** The still casters. It has no page where there are none. */
  readonly still: MapLayer = new MapLayer(this);
  /** Whether `still` has to be drawn again. */
  isStale = true;
  /** Whether anything in view can read it, and the last frame in which that was so. */
  isNeeded = false;
  neededAt = 0;
  /** The layers of this frame alone, and the extent of their casters. */
  readonly moving = new FrameList<MapLayer>();
  private readonly movingExtent = new Float64Array(4);
  /** The extent of the box that was last projected, and whether that lay wholly in front of the light. */
  readonly extent = new Float64Array(4);
  private isInFront = true;

  constructor(readonly state: LightState) {}

  /** Fills `extent`, and tells whether the box shows in the face. */
  project(box: Float64Array, from = 0): boolean {
    return this.isPlaced ? this.projectOnSide(box, from) : this.projectOnSquare(box, from);
  }

  /** A cube's axes are the world's, which makes this short. A crowd runs it many thousand times in a frame. */
  private projectOnSide(box: Float64Array, from: number): boolean {
    const { origin, extent, size, scale, side, depthAtOrigin } = this;
    const major = side >> 1;
    const isNegative = (side & 1) === 1;
    const farthest = isNegative ? origin[major] - box[from + major] : box[from + MAX + major] - origin[major];
    if (farthest <= depthAtOrigin) return false;
    const across = major === Z ? X : major + 1;
    const up = major === X ? Z : major - 1;
    const left = scale * (box[from + across] - origin[across]);
    const right = scale * (box[from + MAX + across] - origin[across]);
    const bottom = scale * (isNegative ? origin[up] - box[from + MAX + up] : box[from + up] - origin[up]);
    const top = scale * (isNegative ? origin[up] - box[from + up] : box[from + MAX + up] - origin[up]);
    const half = size / 2;
    const edge = half * farthest;
    if (left >= edge || right <= -edge || bottom >= edge || top <= -edge) return false;
    const nearest = isNegative ? origin[major] - box[from + MAX + major] : box[from + major] - origin[major];
    const wide = 1 / (nearest > depthAtOrigin ? nearest : depthAtOrigin);
    const narrow = 1 / farthest;
    extent[MIN_X] = half + left * (left < 0 ? wide : narrow);
    extent[MIN_Y] = half + bottom * (bottom < 0 ? wide : narrow);
    extent[MAX_X] = half + right * (right > 0 ? wide : narrow);
    extent[MAX_Y] = half + top * (top > 0 ? wide : narrow);
    this.isInFront = nearest > depthAtOrigin;
    return true;
  }

  private projectOnSquare(box: Float64Array, from: number): boolean {
    const { axes, origin, extent, size, scale } = this;
    const x = (box[from + X] + box[from + MAX + X]) / 2 - origin[X];
    const y = (box[from + Y] + box[from + MAX + Y]) / 2 - origin[Y];
    const z = (box[from + Z] + box[from + MAX + Z]) / 2 - origin[Z];
    const halfX = (box[from + MAX + X] - box[from + X]) / 2;
    const halfY = (box[from + MAX + Y] - box[from + Y]) / 2;
    const halfZ = (box[from + MAX + Z] - box[from + Z]) / 2;
    for (let at = AXIS_X, lane = MIN_X; at <= AXIS_Y; at += 3, lane++) {
      const middle = axes[at] * x + axes[at + 1] * y + axes[at + 2] * z;
      const half = Math.abs(axes[at]) * halfX + Math.abs(axes[at + 1]) * halfY + Math.abs(axes[at + 2]) * halfZ;
      extent[lane] = size / 2 + scale * (middle - half);
      extent[lane + MAX_X] = size / 2 + scale * (middle + half);
      if (extent[lane] >= size || extent[lane + MAX_X] <= 0) return false;
    }
    this.isInFront = true;
    return true;
  }

  /** Whether the box that was just projected can be drawn with no scissor, and what spills over the edge discarded. */
  get spillsLittle(): boolean {
    const { extent, size } = this;
    const spill = Math.max(-extent[MIN_X], -extent[MIN_Y], extent[MAX_X] - size, extent[MAX_Y] - size);
    return this.isInFront && spill < MOST_SPILL * size;
  }

  /** Adds the group that was just projected to the cached layer. */
  addStill(group: CasterGroup): void {
    this.addTo(this.still, group);
  }

  /** Adds the group that was just projected to the layer of this frame that suits it best. */
  addMoving(group: CasterGroup): void {
    const { moving, extent, movingExtent } = this;
    const { opacity } = group.leader;
    const isStandIn = group.leader.sparedFigure !== 0;
    for (let lane = MIN_X; lane <= MIN_Y; lane++) {
      const isFirst = moving.length === 0;
      if (isFirst || extent[lane] < movingExtent[lane]) movingExtent[lane] = extent[lane];
      if (isFirst || extent[lane + MAX_X] > movingExtent[lane + MAX_X])
        movingExtent[lane + MAX_X] = extent[lane + MAX_X];
    }
    let best: MapLayer | undefined;
    let least = Infinity;
    for (let i = 0; i < moving.length; i++) {
      const layer = moving.items[i];
      const misfit = Math.abs(layer.opacity - opacity) + (layer.holdsStandIns === isStandIn ? 0 : 2);
      if (misfit >= least) continue;
      best = layer;
      least = misfit;
    }
    // One layer is kept back for a caster that would fit no other at all.
    if (!best || (least > 0 && moving.length < MOST_MOVING_LAYERS - (least < 0.5 ? 1 : 0))) {
      best = moving.items[moving.length] ?? new MapLayer(this);
      moving.push(best);
      best.clear();
      best.opacity = opacity;
      best.holdsStandIns = isStandIn;
    }
    this.addTo(best, group);
  }

  /** Sizes the layers of this frame. They reach a border beyond where they are read, and so two beyond their casters. */
  sizeMovingLayers(): void {
    const { movingExtent: extent, border, size, moving } = this;
    const left = Math.max(0, Math.floor(extent[MIN_X]) - 2 * border) | 0;
    const bottom = Math.max(0, Math.floor(extent[MIN_Y]) - 2 * border) | 0;
    for (let i = 0; i < moving.length; i++) {
      const layer = moving.items[i];
      layer.cornerX = left;
      layer.cornerY = bottom;
      layer.rectangle[WIDTH] = Math.min(size, Math.ceil(extent[MAX_X]) + 2 * border) - left;
      layer.rectangle[HEIGHT] = Math.min(size, Math.ceil(extent[MAX_Y]) + 2 * border) - bottom;
    }
  }

  /** Writes its record for the materials, which measure points from `from`. Tells whether it has any layer. */
  writeRecord(from: Float64Array, data: Float32Array, record: number): boolean {
    const { axes, origin, still, moving, movingExtent, border, size } = this;
    const hasStill = this.isNeeded && still.page >= 0;
    let count = 0;
    for (let i = 0; i < moving.length && this.isNeeded; i++) {
      if (moving.items[i].page >= 0) writeLayer(moving.items[i], data, record + 4 * (FACE.layers + count++));
    }
    const contents = record + 4 * FACE.contents;
    const tile = (still.rectangle[LEFT] * CONTENTS.column + still.rectangle[BOTTOM] * CONTENTS.row) / LEAST_SIDE;
    data[contents + X] = (hasStill ? tile + (still.page + 1) * CONTENTS.page : 0) + count * CONTENTS.moving;
    const left = Math.max(0, Math.floor(movingExtent[MIN_X]) - border);
    const right = Math.min(size, Math.ceil(movingExtent[MAX_X]) + border);
    data[contents + Y] = left + Math.max(0, Math.floor(movingExtent[MIN_Y]) - border) * TEXEL_BASE;
    data[contents + Z] = right + Math.min(size, Math.ceil(movingExtent[MAX_Y]) + border) * TEXEL_BASE;
    data[contents + W] = this.depthPerUnit;
    data[record + 4 * FACE.softest] = border - SPARE_BORDER;
    const lens = record + 4 * FACE.lens;
    data[lens + X] = this.scale;
    for (let at = AXIS_X; at <= AXIS_Z; at += 3) {
      let shift = 0;
      for (let i = 0; i < 3; i++) shift += axes[at + i] * (from[i] - origin[i]);
      if (at === AXIS_Z) data[lens + W] = this.depthAtOrigin - this.depthPerUnit * shift;
      else data[lens + (at === AXIS_X ? Y : Z)] = size / 2 + this.scale * shift;
    }
    return hasStill || count > 0;
  }

  private addTo(layer: MapLayer, group: CasterGroup): void {
    const { extent, size } = this;
    const isInside = Math.min(extent[MIN_X], extent[MIN_Y]) >= 0 && Math.max(extent[MAX_X], extent[MAX_Y]) <= size;
    (isInside && this.isInFront ? layer.inside : layer.cut).push(group);
  }
}

function writeLayer(layer: MapLayer, data: Float32Array, at: number): void {
  data[at + X] = layer.rectangle[LEFT] - layer.cornerX;
  data[at + Y] = layer.rectangle[BOTTOM] - layer.cornerY;
  data[at + Z] = layer.page;
  data[at + W] = layer.holdsStandIns ? -layer.opacity : layer.opacity;
}
