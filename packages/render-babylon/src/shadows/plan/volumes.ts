import { FrameList } from '../scene/frame-list';
import type { Placement } from '../scene/placement';
import { BOUNDS_SIZE, CLUSTER_SIZE, GROUP_SIZE, type Clusters } from '../shapes/clusters';
import type { Shape } from '../shapes/shape';
import type { Batch, DrawList } from './draw-list';
import { Probe } from './probe';
import type { Projection } from './projection';

// What an item draws. An edge between two faces of an open mesh can count twice, so its cluster is listed again as kind 1.
const SIDES = 0;
const BOTH_CAPS = 2;
const NEAR_CAP = 3;

/** A light's volumes take up to four draw calls, numbered by these flags. */
export const Z_FAIL = 1;
export const SPARING = 2;
export const BATCHES_PER_LIGHT = 4;

/** A sun overhead, tilted so that its rays do not run along walls or through the middles of tiles. */
const UPWARD = [0.0013, 1, 0.0007, 0, Infinity];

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

// How the faces of a cluster can be turned to a light.
const ALL_FRONTS = 1;
const ALL_BACKS = 2;

/** Chooses the cheapest exact way to draw each caster's volume, and lists the clusters that can be part of it. */
export class VolumePlanner {
  private readonly pairs = new FrameList<Pair>();
  private readonly probe = new Probe();
  /** The light in the space of the caster being added, and its range there. */
  private readonly light = new Float64Array(5);
  private countAtEye = 0;

  constructor(
    private readonly list: DrawList,
    private readonly projection: Projection,
  ) {}

  /** `isInDepth` says that the caster is in the depth buffer that its volume is tested against. */
  add(placement: Placement, source: Float64Array, isInDepth: boolean, spares: boolean): void {
    const { list, probe, light } = this;
    const { eye } = this.projection;
    const { shape, inverse } = placement;
    placement.finishPose();
    if (!placement.hasInverse) placement.invert();
    if (!(inverse[9] < Infinity)) return;
    const holdsLight = source[3] === 1 && contains(placement.box, source);
    if (placement.glows && (holdsLight || (source[3] === 0 && contains(placement.box, eye)))) return;
    placement.toLocal(source, source[3] === 1, light);
    light[4] = Math.min(source[4] * inverse[9], 1e30);

    // A ray from the air must enter a solid before it can leave it, so the faces it would enter by block all there is
    // to block. That halves the volume. Any other mesh blocks with both sides of every face.
    const isOutside = shape.isGround || (holdsLight && shape.outward !== 0) ? this.isLightInAir(shape) : true;
    const side = isOutside ? shape.outward || Number(shape.isGround) : 0;

    // Counting from the eye needs no far cap, but needs the count at the eye. Failing that, count from infinity.
    let isKnown = true;
    let isEyeOutside = !shape.isGround;
    if (mayShadeEye(placement.box, eye, source)) {
      probe.light.set(light);
      placement.toLocal(eye, true, probe.ball);
      probe.ball[3] = eye[3] * inverse[9];
      isKnown = !spares && eye[3] < Infinity && probe.run(shape);
      if (isKnown) this.countAtEye += (side >= 0 ? probe.frontsInRange : 0) + (side <= 0 ? probe.backsInRange : 0);
      isEyeOutside = probe.fronts === probe.backs && (!shape.isGround || isOverGround(shape.box, probe.ball));
    }
    // From outside, a solid's own surface stops every ray of sight before it reaches a near cap.
    const placed = list.addPlacement(placement);
    const shown = list.showsFrontsCounterClockwise(placement) ? placement.shown : -placement.shown;
    const hidesCap = isInDepth && (shown === 0 || (shown === side && isEyeOutside));

    const pair = this.pairs.reuse(createPair);
    pair.placement = placement;
    pair.side = side;
    pair.batch = (isKnown ? 0 : Z_FAIL) | (spares ? SPARING : 0);
    pair.caps = isKnown ? (hidesCap ? 0 : NEAR_CAP) : BOTH_CAPS;
    pair.texel = list.append(2);
    const { data } = list;
    const at = pair.texel * 4;
    for (let k = 0; k < 5; k++) data[at + k] = light[k];
    data[at + 5] = side >= 0 ? 1 : 0;
    data[at + 6] = side <= 0 ? 1 : 0;
    data[at + 7] = placed;
  }

