import { createVec3, lerp, setVec3, type Vec3Like } from '@engine/math';
import type { Sand } from '@engine/sand-heightspan';
import { keepInside } from '../world/box';
import { approach, headingTo, levelDistance, turnToward } from '../world/motion';
import { withSaved, type Numbers } from '../world/numbers';
import type { ToolInput } from './tool';

const MAX_SPEED = 6;
const TURN_SPEED = 3;
/** Ground that starts this far above the aim is a roof, and the tool goes under it. */
const HEADROOM = 0.1;
/** Narrower than a castle's wall. */
const PROBE_SPACING = 0.025;

/** Carries a tool smoothly after the aim. */
export class Follower {
  readonly position: Vec3Like;
  heading: number;

  /** `radius` is the tool's. `steering` is how far, in radians a metre, it turns into the way that it is moved. */
  constructor(
    private readonly sand: Sand,
    input: ToolInput,
    private readonly radius: number,
    private readonly steering = 0,
    heading = 0,
  ) {
    this.heading = heading;
    this.position = keepInside(sand, createVec3(input.at.x, 0, input.at.z), radius);
    this.position.y = this.highestGround(input) + 0.25;
  }

  /** The highest ground under the tool, or within `margin` of it. Unless told, that leaves out what is overhead. */
  highestGround({ at }: ToolInput, margin = 0, level = at.y + HEADROOM): number {
    const { sand, position } = this;
    const reach = this.radius + margin;
    let highest = sand.origin.y;
    for (let z = -reach; z <= reach; z += PROBE_SPACING) {
      const half = Math.sqrt(reach * reach - z * z);
      for (let x = -half; x <= half; x += PROBE_SPACING) {
        highest = Math.max(highest, sand.groundAt(position.x + x, position.z + z, level));
      }
    }
    return highest;
  }

  save(): Numbers {
    return { ...this.position, heading: this.heading };
  }

  restore(saved: Numbers | undefined): this {
    const { x, y, z, heading } = withSaved(this.save(), saved);
    setVec3(x, y, z, this.position);
    this.heading = heading;
    return this;
  }

  /** Moves across, and returns how far the aim still is. */
  follow(dt: number, input: ToolInput, maxSpeed = MAX_SPEED): number {
    const { position } = this;
    const goal = keepInside(this.sand, createVec3(input.at.x, 0, input.at.z), this.radius);
    const distance = levelDistance(position, goal);
    const travel = Math.min(distance * (1 - Math.exp(-18 * dt)), maxSpeed * dt);
    this.heading += input.turn * TURN_SPEED * dt;
    // Coming to a full stop lets the sand rest.
    if (distance < 0.002) return 0;
    this.heading = turnToward(this.heading, headingTo(position, goal), this.steering * travel);
    position.x = lerp(position.x, goal.x, travel / distance);
    position.z = lerp(position.z, goal.z, travel / distance);
    return distance;
  }

  /** Moves up or down. */
  reach(dt: number, y: number, speed = 1.5): void {
    this.position.y = approach(this.position.y, y, Math.max(speed, 12 * Math.abs(y - this.position.y)) * dt);
  }
}
