// Sweeps a sphere or an upright capsule through a short list, by the rules of probe-tests.ts for a probe that may leave
// what it overlaps. Most triangles are settled by their plane alone: the shape stays off it, or lands within the face.
// Those whose edges may matter are put off until the faces have shortened the sweep, and by then few are left.
import type { Probe } from '../query/probe';
import { ARRIVED, MAX_ROUNDS, overlapsTarget, PARALLEL, testSweep } from '../query/probe-tests';
import { visit, visitObstacle } from '../query/visit';
import type { Obstacle } from '../space/obstacle';
import {
  A,
  ARRIVAL,
  HIGH,
  INDEX,
  KIND,
  LAYER,
  LOW,
  NORMAL,
  OFFSET,
  OTHER_SHAPE,
  PARTING,
  PARTING_OFFSET,
  PIECE,
  ShortList,
  TAGS,
  TRIANGLE,
} from './short-list';
import { AT, AT_HALF, AWAY, covers, DISTANCE, GAP, measureTriangle, measureUpright, POINT } from './upright-gap';

/** An edge must be met this much sooner than a face to be preferred, so the seams of a flat floor are never measured. */
const SOONER = 1e-9;
/** Bounds are grown by this much, for rounding. */
const ROUNDING = 1e-6;

export class NearSweeper extends ShortList {
  /** A sweep that goes farther than this walks the trees instead, since its box would hold too much. */
  longest = 0.5;
  private readonly gap = new Float64Array(GAP);
  /** The measurement at which the shape first touched a piece, while it looks farther. */
  private readonly touch = new Float64Array(GAP);

  /** Finds what a launched probe meets first, into its `contact`. */
  sweep(probe: Probe): void {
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
    const wide = radius + ROUNDING,
      tall = wide + half;
    const lowX = x + (dx < 0 ? dx * length : 0) - wide,
      lowY = y + (dy < 0 ? dy * length : 0) - tall,
      lowZ = z + (dz < 0 ? dz * length : 0) - wide;
    const highX = x + (dx > 0 ? dx * length : 0) + wide,
      highY = y + (dy > 0 ? dy * length : 0) + tall,
      highZ = z + (dz > 0 ? dz * length : 0) + wide;
    const { box } = this;
    if (
      lowX + origin.x < box[0] ||
      lowY + origin.y < box[1] ||
      lowZ + origin.z < box[2] ||
      highX + origin.x > box[3] ||
      highY + origin.y > box[4] ||
      highZ + origin.z > box[5]
    ) {
      this.gatherRound(probe);
    }
    const { pieces, tags, pending, count } = this;
    // Past the end of the move too, or many short moves would each sink a little.
    const end = length + radius;
    let pendingCount = 0;
    for (let piece = 0, at = 0; piece < count; piece++, at += PIECE) {
      const isApart =
        +(pieces[at + LOW] > highX) |
        +(pieces[at + LOW + 1] > highY) |
        +(pieces[at + LOW + 2] > highZ) |
        +(pieces[at + HIGH] < lowX) |
        +(pieces[at + HIGH + 1] < lowY) |
        +(pieces[at + HIGH + 2] < lowZ);
      if (isApart !== 0) continue;
      let arrival = 0;
      if (tags[piece * TAGS + KIND] === TRIANGLE) {
        const height =
          pieces[at + NORMAL] * x + pieces[at + NORMAL + 1] * y + pieces[at + NORMAL + 2] * z - pieces[at + OFFSET];
        const side = 1 - 2 * +(height < 0);
        const nx = pieces[at + NORMAL] * side,
          ny = pieces[at + NORMAL + 1] * side,
          nz = pieces[at + NORMAL + 2] * side;
        const above = height * side - Math.abs(ny) * half;
        const clearance = above - radius;
        if (clearance >= -slack && above > 0) {
          const closing = -(nx * dx + ny * dy + nz * dz);
          if (closing <= PARALLEL || clearance - closing * end >= -slack) continue;
          if (clearance > 0) arrival = clearance / closing;
          if (arrival > probe.limit) continue;
          const reach = clearance > 0 ? radius : above;
          gap[POINT] = x + dx * arrival - nx * reach;
          gap[POINT + 1] = y + dy * arrival + (ny < 0 ? half : -half) - ny * reach;
          gap[POINT + 2] = z + dz * arrival - nz * reach;
          if (covers(pieces, at, gap)) {
            gap[AWAY] = nx;
            gap[AWAY + 1] = ny;
            gap[AWAY + 2] = nz;
            probe.travel = arrival;
            probe.clearance = clearance > 0 ? 0 : clearance;
            this.offer(probe, piece, gap);
            continue;
          }
        }
      }
      pieces[at + ARRIVAL] = arrival;
      pending[pendingCount++] = piece;
    }

    const faceLimit = contact.isFound ? contact.distance - SOONER : Infinity;
    for (let i = 0; i < pendingCount; i++) {
      const piece = pending[i];
      const at = piece * PIECE;
      if (pieces[at + ARRIVAL] >= faceLimit || pieces[at + ARRIVAL] > probe.limit) continue;
      if (pieces[at + PARTING_OFFSET] !== Infinity) {
        const nx = pieces[at + PARTING],
          ny = pieces[at + PARTING + 1],
          nz = pieces[at + PARTING + 2];
        const clearance = nx * x + ny * y + nz * z - pieces[at + PARTING_OFFSET] - Math.abs(ny) * half - radius;
        const closing = Math.max(0, -(nx * dx + ny * dy + nz * dz));
        if (clearance - closing * probe.limit > ROUNDING || clearance - closing * end > -slack / 2) continue;
      }
      if (tags[piece * TAGS + KIND] === OTHER_SHAPE) visitObstacle(this.owners[piece] as Obstacle, probe, testSweep);
      else this.approach(probe, piece);
    }
  }

