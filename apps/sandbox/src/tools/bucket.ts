import { lerp } from '@engine/math';
import { BUCKET, createBucket, createBucketHandle } from '../models/toys';
import { surfaceNear } from '../world/box';
import { approach, ease, facing, offset } from '../world/motion';
import type { SandWorld } from '../world/sand-world';
import { Follower } from './follower';
import type { ToolInput, Tool } from './tool';

const SCOOP_SECONDS = 1.7;
const POURING_TILT = 2.4;
/** Cubic metres that count as a load. */
const LOADED = 0.0004;
/** From the ground to the bucket's centre, while it is carried. */
const CARRY = 0.3;

/** A bucket that scoops when it is empty and pours when it is not. */
export function holdBucket(world: SandWorld, first: ToolInput): Tool {
  const { sand } = world;
  const follower = new Follower(sand, first, 0.3, 0, Math.PI / 2);
  const model = world.addBodyModel(createBucket(), follower.position, facing(follower.heading));
  world.addModel(createBucketHandle()).parent = model.mesh;
  let scoop: { progress: number; surface: number } | undefined;
  let wanted: 'scoop' | 'pour' | undefined;
  let wasPressed = false;
  let tilt = 0;

  /** Tips forward, dives, pushes through the sand, and comes up level. */
  const swing = (t: number, surface: number): void => {
    const at = offset(
      follower.position,
      follower.heading,
      -0.25 * ease(t, 0, 0.2) + 0.4 * ease(t, 0.22, 0.7) - 0.15 * ease(t, 0.8, 1),
    );
    const deepest = Math.max(sand.origin.y + BUCKET.radius + 0.04, surface + 0.02);
    at.y = lerp(follower.position.y, deepest, ease(t, 0.1, 0.45) * ease(t, 1, 0.68));
    const tip = 2 * ease(t, 0, 0.2) - 0.45 * ease(t, 0.25, 0.5) - 1.55 * ease(t, 0.55, 0.85);
    model.body.moveTo(at, facing(follower.heading, -tip));
  };

  return {
    step(dt, input) {
      if (input.pressed && !wasPressed && !scoop) wanted = model.body.carriedVolume > LOADED ? 'pour' : 'scoop';
      wasPressed = input.pressed;
      if (scoop) {
        scoop.progress += dt / SCOOP_SECONDS;
        swing(scoop.progress, scoop.surface);
        if (scoop.progress >= 1) scoop = undefined;
        return;
      }
      const toGo = follower.follow(dt, input, 3);
      follower.reach(dt, follower.highestGround(input) + CARRY + 0.04 * tilt, 0.5);
      if (wanted === 'pour' && !input.pressed && tilt > 0.7 * POURING_TILT) wanted = undefined;
      tilt = approach(tilt, wanted === 'pour' ? POURING_TILT : 0, (wanted === 'pour' && tilt > 0.6 ? 1.2 : 4) * dt);
      // It draws back as it tips, so that the sand lands where the player points.
      model.body.moveTo(
        offset(follower.position, follower.heading, -0.18 * ease(tilt, 0, 1.2)),
        facing(follower.heading, -tilt),
      );
      if (wanted !== 'scoop' || toGo > 0.05 || tilt > 0) return;
      scoop = { progress: 0, surface: surfaceNear(sand, follower.position, 0.12, input.at.y + 0.1) };
      wanted = undefined;
    },
    dispose: () => model.mesh.dispose(),
  };
}
