import { copyVec3, type QuatLike } from '@engine/math';
import { createWheel, WHEEL_RADIUS } from '../models/toys';
import { OUT_OF_FIELD } from '../world/body-model';
import { keepInside, surfaceNear, treadDepth } from '../world/box';
import { approach, facing, headingTo, levelDistance, offset, turnToward } from '../world/motion';
import { withSaved, type Numbers } from '../world/numbers';
import type { SandWorld } from '../world/sand-world';
import { Follower } from './follower';
import type { Tool, ToolInput } from './tool';

const TOP_SPEED = 1.3;
/** Radians a metre: the tightest circle is about as wide as the wheel. */
const STEERING = 5;
const HOVER = 0.05;

/** A wheel that is carried until it is pressed. It then rolls toward the aim without slipping, and so prints its tread. */
export function driveWheel(world: SandWorld, first: ToolInput, saved: Numbers | undefined): Tool {
  const { sand } = world;
  const follower = new Follower(sand, first, WHEEL_RADIUS, STEERING, -1).restore(saved);
  const { position } = follower;
  const state = withSaved({ roll: 0 }, saved);
  const model = world.addBodyModel(createWheel(), { id: saved?.body, position: OUT_OF_FIELD });
  const rotation = (): QuatLike => facing(follower.heading, state.roll);
  if (model.isHovering) model.hover(position, rotation());
  let speed = 0;

  const roll = (dt: number, input: ToolInput): void => {
    const goal = keepInside(sand, { ...input.at }, WHEEL_RADIUS);
    const toGo = Math.max(0, levelDistance(position, goal) - WHEEL_RADIUS);
    model.moveTo(position, rotation());
    speed = approach(speed, toGo < 0.01 ? 0 : Math.min(TOP_SPEED, 4 * toGo), 4 * dt);
    follower.heading =
      turnToward(follower.heading, headingTo(position, goal), STEERING * speed * dt) + 2 * input.turn * dt;
    state.roll -= (speed * dt) / WHEEL_RADIUS;
    copyVec3(keepInside(sand, offset(position, follower.heading, speed * dt), WHEEL_RADIUS), position);
    const ground = Math.max(sand.origin.y, surfaceNear(sand, position, 0.17, position.y) - treadDepth(sand) - 0.005);
    if (Math.abs(ground + WHEEL_RADIUS - position.y) > 0.002)
      position.y = approach(position.y, ground + WHEEL_RADIUS, 0.8 * dt);
    model.moveTo(position, rotation());
  };

  return {
    step(dt, input) {
      if (input.pressed) return roll(dt, input);
      speed = 0;
      follower.follow(dt, input);
      follower.reach(dt, follower.highestGround(input) + WHEEL_RADIUS + HOVER);
      model.hover(position, rotation());
    },
    save: () => ({ ...follower.save(), ...state, body: model.body.id }),
    dispose: () => model.mesh.dispose(),
  };
}
