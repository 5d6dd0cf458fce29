import { copyVec3, createQuat, createVec3, type QuatLike } from '@engine/math';
import { invalidPoint } from '@engine/math/check';
import { invalidArgument, MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp, type Tree } from '../bsp';
import type { Character } from '../character/character';
import { TriangleCache } from '../near/triangle-cache';
import { Convex } from '../shape/convex';
import { checkRotation, Frame } from '../shape/frame';
import type { CapsuleShape, Shape, SphereShape } from '../shape/shape';
import { Transform } from '../shape/transform';
import type { BoxTree } from '../space/box-tree';
import { DRIVEN, LOOSE, type Obstacle } from '../space/obstacle';
import { NO_IDS } from '../space/space';
import { Vector } from '../vector';
import type { Body, BodyOptions } from './body';

const UNTURNED = /* @__PURE__ */ createQuat();

let lastShared: { radius: number; height: number; convex: Convex } | undefined;

/**
 * A sphere or an upright capsule, which nobody may change. Those of one size that are made in a row share one, since a
 * step of a thousand bodies spends much of its time waiting for memory.
 */
export function sharedConvex(shape: SphereShape | CapsuleShape): Convex {
  const { radius } = shape;
  const height = shape.kind === 'capsule' ? shape.height : 2 * radius;
  if (!lastShared || lastShared.radius !== radius || lastShared.height !== height) {
    const convex = new Convex();
    convex.set(shape);
    lastShared = { radius, height, convex };
  }
  return lastShared.convex;
}

/** A body, a door, a part or a character's capsule, as a world keeps it. One class serves all, so searches stay fast. */
export class LinkedBody<Data = unknown> implements Body<Data>, Obstacle {
  readonly shape: Shape | undefined;
  readonly bsp: Bsp | undefined;
  readonly position = new Vector();
  readonly rotation = createQuat();
  readonly velocity = new Vector();
  bounce = 0.5;
  gravityScale = 0.5;
  mass = 0.5;
  mask = ALL_LAYERS;
  data: Data;
  character: Character | undefined = undefined;
  crushedBy = NO_IDS;
  /** A part's. */
  matrix: readonly number[] | undefined = undefined;

  firmness = LOOSE;
  isCharacter = false;
  convex: Convex | undefined;
  readonly tree: Tree | undefined;
  readonly transform: Transform | undefined;
  readonly cache = new TriangleCache();
  /** The world that it is in. */
  home: object | undefined = undefined;
  /** The doors of `crushedBy` that have closed right over it, and which it passes through until it is out. */
  caughtIn = NO_IDS;
  /** How far doors have carried it in all. */
  readonly ridden = new Vector();
  /** A body's motion in the step numbered `lastStep`. */
  readonly lastMotion = new Vector();
  lastStep = -1;
  /** The last push that dealt with it. */
  lastPush = -1;
  /** A door's pose before its last move, and how long that took, or 0 where that is not known. */
  readonly previous: Transform | undefined;
  lastSeconds = 0.5;
  private ownLayer = 0;
  private holder: BoxTree<Obstacle> | undefined = undefined;
  /** Its leaf there. */
  leaf = 0;
  private readonly frame: Frame | undefined;

  constructor(
    readonly id: number,
    options: BodyOptions<Data>,
  ) {
    const { shape, bsp, position = this.position, velocity = this.velocity } = options;
    const { bounce = 0, gravityScale = 1, mass = Infinity, layer = 0, mask = ALL_LAYERS } = options;
    if (!shape === !bsp) throw invalidArgument('shape', shape, 'either shape or bsp, and not both');
    if (bsp && !bsp.data) throw invalidArgument('bsp', bsp, 'what buildBsp or loadBsp returned');
    this.shape = shape && copyShape(shape);
    this.bsp = bsp;
    this.convex = shape && (shape.kind === 'sphere' ? sharedConvex(shape) : new Convex());
    this.tree = bsp && treeOf(bsp);
    this.transform = bsp && new Transform(this.position);
    this.previous = bsp && new Transform(new Vector());
    this.frame = bsp && new Frame();
    this.firmness = bsp ? DRIVEN : LOOSE;
    this.lastSeconds = 0;
    this.bounce = bounce;
    this.gravityScale = gravityScale;
    this.mass = mass;
    this.ownLayer = layer;
    this.mask = mask;
    this.data = options.data as Data;
    this.velocity.takePoint('velocity', velocity);
    this.checkSettings();
    this.position.takePoint('position', position);
    this.turn(options.rotation ?? (shape && 'rotation' in shape ? shape.rotation : undefined) ?? UNTURNED);
  }

