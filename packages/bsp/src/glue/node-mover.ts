// What the Babylon and three.js adapters share about moving a node as a character.
import type { Vec3Like } from '@engine/math';
import { checkFinite } from '@engine/math/check';
import type { Bsp } from '../bsp';
import { CharacterMover, type Mover, type MoverOptions } from '../character/mover';
import { spaceOf } from '../space/space';
import { Vector } from '../vector';
import { createWorld } from '../world/create-world';
import type { Level, World } from '../world/world';

/** Options of `attachCharacter`. */
export interface AttachOptions extends Omit<MoverOptions, 'position'> {
  /** How far the node's position is above the feet: half the height for a capsule mesh. @defaultValue 0 */
  anchorHeight?: number;
  /** Whether `walk` makes the node glide over steps, where its feet would jump. @defaultValue false */
  smoothSteps?: boolean;
}

/** A node that moves with collision, in the world's space, from wherever it is now. To teleport it, set its position. */
export type NodeMover = Mover;

/** A renderer's node, as far as a mover needs it. Positions are in the world's space. */
export interface MovableNode {
  readonly node: object;
  /** Characters that share this and a BSP block each other. */
  readonly scene: object;
  read(out: Vec3Like): void;
  write(position: Vec3Like): void;
  /** Calls `listener` whenever the node enters or leaves play, until the function that this returns is called. */
  watch(listener: (isInPlay: boolean) => void): () => void;
}

const sharedWorlds = new WeakMap<Bsp, WeakMap<object, World>>();
const movers = new WeakMap<object, Mover>();

/** Characters need a world to meet in, so those that are given a bare BSP get one between them. */
function worldOf(level: Level, scene: object): World {
  if (spaceOf(level)) return level as World;
  const bsp = level as Bsp;
  const world = sharedWorlds.get(bsp)?.get(scene) ?? createWorld(bsp);
  sharedWorlds.set(bsp, (sharedWorlds.get(bsp) ?? new WeakMap()).set(scene, world));
  return world;
}

export class AttachedMover extends CharacterMover {
  private readonly anchorHeight: number;
  private readonly smoothSteps: boolean;
  /** Whether the node is the character's eyes, and so goes down when it crouches. */
  isEyes = false;
  /** Whether moving the node teleports the character. */
  followsNode = true;
  private readonly standingEyes: number;
  /** Where the node was left. */
  readonly left = new Vector();
  private readonly point = new Vector();
  private readonly stopWatching: () => void;

  constructor(
    private readonly host: MovableNode,
    level: Level,
    options: AttachOptions,
  ) {
    checkFinite('anchorHeight', options.anchorHeight ?? 0);
    super(worldOf(level, host.scene), { ...options, blocks: false });
    this.anchorHeight = options.anchorHeight ?? 0;
    this.smoothSteps = options.smoothSteps ?? false;
    this.standingEyes = this.eyeHeight;
    this.takeUpNode();
    // The capsule of an earlier mover would stay behind, where nobody could see or remove it.
    movers.get(host.node)?.dispose();
    movers.set(host.node, this);
    this.stopWatching = host.watch((isInPlay) => {
      if (!isInPlay) super.dispose();
      else if (options.blocks ?? true) this.body = this.world?.addCharacter(this.character, options);
    });
    // So that they work when taken out of the mover.
    this.move = this.move.bind(this);
    this.walk = this.walk.bind(this);
  }

  protected override beforeMove(): void {
    if (!this.followsNode) return;
    this.host.read(this.point);
    // Taken up only if someone else has moved it. A trip through its parent's matrix would round the position.
    if (!this.point.equals(this.left)) this.takeUpNode();
  }

  /** Teleports the character to where its node is. */
  takeUpNode(): void {
    const { point, left } = this;
    this.host.read(left);
    this.forgetMotion();
    point.copy(left).y -= this.anchorHeight + this.offset();
    point.give(this.character.position);
  }

  protected override afterMove(): void {
    this.point.take(this.character.position).y += this.anchorHeight + this.offset();
    this.host.write(this.point);
    this.host.read(this.left);
  }

  private offset(): number {
    if (this.isEyes) return this.eyeHeight - this.standingEyes;
    return this.smoothSteps ? this.stepOffset : 0;
  }

  override dispose(): void {
    this.stopWatching();
    super.dispose();
  }
}