  /** Whether a probe at rest, within the list's box, overlaps anything by more than its slack. */
  overlaps(probe: Probe): boolean {
    const { pieces, tags, count, gap, origin } = this;
    const { start, shape } = probe;
    const x = (gap[AT] = start.x - origin.x),
      y = (gap[AT + 1] = start.y - origin.y),
      z = (gap[AT + 2] = start.z - origin.z);
    const half = (gap[AT_HALF] = Math.abs(shape.half.y));
    const reach = shape.radius - probe.slack,
      tall = reach + half;
    for (let piece = 0, at = 0; piece < count; piece++, at += PIECE) {
      const isApart =
        +(pieces[at + LOW] > x + reach) |
        +(pieces[at + LOW + 1] > y + tall) |
        +(pieces[at + LOW + 2] > z + reach) |
        +(pieces[at + HIGH] < x - reach) |
        +(pieces[at + HIGH + 1] < y - tall) |
        +(pieces[at + HIGH + 2] < z - reach);
      if (isApart !== 0) continue;
      const kind = tags[piece * TAGS + KIND];
      if (kind === OTHER_SHAPE) {
        visitObstacle(this.owners[piece] as Obstacle, probe, overlapsTarget);
        if (probe.clearance < -probe.slack) return true;
        continue;
      }
      if (kind === TRIANGLE) {
        const ny = pieces[at + NORMAL + 1];
        const height = pieces[at + NORMAL] * x + ny * y + pieces[at + NORMAL + 2] * z - pieces[at + OFFSET];
        if (Math.abs(height) - Math.abs(ny) * half >= reach) continue;
        measureTriangle(pieces, at, gap);
      } else measureUpright(pieces, at, gap);
      if (gap[DISTANCE] < reach) return true;
    }
    return false;
  }

  /** Lists afresh, round a sweep that has left the box. */
  private gatherRound({ start, direction, length, shape }: Probe): void {
    const { box } = this;
    const wide = 1.5 * shape.radius + length + 2 * ROUNDING,
      tall = wide + Math.abs(shape.half.y);
    const x = start.x + (direction.x * length) / 2,
      y = start.y + (direction.y * length) / 2,
      z = start.z + (direction.z * length) / 2;
    box[0] = x - wide;
    box[1] = y - tall;
    box[2] = z - wide;
    box[3] = x + wide;
    box[4] = y + tall;
    box[5] = z + wide;
    this.gather();
  }

  /** Newton's method, and then the test of a graze, as in testSweep. */
  private approach(probe: Probe, piece: number): void {
    const { pieces, gap, touch, origin } = this;
    const { start, direction, slack, shape } = probe;
    const { x: dx, y: dy, z: dz } = direction;
    const { radius } = shape;
    const at = piece * PIECE;
    const isTriangle = this.tags[piece * TAGS + KIND] === TRIANGLE;
    const x = start.x - origin.x,
      y = start.y - origin.y,
      z = start.z - origin.z;
    gap[AT_HALF] = Math.abs(shape.half.y);
    let travel = pieces[at + ARRIVAL];
    let hasTouched = false;
    for (let round = 0; round < 2 * MAX_ROUNDS; round++) {
      gap[AT] = x + dx * travel;
      gap[AT + 1] = y + dy * travel;
      gap[AT + 2] = z + dz * travel;
      if (isTriangle) measureTriangle(pieces, at, gap);
      else measureUpright(pieces, at, gap);
      const clearance = gap[DISTANCE] - radius;
      if (hasTouched && clearance < -slack) break;
      const closing = -(gap[AWAY] * dx + gap[AWAY + 1] * dy + gap[AWAY + 2] * dz);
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
        for (let i = AWAY; i < POINT + 3; i++) touch[i] = gap[i];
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
    probe.index = tags[piece * TAGS + INDEX];
    probe.owner = this.owners[piece];
    if (!probe.wouldWin()) return;
    contact.isFound = true;
    contact.distance = probe.limit = probe.travel;
    contact.clearance = probe.clearance;
    contact.normal.x = gap[AWAY];
    contact.normal.y = gap[AWAY + 1];
    contact.normal.z = gap[AWAY + 2];
    contact.point.x = gap[POINT] + origin.x;
    contact.point.y = gap[POINT + 1] + origin.y;
    contact.point.z = gap[POINT + 2] + origin.z;
    contact.triangle = probe.index;
    contact.layer = tags[piece * TAGS + LAYER];
    contact.owner = probe.owner;
    contact.isTriangle = tags[piece * TAGS + KIND] === TRIANGLE;
    // The corners are wanted only to tell the edge of a step from a slope, where something slants under the shape.
    if (!contact.isTriangle || !(gap[AWAY + 1] > 0 && gap[AWAY + 1] < 1)) return;
    for (let corner = 0, at = piece * PIECE + A; corner < 3; corner++, at += 3) {
      contact.corners[corner].x = pieces[at] + origin.x - start.x;
      contact.corners[corner].y = pieces[at + 1] + origin.y - start.y;
      contact.corners[corner].z = pieces[at + 2] + origin.z - start.z;
    }
  }
}