  /** A point is in the air if a ray upward from it leaves solids as often as it enters them. */
  private isLightInAir(shape: Shape): boolean {
    const { probe, light } = this;
    const { box } = shape;
    if (light[3] === 0) return false;
    for (let k = 0; k < 3; k++) probe.ball[k] = light[k];
    probe.ball[3] = 1e-5 * (box[3] + box[4] + box[5]);
    probe.light.set(UPWARD);
    return (!shape.isGround || isOverGround(box, probe.ball)) && probe.run(shape) && probe.fronts === probe.backs;
  }

  /** Lists the items of the casters added since the last call, and gives the stencil value of a lit pixel. */
  finish(batches: Batch[]): number {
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
    const lit = this.countAtEye & 0xff;
    pairs.length = this.countAtEye = 0;
    return lit;
  }

  private listClusters(pair: Pair, first: number, count: number, bounds: Clusters | undefined, kind: number): void {
    const { list, light } = this;
    const { side, texel } = pair;
    const base = pair.placement.shape.base + first;
    const copies = kind === SIDES && side === 0 ? 2 : 1;
    const clusters = Math.ceil(count / CLUSTER_SIZE);
    // An outline needs faces on both sides of it; a cap needs faces on a side that counts.
    const skipped = kind === SIDES ? ALL_FRONTS | ALL_BACKS : side > 0 ? ALL_BACKS : side < 0 ? ALL_FRONTS : 0;
    let at = list.append(clusters * copies) * 4;
    const { data } = list;
    for (let k = 0; k < 5; k++) light[k] = data[texel * 4 + k];
    for (let cluster = 0; cluster < clusters; cluster++) {
      if (bounds && clusters > GROUP_SIZE && cluster % GROUP_SIZE === 0) {
        if (canSkip(bounds.groups, (cluster / GROUP_SIZE) * BOUNDS_SIZE, light, skipped)) {
          cluster += GROUP_SIZE - 1;
          continue;
        }
      }
      if (bounds && clusters > 1 && canSkip(bounds.clusters, cluster * BOUNDS_SIZE, light, skipped)) continue;
      for (let copy = 0; copy < copies; copy++, at += 4) {
        data[at] = base + cluster * CLUSTER_SIZE;
        data[at + 1] = count - cluster * CLUSTER_SIZE;
        data[at + 2] = texel;
        data[at + 3] = kind + copy;
      }
    }
    list.length = at >> 2;
  }
}

/** Whether a cluster is out of range, or all its faces are turned one of the `skipped` ways. */
function canSkip(bounds: Float32Array, at: number, light: Float64Array, skipped: number): boolean {
  const x = light[0] - bounds[at] * light[3];
  const y = light[1] - bounds[at + 1] * light[3];
  const z = light[2] - bounds[at + 2] * light[3];
  const squared = x * x + y * y + z * z;
  const inner = light[4] * 0.9999 - bounds[at + 3];
  if (inner < 0 || squared > inner * inner) {
    // Where the range ends, faces drop out one by one, and the edges between them become part of the outline.
    const outer = light[4] * 1.0001 + bounds[at + 4];
    return squared > outer * outer;
  }
  const along = x * bounds[at + 5] + y * bounds[at + 6] + z * bounds[at + 7];
  const height = Math.abs(along) * bounds[at + 8] - bounds[at + 3] * light[3];
  const isOneSided = height > 0 && height * height > (squared - along * along) * bounds[at + 9];
  return isOneSided && (skipped & (along > 0 ? ALL_FRONTS : ALL_BACKS)) !== 0;
}

function contains(box: Float64Array, point: Float64Array): boolean {
  for (let axis = 0; axis < 3; axis++) if (Math.abs(point[axis] - box[axis]) > box[axis + 3] * 1.0001) return false;
  return true;
}

/** Whether a ball lies within the sides of a landscape's box, with room for the tilt of a ray upward. */
function isOverGround(box: Float64Array, ball: Float64Array): boolean {
  const room = ball[3] + 0.002 * Math.max(0, box[1] + box[4] - ball[1]);
  return Math.abs(ball[0] - box[0]) + room < box[3] && Math.abs(ball[2] - box[2]) + room < box[5];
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
