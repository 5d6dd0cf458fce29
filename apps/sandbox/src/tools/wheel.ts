import { createVec3 } from '@engine/math';
import { createWheel, WHEEL_RADIUS } from '../models/toys';
import { keepInside, surfaceNear, treadDepth } from '../world/box';
import { approach, facing, headingTo, levelDistance, offset, turnToward } from '../world/motion';
import type { SandWorld } from '../world/sand-world';
import type { ToolInput, Tool } from './tool';

const TOP_SPEED = 1.3;
/** Radians a metre: the tightest circle is about as wide as the wheel. */
const STEERING = 5;

/** A wheel that rolls toward the aim without slipping, and so prints its tread. */
export function driveWheel(world: SandWorld, { at }: ToolInput): Tool {
  const { sand } = world;
  let position = keepInside(sand, createVec3(at.x, at.y + WHEEL_RADIUS + 0.1, at.z), WHEEL_RADIUS);
  let [heading, roll, speed] = [-1, 0, 0];
  const model = world.addBodyModel(createWheel(), position, facing(heading));
  return {
    step(dt, input) {
      const goal = keepInside(sand, { ...input.at }, WHEEL_RADIUS);
      const toGo = Math.max(0, levelDistance(position, goal) - WHEEL_RADIUS);
      speed = approach(speed, toGo < 0.01 ? 0 : Math.min(TOP_SPEED, 4 * toGo), 4 * dt);
      heading = turnToward(heading, headingTo(position, goal), STEERING * speed * dt) + 2 * input.turn * dt;
      roll -= (speed * dt) / WHEEL_RADIUS;
      position = keepInside(sand, offset(position, heading, speed * dt), WHEEL_RADIUS);
      const sinkage = treadDepth(sand) + (input.pressed ? 0.04 : 0.005);
      const ground = Math.max(sand.origin.y, surfaceNear(sand, position, 0.17, position.y) - sinkage);
      if (Math.abs(ground + WHEEL_RADIUS - position.y) > 0.002)
        position.y = approach(position.y, ground + WHEEL_RADIUS, 0.8 * dt);
      model.body.moveTo(position, facing(heading, roll));
    },
    dispose: () => model.mesh.dispose(),
  };
}
