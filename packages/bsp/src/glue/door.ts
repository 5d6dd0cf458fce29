import type { QuatLike, Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import type { Body, BodyOptions } from '../world/body';
import type { World } from '../world/world';

/** The options of `attachDoor` that are for its body. */
export type DoorBodyOptions<Data> = Pick<BodyOptions<Data>, 'layer' | 'data'>;

/** A door, lift or platform that follows its node. */
export interface Door<Data = unknown> {
  /** Its body in the world. */
  readonly body: Body<Data>;
  /** Jumps to where its node is now, carrying nothing and pushing nothing on the way. */
  teleport(): void;
  /** Takes it out of the world. */
  dispose(): void;
}

export interface Pose {
  position: Vec3Like;
  rotation: QuatLike;
}

/** `everyFrame` calls its listener with the frame's length, until the function that it returns is called. */
export function followNode<Data>(
  world: World<Data>,
  bsp: Bsp,
  { layer, data }: DoorBodyOptions<Data>,
  readPose: () => Pose,
  everyFrame: (listener: (seconds: number) => void) => () => void,
): Door<Data> {
  const body = world.add({ bsp, ...readPose(), layer, data });
  const timed = { seconds: 0.5 };
  const dispose = (): void => {
    stop();
    world.remove(body);
  };
  const stop = everyFrame((seconds) => {
    const { position, rotation } = readPose();
    timed.seconds = seconds;
    if (world.findBody(body.id)) world.place(body, position, rotation, timed);
    else dispose();
  });
  const teleport = (): void => {
    const { position, rotation } = readPose();
    world.place(body, position, rotation, { teleport: true });
  };
  return { body, teleport, dispose };
}
