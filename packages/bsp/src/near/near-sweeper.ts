// Sweeps a sphere or an upright capsule through a short list, by the rules of probe-tests.ts for a probe that may leave
// what it overlaps. Most triangles are settled by their plane alone: the shape stays off it, or lands within the face.
// Those whose edges may matter are put off until the faces have shortened the sweep, and by then few are left.
import type { Probe } from '../query/probe';
import { ARRIVED, MAX_ROUNDS, overlapsTarget, PARALLEL, testSweep } from '../query/probe-tests';
import { visit, visitObstacle } from '../query/visit';
import type { Obstacle } from '../space/obstacle';
import { findPlane, Kind, Piece, ShortList, Tag } from './short-list';
import { covers, Measure, measureTriangle, measureUpright } from './upright-gap';

/** An edge must be met this much sooner than a face to be preferred, so the seams of a flat floor are never measured. */
const SOONER = 1e-9;
/** Bounds are grown by this much, for rounding. */
const ROUNDING = 1e-6;

export class NearSweeper extends ShortList {
  /** A sweep that goes farther than this walks the trees instead, since its box would hold too much. */
  longest = 0.5;
  /** How far {@link isStillInWay} lifts the shape. */
  lift = 0.5;
  private metPiece = -1;
  private readonly gap = new Float64Array(Measure.SIZE);
  /** The measurement at which the shape first touched a piece, while it looks farther. */
  private readonly touch = new Float64Array(Measure.SIZE);

  /** Finds what a launched probe meets first, into its `contact`. */
  sweep(probe: Probe): void {
    this.metPiece = -1;
    if (probe.length > this.longest) {
      visit(probe, testSweep);
      return;
    }
    const { start, direction, length, slack, shape, contact } = probe;
    const { origin, gap } = this;
    const { x: dx, y: dy, z: dz } = direction;
    const { radius } = shape;
    const half = Math.abs(shape.half.y);
    const x = start.x - origin.x,
      y = start.y - origin.y,
      z = start.z - origin.z;
    const tall = radius + half;
    // On a side that it does not move towards, what is no deeper than the slack now never will be.
    const ease = slack / 2;
    const lowX = dx < 0 ? dx * length - ROUNDING : ease,
      highX = dx > 0 ? dx * length + ROUNDING : -ease;
    const lowY = dy < 0 ? dy * length - ROUNDING : ease,
      highY = dy > 0 ? dy * length + ROUNDING : -ease;
    const lowZ = dz < 0 ? dz * length - ROUNDING : ease,
      highZ = dz > 0 ? dz * length + ROUNDING : -ease;
    const { box } = this;
    if (
      start.x + lowX - radius < box[0] ||
      start.y + lowY - tall < box[1] ||
      start.z + lowZ - radius < box[2] ||
      start.x + highX + radius > box[3] ||
      start.y + highY + tall > box[4] ||
      start.z + highZ + radius > box[5]
    ) {
      this.gatherRound(probe);
    }
    const middleX = x + (lowX + highX) / 2,
      middleY = y + (lowY + highY) / 2,
      middleZ = z + (lowZ + highZ) / 2;
    const halfX = radius + (highX - lowX) / 2,
      halfY = tall + (highY - lowY) / 2,
      halfZ = radius + (highZ - lowZ) / 2;
    const { pieces, tags, pending, count } = this;
    // Past the end of the move too, or many short moves would each sink a little.
    const end = length + radius;
    let nearCount = 0;
    for (let piece = 0, at = 0; piece < count; piece++, at += Piece.STRIDE) {
      pending[nearCount] = piece;
      nearCount +=
        +(Math.abs(pieces[at + Piece.MIDDLE] - middleX) <= pieces[at + Piece.EXTENT] + halfX) &
        +(Math.abs(pieces[at + Piece.MIDDLE + 1] - middleY) <= pieces[at + Piece.EXTENT + 1] + halfY) &
        +(Math.abs(pieces[at + Piece.MIDDLE + 2] - middleZ) <= pieces[at + Piece.EXTENT + 2] + halfZ);
    }
    let pendingCount = 0;
    for (let i = 0; i < nearCount; i++) {
      const piece = pending[i];
      const at = piece * Piece.STRIDE;
      let arrival = 0;
      if (tags[piece * Tag.STRIDE + Tag.KIND] === Kind.TRIANGLE) {
        if (Number.isNaN(pieces[at + Piece.OFFSET])) findPlane(pieces, at);
        const height =
          pieces[at + Piece.NORMAL] * x +
          pieces[at + Piece.NORMAL + 1] * y +
          pieces[at + Piece.NORMAL + 2] * z -
          pieces[at + Piece.OFFSET];
        const side = 1 - 2 * +(height < 0);
        const nx = pieces[at + Piece.NORMAL] * side,
          ny = pieces[at + Piece.NORMAL + 1] * side,
          nz = pieces[at + Piece.NORMAL + 2] * side;
        const above = height * side - Math.abs(ny) * half;
        const clearance = above - radius;
        if (clearance >= -slack && above > 0) {
          const closing = -(nx * dx + ny * dy + nz * dz);
          if (closing <= PARALLEL || clearance - closing * end >= -slack) continue;
          if (clearance > 0) arrival = clearance / closing;
          if (arrival > probe.limit) continue;
          const reach = clearance > 0 ? radius : above;
          gap[Measure.POINT] = x + dx * arrival - nx * reach;
          gap[Measure.POINT + 1] = y + dy * arrival + (ny < 0 ? half : -half) - ny * reach;
          gap[Measure.POINT + 2] = z + dz * arrival - nz * reach;
          if (covers(pieces, at, gap)) {
            gap[Measure.AWAY] = nx;
            gap[Measure.AWAY + 1] = ny;
            gap[Measure.AWAY + 2] = nz;
            probe.travel = arrival;
            probe.clearance = clearance > 0 ? 0 : clearance;
            this.offer(probe, piece, gap);
            continue;
          }
        }
      }
      pieces[at + Piece.ARRIVAL] = arrival;
      pending[pendingCount++] = piece;
    }

    const faceLimit = contact.isFound ? contact.distance - SOONER : Infinity;
    for (let i = 0; i < pendingCount; i++) {
      const piece = pending[i];
      const at = piece * Piece.STRIDE;
      if (pieces[at + Piece.ARRIVAL] >= faceLimit || pieces[at + Piece.ARRIVAL] > probe.limit) continue;
      if (pieces[at + Piece.PARTING_OFFSET] !== Infinity) {
        const nx = pieces[at + Piece.PARTING],
          ny = pieces[at + Piece.PARTING + 1],
          nz = pieces[at + Piece.PARTING + 2];
        const clearance = nx * x + ny * y + nz * z - pieces[at + Piece.PARTING_OFFSET] - Math.abs(ny) * half - radius;
        const closing = Math.max(0, -(nx * dx + ny * dy + nz * dz));
        if (clearance - closing * probe.limit > ROUNDING || clearance - closing * end > -slack / 2) continue;
      }
      if (tags[piece * Tag.STRIDE + Tag.KIND] === Kind.OTHER_SHAPE)
        visitObstacle(this.owners[piece] as Obstacle, probe, testSweep);
      else this.approach(probe, piece);
    }
  }

