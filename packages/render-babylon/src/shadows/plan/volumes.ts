import { FrameList } from '../scene/frame-list';
import type { Placement } from '../scene/placement';
import { BOUNDS_SIZE, CLUSTER_SIZE, GROUP_SIZE, type Clusters } from '../shapes/clusters';
import type { Batch, DrawList } from './draw-list';
import type { Projection } from './projection';

// What an item draws. An edge between two faces of an open mesh can count twice, so its cluster is listed twice.
const SIDES = 0;
const SIDES_AGAIN = 1;
const BOTH_CAPS = 2;
const NEAR_CAP = 3;

/** A light's volumes take up to four draw calls, numbered by these flags. */
export const Z_FAIL = 1;
export const SPARING = 2;
export const BATCHES_PER_LIGHT = 4;

/** A caster under one light. */
class Pair {
  placement!: Placement;
  texel = 0;
  batch = 0;
  /** The kind of its cap items, or 0 if it needs none. */
  caps = 0;
  /** The only faces that count: 1 for those that face the light, -1 for the others, 0 for both. */
  side = 0;
}

const createPair = (): Pair => new Pair();

// What a test of a cluster's bounds finds, besides 1 or -1 for faces that all face the light or all face away.
const MIXED = 0;
const OUT_OF_RANGE = 2;

/** Chooses the cheapest exact way to draw each caster's volume, and lists the clusters that can be part of it. */
export class VolumePlanner {
  private readonly pairs = new FrameList<Pair>();

  constructor(
    private readonly list: DrawList,
    private readonly projection: Projection,
  ) {}

  /** `hidesOwnCap` says that the caster is in the depth buffer that its volume is tested against. */
  add(placement: Placement, source: Float64Array, hidesOwnCap: boolean, spares: boolean): void {
    const { list } = this;
    const { eye } = this.projection;
    const { shape, inverse, world } = placement;
    if (!placement.hasInverse) placement.invert();
    if (!(inverse[9] < Infinity)) return;
    const holdsLight = source[3] === 1 && contains(placement.box, source);
    if (placement.glows && (holdsLight || (source[3] === 0 && contains(placement.box, eye)))) return;

    const pair = this.pairs.reuse(createPair);
    const zFail = mayShadeEye(placement.box, eye, source);
    // A ray through a closed mesh enters it if the light is outside, and leaves it if the receiver is, as it must be
    // when the eye is and the mesh hides its inside. Either set of faces then blocks all that both would.
    const placed = list.addPlacement(placement);
    const showsFronts = list.showsFrontsCounterClockwise(placement) ? placement.shown : -placement.shown;
    const isSolid = hidesOwnCap && shape.outward !== 0 && showsFronts !== -shape.outward;
    if (!holdsLight) pair.side = shape.outward;
    else pair.side = isSolid && !isNear(placement.box, eye) ? -shape.outward : 0;
    pair.placement = placement;
    pair.batch = (zFail ? Z_FAIL : 0) | (spares ? SPARING : 0);
    pair.caps = zFail ? BOTH_CAPS : isSolid ? 0 : NEAR_CAP;
    pair.texel = list.append(2);

    const { data } = list;
    const at = pair.texel * 4;
    const x = source[0] - world[12] * source[3];
    const y = source[1] - world[13] * source[3];
    const z = source[2] - world[14] * source[3];
    for (let k = 0; k < 3; k++) data[at + k] = inverse[k * 3] * x + inverse[k * 3 + 1] * y + inverse[k * 3 + 2] * z;
    data[at + 3] = source[3];
    data[at + 4] = Math.min(source[4] * inverse[9], 1e30);
    data[at + 5] = pair.side >= 0 ? 1 : 0;
    data[at + 6] = pair.side <= 0 ? 1 : 0;
    data[at + 7] = placed;
  }

