import type { QuatLike, Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import type { Character } from '../character/character';
import type { Shape } from '../shape/shape';

/** What a body is made from. Give either `shape` or `bsp`. */
export interface BodyOptions<Data = unknown> {
  /** Makes a body that collides as it moves. A sphere, capsule or box is copied. */
  shape?: Shape;
  /** Makes a door or platform: nothing stops it, it pushes what is in its way, and it carries what rests on it. */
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
  /** A character pushes it along if this is no more than the character's `pushMass`. @defaultValue Infinity */
  mass?: number;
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
  /** The character that it stands for, if any. */
  readonly character: Character | undefined;
  /** Changed only by the world. */
  readonly position: Readonly<Vec3Like>;
  /** Changed by the world's `place`. */
  readonly rotation: Readonly<QuatLike>;
  /** In units a second. Write to it freely. */
  readonly velocity: Vec3Like;
  /** The share of its speed into a surface that it gets back. */
  bounce: number;
  /** The share of the world's gravity that it feels. */
  gravityScale: number;
  /** A character pushes it along if this is no more than the character's `pushMass`. */
  mass: number;
  /** The ids of the doors and platforms that leave it no room. */
  readonly crushedBy: readonly number[];
  /** Its layer, from 0 to 31. */
  layer: number;
  /** The layers that it collides with, one bit each. */
  mask: number;
  /** Yours. */
  data: Data;
}

/** What a part is made from. Give `matrix`, or any of `position`, `rotation` and `scale`. */
export interface PartOptions<Data = unknown> {
  /** Its triangles. Any number of parts may share one BSP. */
  bsp: Bsp;
  /** Where the BSP's origin is. @defaultValue the origin */
  position?: Vec3Like;
  /** How it is turned about that point. @defaultValue not at all */
  rotation?: QuatLike;
  /** Its scale along each of its own axes, or along all. A negative one mirrors it. @defaultValue 1 */
  scale?: Vec3Like | number;
  /** All three as 16 numbers, with the translation at 12 to 14, as glTF, Babylon and three.js have them. */
  matrix?: ArrayLike<number>;
  /** Puts all its triangles in one layer. @defaultValue they keep the layers that the BSP gives them */
  layer?: number;
  /** Anything of yours. It is saved with the world. */
  data?: Data;
}

/** A piece of a {@link World}'s level that can be added and removed during play. It never moves. */
export interface Part<Data = unknown> {
  /** Never reused in its world, and kept by a save. Bodies and parts share one series. */
  readonly id: number;
  /** Its triangles. */
  readonly bsp: Bsp;
  /** From the BSP's space to the world's, as 16 numbers with the translation at 12 to 14. */
  readonly matrix: readonly number[];
  /** Yours. */
  data: Data;
}

/** How a character is added to a world. */
export interface CharacterBodyOptions<Data = unknown> {
  /** The layer of its capsule, from 0 to 31. @defaultValue 0 */
  layer?: number;
  /** Anything of yours. */
  data?: Data;
}
