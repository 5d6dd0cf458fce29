import { copyVec3, createQuat, createVec3, type QuatLike, type Vec3Like } from '@engine/math';
import { checkPoint, invalidArgument, MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS, treeOf, type Bsp } from '../bsp';
import { Convex } from '../shape/convex';
import { Frame } from '../shape/frame';
import type { Shape } from '../shape/shape';
import { Vector } from '../vector';

/** What a body is made from. Give either `shape` or `bsp`. */
export interface BodyOptions<Data = unknown> {
  /** Makes a body that collides as it moves. A sphere, capsule or box is copied. */
  shape?: Shape;
  /** Makes a door or platform: nothing stops it, it pushes what is in its way, and it carries characters. */
  bsp?: Bsp;
  /** Where the shape's centre, or the BSP's origin, is. @defaultValue the origin */
  position?: Vec3Like;
  /** How it is turned about that point. @defaultValue the shape's own rotation, or none */
  rotation?: QuatLike;
  /** In units a second. @defaultValue at rest */
  velocity?: Vec3Like;
  /** The share of its speed into a surface that it gets back: 0 slides, 1 loses nothing. @defaultValue 0 */
  bounce?: number;
  /** The share of the world's gravity that it feels. Doors and platforms feel none. @defaultValue 1 */
  gravityScale?: number;
  /** Its layer, from 0 to 31. @defaultValue 0 */
  layer?: number;
  /** The layers that it collides with, one bit each. @defaultValue all */
  mask?: number;
  /** Anything of yours. It is saved with the world. */
  data?: Data;
}

/** Something that moves in a {@link World}. */
export interface Body<Data = unknown> {
  /** Never reused in its world, and kept by a save. */
  readonly id: number;
  /** Its shape, unless it is a door or platform. */
  readonly shape: Shape | undefined;
  /** Its triangles, if it is a door or platform. */
  readonly bsp: Bsp | undefined;
  /** Changed by the world's `place`, `move` and `step`, and by nothing else. */
  readonly position: Readonly<Vec3Like>;
  /** Changed by the world's `place`. */
  readonly rotation: Readonly<QuatLike>;
  /** In units a second. Write to it freely. */
  readonly velocity: Vec3Like;
  /** The share of its speed into a surface that it gets back. */
  bounce: number;
  /** The share of the world's gravity that it feels. */
  gravityScale: number;
  /** Its layer, from 0 to 31. */
  layer: number;
  /** The layers that it collides with, one bit each. */
  mask: number;
  /** Yours. */
  data: Data;
}

const UNTURNED = createQuat();
const offset = new Vector();

export class LinkedBody<Data = unknown> implements Body<Data> {
  readonly shape: Shape | undefined;
  readonly bsp: Bsp | undefined;
  readonly position = new Vector();
  readonly rotation = createQuat();
  readonly velocity = new Vector();
  bounce = 0.5;
  gravityScale = 0.5;
  layer = 0;
  mask = ALL_LAYERS;
  data: Data;

  readonly convex = new Convex();
  readonly frame = new Frame();
  /** The box round it. */
  readonly centre = new Vector();
  readonly extent = new Vector();
  /** The larger box by which it is linked, lowest corner first: it is linked anew only when it leaves that. */
  readonly room = new Float64Array(6);
  /** The last search that met it, so that a body in several leaves is met once. */
  search = 0;
  /** The world that it is in. */
  home: object | undefined = undefined;

  constructor(
    readonly id: number,
    options: BodyOptions<Data>,
  ) {
    const { shape, bsp, position = this.position, velocity = this.velocity } = options;
    const { bounce = 0, gravityScale = 1, layer = 0, mask = ALL_LAYERS } = options;
    if (!shape === !bsp)
      throw invalidArgument('The body', shape ? 'both a shape and a BSP' : 'nothing', 'shape or bsp');
    this.shape = shape && copyShape(shape);
    this.bsp = bsp;
    this.bounce = bounce;
    this.gravityScale = gravityScale;
    this.layer = layer;
    this.mask = mask;
    this.data = options.data as Data;
    this.velocity.take(velocity);
    this.checkSettings();
    checkPoint('position', position);
    this.position.take(position);
    this.turn(options.rotation ?? (shape && 'rotation' in shape ? shape.rotation : undefined) ?? UNTURNED);
    this.updateBox();
  }

  /** Checks what the user may have written since the last time. */
  checkSettings(): void {
    checkPoint('velocity', this.velocity);
    if ((this.layer & 31) !== this.layer) throw invalidArgument('layer', this.layer, 'a whole number from 0 to 31');
    if (!(this.bounce >= 0 && this.bounce <= 1)) throw invalidArgument('bounce', this.bounce, 'from 0 to 1');
    if (!Number.isFinite(this.gravityScale))
      throw invalidArgument('gravityScale', this.gravityScale, 'a finite number');
  }

  turn(rotation: QuatLike): void {
    this.frame.set(rotation);
    if (this.shape) this.convex.set(this.shape, rotation);
    this.rotation.x = rotation.x;
    this.rotation.y = rotation.y;
    this.rotation.z = rotation.z;
    this.rotation.w = rotation.w;
  }

  /** Holds a body that has fallen out of the level at the edge of space, where it can still be found and saved. */
  keepInRange(): void {
    const { position } = this;
    if (Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z) <= MAX_COORDINATE) return;
    position.x = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.x));
    position.y = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.y));
    position.z = Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, position.z));
  }

  updateBox(): void {
    const { centre, extent } = this;
    centre.copy(this.position);
    if (!this.bsp) {
      extent.copy(this.convex.extent);
      return;
    }
    const { box } = treeOf(this.bsp);
    offset.x = (box[0] + box[3]) / 2;
    offset.y = (box[1] + box[4]) / 2;
    offset.z = (box[2] + box[5]) / 2;
    extent.x = box[3] - offset.x;
    extent.y = box[4] - offset.y;
    extent.z = box[5] - offset.z;
    centre.add(this.frame.turn(offset));
    this.frame.turnExtent(extent);
  }
}

/** A convex shape is not copied, since a save knows it by its identity. */
function copyShape(shape: Shape): Shape {
  if (shape.kind === 'box') return { ...shape, halfExtents: copyVec3(shape.halfExtents, createVec3()) };
  return shape.kind === 'convex' ? shape : { ...shape };
}
