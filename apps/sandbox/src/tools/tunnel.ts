import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { copyQuat, copyVec3 } from '@engine/math';
import { createSpade } from '../models/toys';
import { keepInside } from '../world/box';
import { facing, offset } from '../world/motion';
import type { SandWorld } from '../world/sand-world';
import { Follower } from './follower';
import type { Tool, ToolInput } from './tool';

export const TUNNEL_RADIUS = 0.12;
/** Metres a second. */
const BORING_SPEED = 0.35;

/** A spade that digs level, from where it is pressed and away from the camera, for as long as it is held. */
export function boreTunnel(world: SandWorld, first: ToolInput): Tool {
  const { sand } = world;
  const follower = new Follower(sand, first, 0.06);
  const { position } = follower;
  const spade = world.addModel(createSpade(), position);
  let seconds = 0;
  return {
    step(dt, input) {
      if (!input.pressed || seconds === 0) follower.heading = Math.atan2(-input.forward.x, -input.forward.z);
      if (!input.pressed) {
        follower.follow(dt, input);
        follower.reach(dt, input.at.y + TUNNEL_RADIUS);
      } else {
        if (seconds === 0) copyVec3({ ...input.at, y: input.at.y + 0.8 * TUNNEL_RADIUS }, position);
        follower.heading += 1.5 * input.turn * dt;
        copyVec3(keepInside(sand, offset(position, follower.heading, BORING_SPEED * dt), 0), position);
        sand.dig(position, TUNNEL_RADIUS);
      }
      seconds = input.pressed ? seconds + dt : 0;
      copyVec3(offset(position, follower.heading, 0.03 * Math.sin(14 * seconds)), spade.position);
      copyQuat(facing(follower.heading, 1.4), spade.rotationQuaternion as Quaternion);
    },
    dispose: () => spade.dispose(),
  };
}
