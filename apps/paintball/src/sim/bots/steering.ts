import { copyVec3, distanceVec3, type Vec3Like } from '@engine/math';
import {
  DEFAULT_QUERY_FILTER,
  createFindNearestPolyResult,
  findNearestPoly,
  findPath,
  raycast,
  type NavMesh,
  type StraightPathPoint,
  type Vec3,
} from 'navcat';
import type { Input } from '../match/input';
import { MOTION, TICK } from '../match/rules';
import { vector, type Player } from '../match/state';

const UNDERFOOT: Vec3 = [0.6, 1, 0.6];
const NEARBY: Vec3 = [3, 2, 3];
/** Having come less than a metre in this long while trying to, a bot is blocked. */
const PATIENCE_TICKS = 45;
/** Room to stop in, beyond the end of a sidestep. */
const BRAKING = 0.45;

const nearest = createFindNearestPolyResult();

/** Turns a bot's wish to be somewhere into the movement part of its input, and keeps it on the navmesh. */
export class Steering {
  /** Where the path leads. */
  readonly goal = vector();
  /** How often in a row it has been blocked. */
  setbacks = 0;
  private path: StraightPathPoint[] = [];
  private corner = 0;
  private readonly sideways = { x: 0, z: 0, ticks: 0 };
  private readonly anchor = vector();
  private ticksAtAnchor = 0;

  constructor(
    private readonly navMesh: NavMesh,
    private readonly me: Player,
  ) {}

  /** Whether there is nowhere left to go. */
  get idle(): boolean {
    return this.corner >= this.path.length && !this.sidestepping;
  }

  get sidestepping(): boolean {
    return this.sideways.ticks > 0;
  }

  /** Sets out for a place, or as near to it as can be walked. */
  goTo(goal: Vec3Like): void {
    const { x, y, z } = this.me.position;
    copyVec3(goal, this.goal);
    this.path = findPath(this.navMesh, [x, y, z], [goal.x, goal.y, goal.z], NEARBY, DEFAULT_QUERY_FILTER).path;
    this.corner = 0;
  }

  /** Drops the path for a dash in a unit direction, if the floor that way is safe. */
  sidestep(x: number, z: number, ticks: number): boolean {
    const { position } = this.me;
    findNearestPoly(nearest, this.navMesh, [position.x, position.y, position.z], UNDERFOOT, DEFAULT_QUERY_FILTER);
    if (!nearest.success) return false;
    const reach = ticks * TICK * MOTION.speed + BRAKING;
    const end: Vec3 = [position.x + x * reach, position.y, position.z + z * reach];
    if (raycast(this.navMesh, nearest.nodeRef, nearest.position, end, DEFAULT_QUERY_FILTER).t < 1) return false;
    this.stop();
    Object.assign(this.sideways, { x, z, ticks });
    return true;
  }

  stop(): void {
    this.corner = this.path.length;
    this.sideways.ticks = 0;
  }

  /** Writes this tick's movement, at a share of full speed. */
  steer(input: Input, pace: number): void {
    const { sideways } = this;
    input.moveX = input.moveZ = 0;
    if (sideways.ticks > 0) {
      sideways.ticks--;
      input.moveX = sideways.x * pace;
      input.moveZ = sideways.z * pace;
    } else this.followPath(input, pace);
    input.jump = this.isBlocked();
  }

  private followPath(input: Input, pace: number): void {
    const { position } = this.me;
    for (; this.corner < this.path.length; this.corner++) {
      const target = this.path[this.corner].position;
      const x = target[0] - position.x;
      const z = target[2] - position.z;
      const distance = Math.sqrt(x * x + z * z);
      if (distance > 0.25) {
        input.moveX = (x / distance) * pace;
        input.moveZ = (z / distance) * pace;
        return;
      }
      // Being over or under the corner means that it has dropped to another floor.
      if (Math.abs(target[1] - position.y) > 1.5) this.stop();
    }
  }

  private isBlocked(): boolean {
    if (distanceVec3(this.me.position, this.anchor) > 1.2) {
      copyVec3(this.me.position, this.anchor);
      this.ticksAtAnchor = this.setbacks = 0;
    }
    if (this.corner >= this.path.length || ++this.ticksAtAnchor < PATIENCE_TICKS) return false;
    this.ticksAtAnchor = 0;
    // A hop clears most things. Where one did not, the bot is to think again.
    if (++this.setbacks % 2 === 0) this.stop();
    return this.setbacks % 2 === 1;
  }
}