  get layer(): number {
    return this.ownLayer;
  }

  set layer(layer: number) {
    this.ownLayer = layer;
    this.holder?.setLayers(this.leaf, this.layerBits());
  }

  private layerBits(): number {
    return this.ownLayer < 0 ? ALL_LAYERS : 1 << this.ownLayer;
  }

  /** Checks what the user may have written since the last time. */
  checkSettings(): void {
    this.checkVelocity();
    const layer = this.ownLayer;
    if ((layer & 31) !== layer) throw invalidArgument('layer', layer, 'a whole number from 0 to 31');
    if (!(this.bounce >= 0 && this.bounce <= 1)) throw invalidArgument('bounce', this.bounce, 'from 0 to 1');
    if (!(this.mass >= 0)) throw invalidArgument('mass', this.mass, 'zero or more');
    if (!Number.isFinite(this.gravityScale))
      throw invalidArgument('gravityScale', this.gravityScale, 'a finite number');
  }

  checkVelocity(): void {
    const { x, y, z } = this.velocity;
    if (Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE) return;
    throw invalidPoint('velocity', this.velocity, 'BAD_VECTOR');
  }

  turn(rotation: QuatLike): void {
    checkRotation(rotation);
    if (this.frame) {
      this.frame.set(rotation);
      this.transform?.setRotation(this.frame);
    } else if (this.shape?.kind !== 'sphere') this.convex?.set(this.shape as Shape, rotation);
    this.rotation.x = rotation.x;
    this.rotation.y = rotation.y;
    this.rotation.z = rotation.z;
    this.rotation.w = rotation.w;
  }

  link(holder: BoxTree<Obstacle>): void {
    this.holder = holder;
    this.leaf = holder.add(this, this.findBox(holder.spareBox), this.layerBits());
  }

  unlink(): void {
    this.holder?.remove(this.leaf);
    this.holder = undefined;
  }

  /** Lets searches know that it has moved. */
  relink(): void {
    const { holder } = this;
    holder?.move(this.leaf, this.findBox(holder.spareBox));
  }

  /** Writes the box round it, lowest corner first. */
  findBox(box: Float64Array): Float64Array {
    const { position, convex } = this;
    if (!convex) {
      (this.transform as Transform).boxToWorld((this.tree as Tree).box, box);
      return box;
    }
    const { extent } = convex;
    box[0] = position.x - extent.x;
    box[1] = position.y - extent.y;
    box[2] = position.z - extent.z;
    box[3] = position.x + extent.x;
    box[4] = position.y + extent.y;
    box[5] = position.z + extent.z;
    return box;
  }
}

/** Holds a body that has fallen out of the level at the edge of space, where it can still be found and saved. */
export function keepInRange(position: Vector): void {
  if (Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z) <= MAX_COORDINATE) return;
  position.x = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.x));
  position.y = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.y));
  position.z = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.z));
}

/** The body with an id, in a list that is in the order of ids. */
export function findById(bodies: readonly LinkedBody[], id: number): LinkedBody | undefined {
  let low = 0;
  for (let high = bodies.length; low < high;) {
    const middle = (low + high) >> 1;
    if (bodies[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return bodies[low]?.id === id ? bodies[low] : undefined;
}

/** A convex shape is not copied, since a save knows it by its identity. */
function copyShape(shape: Shape): Shape {
  if (shape.kind === 'box') return { ...shape, halfExtents: copyVec3(shape.halfExtents, createVec3()) };
  return shape.kind === 'convex' ? shape : { ...shape };
}
