// Chooses how to draw each caster's stencil volume, and lists the clusters of edges and faces that can be part of it.
//
// The textbook way counts from infinity (z-fail) and draws both caps of every volume, which is right wherever the eye is
// but fills the screen several times over. Counting from the eye needs no far cap, and mostly no near one. It needs the
// count at the eye, so that is found here with rays, and only a caster for which they cannot be sure counts from infinity.
import { boxHolds, MAX } from '../boxes';
import { FrameList } from '../frame-list';
import { IS_PLACED, REACH, SOURCE_SIZE } from '../light-source';
import type { Clusters } from './clusters';
import { ITEM, KIND, PAIR, PAIR_TEXELS, type Batch, type DrawList } from './draw-list';
import type { PlacedShape } from './placed-shape';
import { Probe } from './probe';
import type { Projection } from './projection';
import type { Shape } from './shape';
import { BOUNDS, BOUNDS_SIZE, CLUSTER_SIZE, GROUP_SIZE, RADIUS, TEXEL } from './shape-layout';

/** A light's volumes take up to two draw calls. */
export const FROM_EYE = 0;
export const FROM_INFINITY = 1;
export const BATCHES_PER_LIGHT = 2;

/** A sun overhead, tilted so that its rays do not run along walls or through the middles of tiles. */
const UPWARD = [0.0013, 1, 0.0007, 0, Infinity];

/** A caster under one light. */
class Pair {
  placement!: PlacedShape;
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

export class VolumePlanner {
  private readonly pairs = new FrameList<Pair>();
  private readonly probe = new Probe();
  /** The light in the space of the caster being added, and its range there. */
  private readonly light = new Float64Array(SOURCE_SIZE);
  private countAtEye = 0;

  constructor(
    private readonly list: DrawList,
    private readonly projection: Projection,
  ) {}

  /** `isInDepth` says that the caster is in the depth buffer that its volume is tested against. */
  add(placement: PlacedShape, source: Float64Array, isInDepth: boolean): void {
    const { list, probe, light } = this;
    const { eye } = this.projection;
    const { shape, shown } = placement;
    if (!placement.hasInverse) placement.invert();
    if (!(placement.stretch < Infinity)) return;
    const holdsLight = source[IS_PLACED] === 1 && boxHolds(placement.box, source);
    if (placement.caster?.glows && (holdsLight || (source[IS_PLACED] === 0 && boxHolds(placement.box, eye)))) return;
    placement.toLocal(source, source[IS_PLACED] === 1, light);
    light[REACH] = Math.min(source[REACH] * placement.stretch, 1e30);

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
      probe.ball[RADIUS] = eye[RADIUS] * placement.stretch;
      isKnown = eye[RADIUS] < Infinity && probe.run(shape);
      if (isKnown) this.countAtEye += (side >= 0 ? probe.frontsInRange : 0) + (side <= 0 ? probe.backsInRange : 0);
      isEyeOutside = probe.fronts === probe.backs && (!shape.isGround || isOverGround(shape.box, probe.ball));
    }
    // From outside, a solid's own surface stops every ray of sight before it reaches a near cap.
    const hidesCap = isInDepth && (shown === 0 || (shown === side && isEyeOutside));

    const placed = list.addPlacement(placement);
    const pair = this.pairs.reuse(createPair);
    pair.placement = placement;
    pair.side = side;
    pair.batch = isKnown ? FROM_EYE : FROM_INFINITY;
    pair.caps = isKnown ? (hidesCap ? 0 : KIND.nearCap) : KIND.bothCaps;
    pair.texel = list.append(PAIR_TEXELS);
    const { data } = list;
    const at = pair.texel * TEXEL;
    for (let k = 0; k < SOURCE_SIZE; k++) data[at + PAIR.source + k] = light[k];
    data[at + PAIR.fronts] = side >= 0 ? 1 : 0;
    data[at + PAIR.backs] = side <= 0 ? 1 : 0;
    data[at + PAIR.placement] = placed;
  }

