// Decides whether a point could come onto a player's screen before the server's next word reaches them.
//
// In that time they can run a couple of metres and turn the camera any way at all. It hangs 3.8 m behind them, so it
// swings past corners. But it always looks past their head, so only cameras on the far side of them can have the point
// in view. Of those that lie on one line from the point, the nearest sees most. So the cameras are sorted into lanes
// across the line of sight, and one ray goes to the nearest in each lane.
//
// Rays alone slip past narrow gaps, and let opponents pop into view. So in the maze they are cast at the cores of the
// hedges, which widens every gap by the thickness of a hedge. A dropped level has no cores, and gets more rays.
//
// A potentially visible set lost. It is safe, but its cells reach over the hedges: with one, no hidden opponent was left
// out, and a third were with the camera held below the hedge tops. It also cost over a second to bake for each maze.
import { clamp, copyVec3, distanceVec3, setVec3, type Vec3Like } from '@engine/math';
import type { MatchArena } from '../../sim/match/match-arena';
import { CAMERA, WIDEST_ASPECT } from '../../sim/match/perception';
import { BODY, MOTION } from '../../sim/match/rules';
import { createPlayer, vector, type Player } from '../../sim/match/state';
import { Occluders } from './occluders';
import { Points, UP } from './points';

/** How far to the side the camera can look and still have the point on screen. */
const HALF_WIDTH = Math.atan(Math.tan(CAMERA.fov / 2) * WIDEST_ASPECT);
/** In shares of `HALF_WIDTH`. A wall may stop the camera at one and not at the other. */
const SWINGS = [1, 0.5];
/** The ways in which the player may run. */
const RUNS = Array.from({ length: 8 }, (_, i) => level((i * Math.PI) / 4, vector()));
/** Cores widen every gap by 0.9 m, so lanes that are narrower than that miss none. */
const LANE_METRES = { withCores: 0.8, without: 0.3 };
/** Lanes reach this far to each side. */
const WIDEST_METRES = 10;
/** How far a player climbs for each metre that they run, on stairs. */
const CLIMB = 0.7;

/** The places that one player's camera could be in, with a given point in view. */
export class CameraRange {
  /** Whether rays are cast at the level itself, so that more of them are needed. */
  readonly needsManyRays: boolean;
  private readonly occluders: Occluders;
  /** The player's head, and where each run would take it. */
  private readonly pivots: Points;
  private readonly eyes: Points;
  private readonly laneMetres: number;
  private readonly lanes: { depth: number; eye: Vec3Like }[];
  private readonly target = vector();
  /** From the target toward the player, level. */
  private readonly axis = vector();
  private readonly swings = Array.from({ length: 2 * SWINGS.length }, () => vector());
  private readonly probe = vector();
  private distance = 0;
  private player = createPlayer(0);
  private seconds = 0;

  constructor({ bsp, wallCores }: MatchArena) {
    this.needsManyRays = wallCores === null;
    this.occluders = new Occluders(wallCores ?? bsp);
    this.pivots = new Points(bsp);
    this.eyes = new Points(bsp);
    this.laneMetres = wallCores ? LANE_METRES.withCores : LANE_METRES.without;
    const length = 2 * Math.ceil(WIDEST_METRES / this.laneMetres) + 1;
    this.lanes = Array.from({ length }, () => ({ depth: 0, eye: vector() }));
  }

  /** Takes a player, were they at `feet`, who has so many seconds to move in. */
  standAt({ x, y, z }: Vec3Like, player: Player, seconds: number): void {
    this.seconds = seconds;
    this.player = player;
    this.pivots.count = 0;
    this.pivots.add(setVec3(x, y + CAMERA.height, z, this.probe));
  }

  /** Whether a point is in plain view from the player's head. Most that can be seen at all are. */
  seesFromHead(point: Vec3Like): boolean {
    return !this.occluders.block(point, this.pivots.all[0]);
  }

  /** Whether the last `aim` was from here and at about that place. */
  isAimedNear(target: Vec3Like): boolean {
    return this.pivots.count > 1 && distanceVec3(target, this.target) < this.distance / 4;
  }