  /** Whether a probe at rest, within the list's box, overlaps anything by more than its slack. */
  overlaps(probe: Probe): boolean {
    const { pieces, tags, count, gap, origin } = this;
    const { start, shape } = probe;
    const x = (gap[Measure.AT] = start.x - origin.x),
      y = (gap[Measure.AT + 1] = start.y - origin.y),
      z = (gap[Measure.AT + 2] = start.z - origin.z);
    const half = (gap[Measure.AT_HALF] = Math.abs(shape.half.y));
    const reach = shape.radius - probe.slack,
      tall = reach + half;
    for (let piece = 0, at = 0; piece < count; piece++, at += Piece.STRIDE) {
      const isApart =
        +(Math.abs(pieces[at + Piece.MIDDLE] - x) > pieces[at + Piece.EXTENT] + reach) |
        +(Math.abs(pieces[at + Piece.MIDDLE + 1] - y) > pieces[at + Piece.EXTENT + 1] + tall) |
        +(Math.abs(pieces[at + Piece.MIDDLE + 2] - z) > pieces[at + Piece.EXTENT + 2] + reach);
      if (isApart !== 0) continue;
      const kind = tags[piece * Tag.STRIDE + Tag.KIND];
      if (kind === Kind.OTHER_SHAPE) {
        visitObstacle(this.owners[piece] as Obstacle, probe, overlapsTarget);
        if (probe.clearance < -probe.slack) return true;
        continue;
      }
      if (kind === Kind.TRIANGLE) {
        if (Number.isNaN(pieces[at + Piece.OFFSET])) findPlane(pieces, at);
        const ny = pieces[at + Piece.NORMAL + 1];
        const height =
          pieces[at + Piece.NORMAL] * x + ny * y + pieces[at + Piece.NORMAL + 2] * z - pieces[at + Piece.OFFSET];
        if (Math.abs(height) - Math.abs(ny) * half >= reach) continue;
        measureTriangle(pieces, at, gap);
      } else measureUpright(pieces, at, gap);
      if (gap[Measure.DISTANCE] < reach) return true;
    }
    return false;
  }

  /** Straight after a sweep that met something: whether the shape would touch that still, were it `lift` higher. */
  isStillInWay({ start, direction, contact, shape }: Probe): boolean {
    const { gap, origin, metPiece } = this;
    if (metPiece < 0 || contact.owner !== this.owners[metPiece]) return false;
    gap[Measure.AT] = start.x - origin.x + direction.x * contact.distance;
    gap[Measure.AT + 1] = start.y - origin.y + direction.y * contact.distance + this.lift;
    gap[Measure.AT + 2] = start.z - origin.z + direction.z * contact.distance;
    gap[Measure.AT_HALF] = Math.abs(shape.half.y);
    if (contact.isTriangle) measureTriangle(this.pieces, metPiece * Piece.STRIDE, gap);
    else measureUpright(this.pieces, metPiece * Piece.STRIDE, gap);
    return gap[Measure.DISTANCE] - shape.radius <= contact.clearance + SOONER;
  }

