import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { copyQuat, copyVec3, type Vec3Like } from '@engine/math';
import { createFloat, createFunnel, createSpade } from '../models/toys';
import { groundAt } from '../world/box';
import { facing } from '../world/motion';
import type { Stage } from '../world/stage';
import { Hand } from './hand';
import type { Grip, Tool } from './tool';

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
function holdBrush(stage: Stage, first: Grip, { mesh, heights, pitch, work }: Brush): Tool {
  const hand = new Hand(stage.sand, first, 0.06, 0, 0.5);
  stage.addModel(mesh, hand.position);
  let seconds = 0;
  return {
    step(dt, grip) {
      const toGo = hand.follow(dt, grip);
      hand.reach(dt, hand.highestGround(grip) + heights[grip.pressed ? 1 : 0], 0.3);
      seconds = grip.pressed ? seconds + dt : 0;
      const { x, z } = copyVec3(hand.position, mesh.position);
      copyQuat(facing(hand.heading, pitch?.(seconds)), mesh.rotationQuaternion as Quaternion);
      if (grip.pressed && toGo < 0.5) work(dt, hand.position, { x, y: groundAt(stage.sand, x, z, grip.at.y + 0.1), z });
    },
    dispose: () => mesh.dispose(),
  };
}

export function holdFunnel(stage: Stage, grip: Grip): Tool {
  return holdBrush(stage, grip, {
    mesh: createFunnel(),
    heights: [0.32, 0.32],
    work: (dt, tip) => stage.sand.pour(tip, POUR_RATE * dt, { radius: 0.018 }),
  });
}

export function holdSpade(stage: Stage, grip: Grip): Tool {
  return holdBrush(stage, grip, {
    mesh: createSpade(),
    heights: [0.04, -0.04],
    pitch: (seconds) => 0.5 + 0.25 * Math.sin(12 * seconds),
    work: (dt, _, ground) => stage.sand.dig({ ...ground, y: ground.y + DIG_RADIUS - DIG_SPEED * dt }, DIG_RADIUS),
  });
}

export function holdFloat(stage: Stage, grip: Grip): Tool {
  return holdBrush(stage, grip, {
    mesh: createFloat(),
    heights: [0.08, 0.005],
    work: (_, __, ground) => stage.sand.smooth(ground, 0.22, 1),
  });
}
