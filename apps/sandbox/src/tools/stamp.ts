import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MeshLike } from '@engine/math';
import { surfaceNear, treadDepth } from '../world/box';
import { facing } from '../world/motion';
import type { Stage } from '../world/stage';
import { Hand } from './hand';
import type { Grip, Tool } from './tool';

const HOVER = 0.07;
const DRAG_SPEED = 2;

/** A body that hovers, and is pressed in and dragged: the foot, the rake, and the player's own model. */
export function holdStamp(
  stage: Stage,
  first: Grip,
  mesh: Mesh,
  { radius, steering, depth = 0, solid }: StampOptions,
): Tool {
  const { sand } = stage;
  const hand = new Hand(sand, first, radius, steering, -0.55);
  const prop = stage.addProp(mesh, hand.position, facing(hand.heading), solid);
  let sunk = false;
  /** A click is over before the tool is down, and must still leave a print. */
  let owesPrint = false;
  let wasPressed = false;
  return {
    step(dt, grip) {
      if (grip.pressed && !wasPressed) owesPrint = true;
      wasPressed = grip.pressed;
      const { position } = hand;
      const clear = hand.highestGround(grip) + HOVER;
      const leaving = sunk && !grip.pressed;
      const toGo = leaving ? 0 : hand.follow(dt, grip, sunk ? DRAG_SPEED : undefined);
      if (
        sunk ? grip.pressed : owesPrint && (toGo < 0.06 || (grip.pressed && position.y < clear + 0.01 && toGo < 0.3))
      ) {
        const surface = surfaceNear(sand, position, radius + 0.06, grip.at.y + 0.1);
        const bottom = Math.max(sand.origin.y, surface - treadDepth(sand) - depth);
        hand.reach(dt, bottom, 0.8);
        if (Math.abs(position.y - bottom) < 0.004) [sunk, owesPrint] = [true, false];
      } else {
        hand.reach(dt, clear);
        if (position.y > clear - HOVER + 0.01) sunk = false;
      }
      prop.body.moveTo(position, facing(hand.heading));
    },
    dispose: () => mesh.dispose(),
  };
}

interface StampOptions {
  radius: number;
  /** Radians that it turns into its way, for each metre moved. */
  steering: number;
  /** How much deeper than a step it goes. */
  depth?: number;
  /** What the sand feels, where that is not the mesh. */
  solid?: MeshLike;
}
