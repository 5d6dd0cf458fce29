import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { copyQuat, copyVec3, type Vec3Like } from '@engine/math';
import { createFloat, createFunnel, createSpade } from '../models/toys';
import { groundAt } from '../world/box';
import { facing } from '../world/motion';
import type { SandWorld } from '../world/sand-world';
import { Follower } from './follower';
import type { ToolInput, Tool } from './tool';

/** Cubic metres a second. */
const POUR_RATE = 0.004;
const DIG_RADIUS = 0.13;
/** Metres a second that the spade goes down. */
const DIG_SPEED = 0.3;

interface Brush {
  mesh: Mesh;
  /** Its height over the ground, at rest and at work. */
  heights: [number, number];
  pitch?: (seconds: number) => number;
  work(dt: number, tip: Vec3Like, ground: Vec3Like): void;
}

/** A tool that changes the sand by a call, not by being a body in it. */
function holdBrush(world: SandWorld, first: ToolInput, { mesh, heights, pitch, work }: Brush): Tool {
  const follower = new Follower(world.sand, first, 0.06, 0, 0.5);
  world.addModel(mesh, follower.position);
  let seconds = 0;
  return {
    step(dt, input) {
      const toGo = follower.follow(dt, input);
      follower.reach(dt, follower.highestGround(input) + heights[input.pressed ? 1 : 0], 0.3);
      seconds = input.pressed ? seconds + dt : 0;
      const { x, z } = copyVec3(follower.position, mesh.position);
      copyQuat(facing(follower.heading, pitch?.(seconds)), mesh.rotationQuaternion as Quaternion);
      if (input.pressed && toGo < 0.5)
        work(dt, follower.position, { x, y: groundAt(world.sand, x, z, input.at.y + 0.1), z });
    },
    dispose: () => mesh.dispose(),
  };
}

export function holdFunnel(world: SandWorld, input: ToolInput): Tool {
  return holdBrush(world, input, {
    mesh: createFunnel(),
    heights: [0.32, 0.32],
    work: (dt, tip) => world.sand.pour(tip, POUR_RATE * dt, { radius: 0.018 }),
  });
}

export function holdSpade(world: SandWorld, input: ToolInput): Tool {
  return holdBrush(world, input, {
    mesh: createSpade(),
    heights: [0.04, -0.04],
    pitch: (seconds) => 0.5 + 0.25 * Math.sin(12 * seconds),
    work: (dt, _, ground) => world.sand.dig({ ...ground, y: ground.y + DIG_RADIUS - DIG_SPEED * dt }, DIG_RADIUS),
  });
}

export function holdFloat(world: SandWorld, input: ToolInput): Tool {
  return holdBrush(world, input, {
    mesh: createFloat(),
    heights: [0.08, 0.005],
    work: (_, __, ground) => world.sand.smooth(ground, 0.22, 1),
  });
}