  /** Lists the items of the casters added since the last call. */
  finish(batches: Batch[]): void {
    const { list, pairs } = this;
    for (let index = 0; index < BATCHES_PER_LIGHT; index++) {
      const batch = batches[index];
      batch.first = list.length;
      batch.size = CLUSTER_SIZE * 6;
      for (let i = 0; i < pairs.length; i++) {
        const pair = pairs.items[i];
        if (pair.batch !== index) continue;
        const { shape } = pair.placement;
        this.listClusters(pair, shape.firstEdge, shape.edgeCount, shape.edgeClusters, SIDES);
        if (pair.caps) this.listClusters(pair, shape.firstFace, shape.faceCount, shape.faceClusters, pair.caps);
      }
      batch.count = list.length - batch.first;
    }
    pairs.length = 0;
  }

  private listClusters(pair: Pair, first: number, count: number, bounds: Clusters | undefined, kind: number): void {
    const { list } = this;
    const base = pair.placement.shape.base + first;
    for (let cluster = 0; cluster * CLUSTER_SIZE < count; cluster++) {
      if (bounds && count > CLUSTER_SIZE) {
        if (cluster % GROUP_SIZE === 0 && this.canSkip(pair, bounds.groups, cluster / GROUP_SIZE, kind)) {
          cluster += GROUP_SIZE - 1;
          continue;
        }
        if (this.canSkip(pair, bounds.clusters, cluster, kind)) continue;
      }
      const start = cluster * CLUSTER_SIZE;
      const size = Math.min(CLUSTER_SIZE, count - start);
      list.addItem(base + start, size, pair.texel, kind);
      if (kind === SIDES && pair.side === 0) list.addItem(base + start, size, pair.texel, SIDES_AGAIN);
    }
  }

  private canSkip(pair: Pair, bounds: Float32Array, index: number, kind: number): boolean {
    const found = testBounds(bounds, index * BOUNDS_SIZE, this.list.data, pair.texel * 4);
    return found === OUT_OF_RANGE || (found !== MIXED && (kind === SIDES || found === -pair.side));
  }
}

function testBounds(bounds: Float32Array, at: number, data: Float32Array, light: number): number {
  const w = data[light + 3];
  const range = data[light + 4];
  const x = data[light] - bounds[at] * w;
  const y = data[light + 1] - bounds[at + 1] * w;
  const z = data[light + 2] - bounds[at + 2] * w;
  const squared = x * x + y * y + z * z;
  const distance = Math.sqrt(squared);
  if (distance - bounds[at + 4] > range * 1.0001) return OUT_OF_RANGE;
  // Where the range ends, faces drop out one by one, and the edges between them become part of the outline.
  if (bounds[at + 8] === 0 || distance + bounds[at + 3] > range * 0.9999) return MIXED;
  const along = x * bounds[at + 5] + y * bounds[at + 6] + z * bounds[at + 7];
  const across = Math.sqrt(Math.max(0, squared - along * along));
  const height = Math.abs(along) * bounds[at + 8] - across * bounds[at + 9];
  if (height <= bounds[at + 3] * w + distance * 1e-5) return MIXED;
  return along > 0 ? 1 : -1;
}

function contains(box: Float64Array, point: Float64Array): boolean {
  for (let axis = 0; axis < 3; axis++) if (Math.abs(point[axis] - box[axis]) > box[axis + 3] * 1.0001) return false;
  return true;
}

function isNear(box: Float64Array, ball: Float64Array): boolean {
  for (let axis = 0; axis < 3; axis++) if (Math.abs(ball[axis] - box[axis]) > box[axis + 3] + ball[3]) return false;
  return true;
}

/** Whether a box may lie between the light and the near plane. If not, counting can start from 0 at the eye. */
function mayShadeEye(box: Float64Array, eye: Float64Array, source: Float64Array): boolean {
  let enter = 0;
  let leave = source[3] === 1 ? 1 : Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const offset = box[axis] - eye[axis];
    const half = box[axis + 3] + eye[3];
    const step = source[axis] - eye[axis] * source[3];
    if (step === 0) {
      if (Math.abs(offset) > half) return false;
      continue;
    }
    enter = Math.max(enter, offset / step - half / Math.abs(step));
    leave = Math.min(leave, offset / step + half / Math.abs(step));
  }
  return enter <= leave;
}