  /** A point is in the air if a ray upward from it leaves solids as often as it enters them. */
  private isLightInAir(shape: Shape): boolean {
    const { probe, light } = this;
    const { box } = shape;
    if (light[IS_PLACED] === 0) return false;
    for (let k = 0; k < 3; k++) probe.ball[k] = light[k];
    probe.ball[RADIUS] = 5e-6 * (box[MAX] - box[0] + (box[MAX + 1] - box[1]) + (box[MAX + 2] - box[2]));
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
        this.listClusters(pair, shape.firstEdge, shape.edgeCount, shape.edgeClusters, KIND.sides);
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
    const copies = kind === KIND.sides && side === 0 ? 2 : 1;
    const clusters = Math.ceil(count / CLUSTER_SIZE);
    // An outline needs faces on both sides of it; a cap needs faces on a side that counts.
    const skipped = kind === KIND.sides ? ALL_FRONTS | ALL_BACKS : side > 0 ? ALL_BACKS : side < 0 ? ALL_FRONTS : 0;
    let at = list.append(clusters * copies) * TEXEL;
    const { data } = list;
    for (let k = 0; k < SOURCE_SIZE; k++) light[k] = data[texel * TEXEL + PAIR.source + k];
    for (let cluster = 0; cluster < clusters; cluster++) {
      if (bounds && clusters > GROUP_SIZE && cluster % GROUP_SIZE === 0) {
        if (canSkip(bounds.groups, (cluster / GROUP_SIZE) * BOUNDS_SIZE, light, skipped)) {
          cluster += GROUP_SIZE - 1;
          continue;
        }
      }
      if (bounds && clusters > 1 && canSkip(bounds.clusters, cluster * BOUNDS_SIZE, light, skipped)) continue;
      for (let copy = 0; copy < copies; copy++, at += TEXEL) {
        data[at + ITEM.first] = base + cluster * CLUSTER_SIZE;
        data[at + ITEM.count] = count - cluster * CLUSTER_SIZE;
        data[at + ITEM.owner] = texel;
        data[at + ITEM.kind] = copy === 0 ? kind : KIND.sidesAgain;
      }
    }
    list.length = at / TEXEL;
  }
}

/** Whether a cluster is out of range, or all its faces are turned one of the `skipped` ways. */
function canSkip(bounds: Float32Array, at: number, light: Float64Array, skipped: number): boolean {
  const x = light[0] - bounds[at] * light[IS_PLACED];
  const y = light[1] - bounds[at + 1] * light[IS_PLACED];
  const z = light[2] - bounds[at + 2] * light[IS_PLACED];
  const squared = x * x + y * y + z * z;
  const inner = light[REACH] * 0.9999 - bounds[at + BOUNDS.radius];
  if (inner < 0 || squared > inner * inner) {
    // Where the range ends, faces drop out one by one, and the edges between them become part of the outline.
    const outer = light[REACH] * 1.0001 + bounds[at + BOUNDS.outerRadius];
    return squared > outer * outer;
  }
  const along = x * bounds[at + BOUNDS.axis] + y * bounds[at + BOUNDS.axis + 1] + z * bounds[at + BOUNDS.axis + 2];
  const height = Math.abs(along) * bounds[at + BOUNDS.cosine] - bounds[at + BOUNDS.radius] * light[IS_PLACED];
  const isOneSided = height > 0 && height * height > (squared - along * along) * bounds[at + BOUNDS.squaredSine];
  return isOneSided && (skipped & (along > 0 ? ALL_FRONTS : ALL_BACKS)) !== 0;
}

/** Whether a ball lies within the sides of a landscape's box, with room for the tilt of a ray upward. */
function isOverGround(box: Float64Array, ball: Float64Array): boolean {
  const room = ball[RADIUS] + 0.002 * Math.max(0, box[MAX + 1] - ball[1]);
  return Math.min(ball[0] - box[0], box[MAX] - ball[0], ball[2] - box[2], box[MAX + 2] - ball[2]) > room;
}

/** Whether a box may lie between the light and the near plane. If not, counting can start from 0 at the eye. */
function mayShadeEye(box: Float64Array, eye: Float64Array, source: Float64Array): boolean {
  let enter = 0;
  let leave = source[IS_PLACED] === 1 ? 1 : Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const offset = (box[axis] + box[MAX + axis]) / 2 - eye[axis];
    const half = (box[MAX + axis] - box[axis]) / 2 + eye[RADIUS];
    const step = source[axis] - eye[axis] * source[IS_PLACED];
    if (step === 0) {
      if (Math.abs(offset) > half) return false;
      continue;
    }
    enter = Math.max(enter, offset / step - half / Math.abs(step));
    leave = Math.min(leave, offset / step + half / Math.abs(step));
  }
  return enter <= leave;
}
