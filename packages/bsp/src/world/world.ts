import type { QuatLike, Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import type { Character } from '../character/character';
import { createHit, type Hit } from '../hit';
import type { ConvexShape, Shape } from '../shape/shape';
import type { Body, BodyOptions } from './body';

/** A {@link Hit} that also names the body. */
export interface WorldHit<Data = unknown> extends Hit {
  /** The body that was met, or `undefined` for the level. On a door or platform, `triangle` is of that body's BSP. */
  body: Body<Data> | undefined;
}

/** Makes a result for a world's queries to fill. */
export function createWorldHit<Data = unknown>(): WorldHit<Data> {
  const { distance, point, normal, triangle, layer, backFace, depth } = createHit();
  return { distance, point, normal, triangle, layer, backFace, depth, body: undefined };
}

/** A moving body has run into something. The object is reused, so copy what you keep. */
export interface Collision<Data = unknown> {
  /** The body that was moving. */
  readonly body: Body<Data>;
  /** The body that it met, or `undefined` for a wall of the level. */
  readonly other: Body<Data> | undefined;
  /** Where they touch. */
  readonly point: Readonly<Vec3Like>;
  /** The unit direction from what was met towards `body`. */
  readonly normal: Readonly<Vec3Like>;
  /** The triangle of the level, or of `other`, or -1 where `other` has a shape. */
  readonly triangle: number;
  /** The part of `body`'s velocity that led into the surface. It is small for a body that rests under gravity. */
  readonly speed: number;
}

/** What a world's query meets. */
export interface QueryFilter {
  /** The layers to meet, one bit each. @defaultValue all */
  mask?: number;
  /** A body to pass through, such as the one that shoots. */
  ignore?: Body;
}

/** Options of {@link createWorld}. */
export interface WorldOptions {
  /** What `step` adds to each body's velocity every second. @defaultValue none */
  gravity?: Vec3Like;
}

/** How a world is saved. */
export interface SaveWorldOptions<Data = unknown> {
  /** Turns a body's data into something that JSON can hold. @defaultValue the data must already be so */
  saveData?: (data: Data, body: Body<Data>) => unknown;
  /** Names for convex shapes of your own, since a function cannot be saved. Give {@link loadWorld} the same. */
  shapes?: Record<string, ConvexShape>;
}

/**
 * A level with bodies that move in it. Bodies stop, slide and bounce; they have no mass, do not spin, and do not push
 * one another. The same calls give the same bits in every JavaScript engine, and after a save.
 */
export interface World<Data = unknown> {
  /** The part that never moves. */
  readonly level: Bsp;
  /** Every body, oldest first. */
  readonly bodies: readonly Body<Data>[];
  /** What `step` adds to each body's velocity every second. Write to it freely. */
  readonly gravity: Vec3Like;
  /** Adds a body, with no test for room. One that overlaps something may move out of it but not farther in. */
  add(options: BodyOptions<Data>): Body<Data>;
  /** Takes a body out, and returns whether it was in. */
  remove(body: Body<Data>): boolean;
  /** Puts a body somewhere, through anything in between. A door or platform pushes aside the bodies that it lands on. */
  place(body: Body<Data>, position: Vec3Like, rotation?: QuatLike): void;
  /** Moves a body, sliding or bouncing along what it meets, and returns whether it met anything. */
  move(body: Body<Data>, displacement: Vec3Like): boolean;
  /** Moves every body by its velocity, oldest first, and turns the velocity of those that collide. */
  step(seconds: number): void;
  /**
   * Calls `listener` at each collision in `move` and `step`, until the function that this returns is called.
   * A listener may query the world, and add, remove or place bodies, but may not call `move` or `step`.
   */
  onCollision(listener: (collision: Collision<Data>) => void): () => void;
  /** Like the free {@link raycast}, with the bodies too. */
  raycast(
    origin: Vec3Like,
    direction: Vec3Like,
    maxDistance: number,
    hit: WorldHit<Data>,
    filter?: QueryFilter,
  ): boolean;
  /** Like {@link sweepShape}, with the bodies too. */
  sweep(from: Vec3Like, to: Vec3Like, shape: Shape, hit: WorldHit<Data>, filter?: QueryFilter): boolean;
  /** Lists the bodies that a shape overlaps, oldest first, at the start of `out`. Returns how many there are. */
  overlap(centre: Vec3Like, shape: Shape, out: Body<Data>[], filter?: QueryFilter): number;
  /**
   * Like the free {@link moveCharacter}, with the bodies too. First the character is carried as far as the body that it
   * stood on has moved since. Returns the body that it now stands on, if any.
   * @param self - A body that stands for the character, so that others meet it. It is passed through, and brought along.
   */
  moveCharacter(character: Character, displacement: Vec3Like, self?: Body<Data>): Body<Data> | undefined;
  /** Writes the level, the bodies and their data as bytes for {@link loadWorld}. */
  save(options?: SaveWorldOptions<Data>): Uint8Array<ArrayBuffer>;
}