  /** Finds the cameras that could have a place in view. */
  aim(target: Vec3Like): void {
    const { pivots, eyes, lanes, axis, swings, probe } = this;
    const [head] = pivots.all;
    if (pivots.count === 1) for (const run of RUNS) pivots.addToward(head, run, this.reachAlong(run));
    const bearing = Math.atan2(head.z - target.z, head.x - target.x);
    level(bearing, axis);
    copyVec3(target, this.target);
    this.distance = (head.x - target.x) * axis.x + (head.z - target.z) * axis.z;
    for (let i = 0; i < swings.length; i++) level(bearing + (i & 1 ? -1 : 1) * SWINGS[i >> 1] * HALF_WIDTH, swings[i]);

    for (const lane of lanes) lane.depth = Infinity;
    for (let i = 0; i < pivots.count; i++) {
      const pivot = pivots.all[i];
      this.offerLine(head, pivot);
      // A camera that swings back toward the middle only gets behind one that is known already.
      const aside = (pivot.z - head.z) * axis.x - (pivot.x - head.x) * axis.z;
      for (let swing = 0; swing < swings.length; swing++) {
        if (swing & 1 ? aside > 0 : aside < 0) continue;
        this.offerLine(pivot, pivots.move(copyVec3(pivot, probe), swings[swing], CAMERA.distance));
      }
    }

    eyes.count = 0;
    // A step up lifts the camera just over the hedges, from where it sees only those who are off the ground.
    const step = target.y > head.y - CAMERA.height + BODY.stepHeight / 2 ? BODY.stepHeight : 0;
    const rise = CAMERA.rise + step + (this.player.climbing ? MOTION.climbSpeed * this.seconds : 0);
    for (const { depth, eye } of lanes) {
      if (depth === Infinity) continue;
      // Cores stand on the ground under an open sky, so there the highest camera sees all that a lower one does.
      if (this.needsManyRays) eyes.addToward(eyes.add(eye), UP, rise + CLIMB * MOTION.speed * this.seconds);
      else eyes.add(eye).y += rise;
    }
  }

  /** Whether any of those cameras has a clear line to a point. */
  sees(point: Vec3Like): boolean {
    const { eyes, occluders } = this;
    for (let i = 0; i < eyes.count; i++) if (!occluders.block(point, eyes.all[i])) return true;
    return false;
  }

  /** How far the player can get along a way, with the camera's own offset to the side. */
  private reachAlong(way: Vec3Like): number {
    const { velocity, slideTicks } = this.player;
    const speed = velocity.x * way.x + velocity.z * way.z;
    const start = Math.max(speed, MOTION.speed);
    const secondsToRun = Math.min(this.seconds, (start - speed) / MOTION.groundGrip);
    const left = this.seconds - secondsToRun;
    // One who is off their own paint must get to some before they can slide.
    const secondsToSlide = slideTicks > 0 ? left : left / 2;
    const gaining = clamp((MOTION.slideSpeed - start) / MOTION.slideGain, 0, secondsToSlide);
    const bySliding = MOTION.slideGain * gaining * (secondsToSlide - gaining / 2);
    const byRunning = (speed + (MOTION.groundGrip * secondsToRun) / 2) * secondsToRun + start * left;
    return Math.max(0, byRunning + bySliding) + CAMERA.shoulder;
  }

  /** Offers cameras all along a line to their lanes. */
  private offerLine(from: Vec3Like, to: Vec3Like): void {
    const { target, axis, lanes, laneMetres } = this;
    const steps = Math.ceil(distanceVec3(from, to) / laneMetres);
    const middle = lanes.length >> 1;
    for (let step = steps > 0 ? 1 : 0; step <= steps; step++) {
      const share = steps > 0 ? step / steps : 0;
      const x = from.x + (to.x - from.x) * share - target.x;
      const z = from.z + (to.z - from.z) * share - target.z;
      const depth = x * axis.x + z * axis.z;
      const laneWidth = (laneMetres * Math.max(depth, 1)) / Math.max(this.distance, 1);
      const aside = (z * axis.x - x * axis.z) / laneWidth;
      const lane = lanes[clamp(middle + Math.round(aside), 0, lanes.length - 1)];
      if (depth >= lane.depth) continue;
      lane.depth = depth;
      // In the middle of its lane it may be in a hedge, but never beyond the core. A bare wall allows no such shift.
      const shift = this.needsManyRays
        ? 0
        : clamp((Math.round(aside) - aside) * laneWidth, -laneMetres / 2, laneMetres / 2);
      setVec3(x + target.x - shift * axis.z, from.y, z + target.z + shift * axis.x, lane.eye);
    }
  }
}

/** The level unit vector at an angle from +X toward +Z. */
export function level(bearing: number, out: Vec3Like): Vec3Like {
  return setVec3(Math.cos(bearing), 0, Math.sin(bearing), out);
}
