import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MeshLike } from '@engine/math';
import { OUT_OF_FIELD } from '../world/body-model';
import { surfaceNear, treadDepth } from '../world/box';
import { facing } from '../world/motion';
import type { Numbers } from '../world/numbers';
import type { SandWorld } from '../world/sand-world';
import { Follower } from './follower';
import type { Tool, ToolInput } from './tool';

const HOVER = 0.07;
const DRAG_SPEED = 2;

/** A body that hovers, and is pressed in and dragged: the foot, the rake, and the player's own model. */
export function holdStamp(
  world: SandWorld,
  first: ToolInput,
  mesh: Mesh,
  { radius, steering, depth = 0, solid, saved }: StampOptions,
): Tool {
  const { sand } = world;
  const follower = new Follower(sand, first, radius, steering, -0.55).restore(saved);
  const model = world.addBodyModel(mesh, { id: saved?.body, position: OUT_OF_FIELD, solid });
  let sunk = !model.isHovering;
  if (!sunk) model.hover(follower.position, facing(follower.heading));
  /** A click is over before the tool is down, and must still leave a print. */
  let owesPrint = false;
  let wasPressed = first.pressed;
  return {
    step(dt, input) {
      if (input.pressed && !wasPressed) owesPrint = true;
      wasPressed = input.pressed;
      const { position } = follower;
      const clear = follower.highestGround(input) + HOVER;
      const leaving = sunk && !input.pressed;
      const toGo = leaving ? 0 : follower.follow(dt, input, sunk ? DRAG_SPEED : undefined);
      if (
        sunk ? input.pressed : owesPrint && (toGo < 0.06 || (input.pressed && position.y < clear + 0.01 && toGo < 0.3))
      ) {
        const surface = surfaceNear(sand, position, radius + 0.06, input.at.y + 0.1);
        const bottom = Math.max(sand.origin.y, surface - treadDepth(sand) - depth);
        model.moveTo(position, facing(follower.heading));
        follower.reach(dt, bottom, 0.8);
        if (Math.abs(position.y - bottom) < 0.004) [sunk, owesPrint] = [true, false];
      } else {
        follower.reach(dt, clear);
        if (position.y > clear - HOVER + 0.01) sunk = false;
      }
      if (model.isHovering || (!sunk && !owesPrint)) model.hover(position, facing(follower.heading));
      else model.moveTo(position, facing(follower.heading));
    },
    save: () => ({ ...follower.save(), body: model.body.id }),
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
  saved: Numbers | undefined;
}