  /** Lists afresh, for a sweep that has left the box. The new box takes in the old one too, unless that is far off. */
  private gatherRound({ start, direction, length, shape }: Probe): void {
    const { box } = this;
    const wide = 1.1 * shape.radius + 2 * ROUNDING;
    for (let axis = 0; axis < 3; axis++) {
      const from = axis === 0 ? start.x : axis === 1 ? start.y : start.z;
      const to = from + length * (axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z);
      const reach = axis === 1 ? wide + Math.abs(shape.half.y) : wide;
      const low = Math.min(from, to) - reach,
        high = Math.max(from, to) + reach;
      const isNear = Math.max(high, box[axis + 3]) - Math.min(low, box[axis]) < (axis === 1 ? 1 : 0.5) * this.longest;
      box[axis] = isNear ? Math.min(low, box[axis]) : low;
      box[axis + 3] = isNear ? Math.max(high, box[axis + 3]) : high;
    }
    this.gather();
  }

  /** Newton's method, and then the test of a graze, as in testSweep. */
  private approach(probe: Probe, piece: number): void {
    const { pieces, gap, touch, origin } = this;
    const { start, direction, slack, shape } = probe;
    const { x: dx, y: dy, z: dz } = direction;
    const { radius } = shape;
    const at = piece * Piece.STRIDE;
    const isTriangle = this.tags[piece * Tag.STRIDE + Tag.KIND] === Kind.TRIANGLE;
    const x = start.x - origin.x,
      y = start.y - origin.y,
      z = start.z - origin.z;
    gap[Measure.AT_HALF] = Math.abs(shape.half.y);
    let travel = pieces[at + Piece.ARRIVAL];
    let hasTouched = false;
    for (let round = 0; round < 2 * MAX_ROUNDS; round++) {
      gap[Measure.AT] = x + dx * travel;
      gap[Measure.AT + 1] = y + dy * travel;
      gap[Measure.AT + 2] = z + dz * travel;
      if (isTriangle) measureTriangle(pieces, at, gap);
      else measureUpright(pieces, at, gap);
      const clearance = gap[Measure.DISTANCE] - radius;
      if (hasTouched && clearance < -slack) break;
      const closing = -(gap[Measure.AWAY] * dx + gap[Measure.AWAY + 1] * dy + gap[Measure.AWAY + 2] * dz);
      if (closing <= PARALLEL) return;
      if (!hasTouched) {
        if (clearance > ARRIVED && round < MAX_ROUNDS) {
          travel += clearance / closing;
          if (travel > probe.limit) return;
          continue;
        }
        hasTouched = true;
        probe.travel = travel;
        probe.clearance = clearance;
        for (let i = Measure.AWAY; i < Measure.POINT + 3; i++) touch[i] = gap[i];
        if (clearance < -slack) break;
      }
      travel += (clearance + 2 * slack) / closing;
      if (travel > probe.length + radius) return;
    }
    this.offer(probe, piece, touch);
  }

  /** Makes a measurement at the probe's `travel` its contact, if it beats the one so far. */
  private offer(probe: Probe, piece: number, gap: Float64Array): void {
    const { tags, pieces, origin } = this;
    const { contact, start } = probe;
    probe.index = tags[piece * Tag.STRIDE + Tag.INDEX];
    probe.owner = this.owners[piece];
    if (!probe.wouldWin()) return;
    this.metPiece = piece;
    contact.isFound = true;
    contact.distance = probe.limit = probe.travel;
    contact.clearance = probe.clearance;
    contact.normal.x = gap[Measure.AWAY];
    contact.normal.y = gap[Measure.AWAY + 1];
    contact.normal.z = gap[Measure.AWAY + 2];
    contact.point.x = gap[Measure.POINT] + origin.x;
    contact.point.y = gap[Measure.POINT + 1] + origin.y;
    contact.point.z = gap[Measure.POINT + 2] + origin.z;
    contact.triangle = probe.index;
    contact.layer = tags[piece * Tag.STRIDE + Tag.LAYER];
    contact.owner = probe.owner;
    contact.isTriangle = tags[piece * Tag.STRIDE + Tag.KIND] === Kind.TRIANGLE;
    // The corners are wanted only to tell the edge of a step from a slope, where something slants under the shape.
    if (!contact.isTriangle || !(gap[Measure.AWAY + 1] > 0 && gap[Measure.AWAY + 1] < 1)) return;
    for (let corner = 0, at = piece * Piece.STRIDE + Piece.A; corner < 3; corner++, at += 3) {
      contact.corners[corner].x = pieces[at] + origin.x - start.x;
      contact.corners[corner].y = pieces[at + 1] + origin.y - start.y;
      contact.corners[corner].z = pieces[at + 2] + origin.z - start.z;
    }
  }
}
