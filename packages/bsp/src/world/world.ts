import type { QuatLike, Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import type { Character } from '../character/character';
import { createHit, type Hit } from '../hit';
import type { ConvexShape, Shape } from '../shape/shape';
import type { Body, BodyOptions, CharacterBodyOptions, Part, PartOptions } from './body';
import type { HeightGround } from './height-ground';

/** What a query is asked of: a BSP alone, or a world with its parts, bodies and ground. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A world with any kind of data will do.
export type Level = Bsp | World<any>;

/** What a query meets: a mask, with the bit `1 << layer` set for each layer to meet, or a {@link QueryFilter}. */
export type Filter = number | QueryFilter;

/** A {@link Hit} that also names the body or the part. */
export interface WorldHit<Data = unknown> extends Hit {
  /** The body that was met, or `undefined` for the level. On a door or platform, `triangle` is of that body's BSP. */
  body: Body<Data> | undefined;
  /** The part that was met, if any. `triangle` is then of that part's BSP. */
  part: Part<Data> | undefined;
}

/** Makes a result for a world's queries to fill. */
export function createWorldHit<Data = unknown>(): WorldHit<Data> {
  const { distance, point, normal, triangle, layer, backFace, depth } = createHit();
  return { distance, point, normal, triangle, layer, backFace, depth, body: undefined, part: undefined };
}

/** A moving body has run into something. The object is reused, so copy what you keep. */
export interface Collision<Data = unknown> {
  /** The body that was moving. */
  readonly body: Body<Data>;
  /** The body that it met, or `undefined` for a wall of the level. */
  readonly other: Body<Data> | undefined;
  /** The part of the level that it met, if any. */
  readonly part: Part<Data> | undefined;
  /** Where they touch. */
  readonly point: Readonly<Vec3Like>;
  /** The unit direction from what was met towards `body`. */
  readonly normal: Readonly<Vec3Like>;
  /** The triangle of the level, of `part` or of `other`, or -1 for a shape or the ground. */
  readonly triangle: number;
  /** The part of `body`'s velocity that led into the surface. It is small for a body that rests under gravity. */
  readonly speed: number;
}

/** A character or a body has no room. The object is reused, so copy what you keep. */
export interface Crush<Data = unknown> {
  /** The character that is crushed, if it is one. */
  readonly character: Character | undefined;
  /** The body that is crushed. For a character it is the body that `addCharacter` gave, if it was added. */
  readonly body: Body<Data> | undefined;
  /** The door or body that leaves it no room, or `undefined` for the level. */
  readonly by: Body<Data> | undefined;
}

/** Options of a world's `place`, which matter for doors and platforms. */
export interface PlaceOptions {
  /**
   * Whether it jumps there, carrying nothing and pushing nothing on the way.
   * @defaultValue true only if it goes farther than four times its own diagonal
   */
  teleport?: boolean;
  /** How long the move took. It gives the speed that a character keeps when it jumps off. @defaultValue not known */
  seconds?: number;
}

/** What a world's query meets. */
export interface QueryFilter {
  /** The layers to meet, one bit each. @defaultValue all */
  mask?: number;
  /** A body to pass through, such as the one that shoots. */
  ignore?: Body;
  /** Whether to meet the characters that were added to the world. @defaultValue false */
  characters?: boolean;
}

/** Options of {@link createWorld}. */
export interface WorldOptions {
  /** What `step` adds to each body's velocity every second. @defaultValue none */
  gravity?: Vec3Like;
  /** Ground that is given by its height. @defaultValue none */
  ground?: HeightGround;
}

/** How a world is saved. */
export interface SaveWorldOptions<Data = unknown> {
  /** Turns a body's or part's data into something that JSON can hold. @defaultValue the data must already be so */
  saveData?: (data: Data, owner: Body<Data> | Part<Data>) => unknown;
  /** Names for convex shapes of your own, since a function cannot be saved. Give {@link loadWorld} the same. */
  shapes?: Record<string, ConvexShape>;
}

/**
 * A level with parts, doors, bodies and characters in it. Every query that takes a BSP takes a world too. Bodies stop,
 * slide and bounce; they do not spin, and pass no momentum to one another. The same calls give the same bits in every JavaScript engine, and after a save.
 */
export interface World<Data = unknown> {
  /** The part that never moves. */
  readonly level: Bsp;
  /** Every body, oldest first. */
  readonly bodies: readonly Body<Data>[];
  /** Every part, oldest first. */
  readonly parts: readonly Part<Data>[];
  /** The body of every character that was added, oldest first. They are not among `bodies`. */
  readonly characters: readonly Body<Data>[];
  /** Ground that is given by its height. Set it at any time. */
  ground: HeightGround | undefined;
  /** What `step` adds to each body's velocity every second. Write to it freely. */
  readonly gravity: Vec3Like;
  /** Adds a body, with no test for room. One that overlaps something may move out of it but not farther in. */
  add(options: BodyOptions<Data>): Body<Data>;
  /** Adds a BSP to the level, moved, turned, scaled or mirrored. Nothing is built or copied. */
  addPart(options: PartOptions<Data>): Part<Data>;
  /** Gives a character a capsule, which follows it, and which other characters and bodies run into. */
  addCharacter(character: Character, options?: CharacterBodyOptions<Data>): Body<Data>;
  /** Takes out a body, a part or a character's body, and returns whether it was in. */
  remove(body: Body<Data> | Part<Data>): boolean;
  /** The body with an id, such as one from `crushedBy`. */
  findBody(id: number): Body<Data> | undefined;
  /**
   * Puts a body somewhere, through anything in between. A door or platform pushes what is in its way, and carries what
   * rests on it.
   */
  place(body: Body<Data>, position: Vec3Like, rotation?: QuatLike, options?: PlaceOptions): void;
  /** Moves a body, sliding or bouncing along what it meets, and returns whether it met anything. */
  move(body: Body<Data>, displacement: Vec3Like): boolean;
  /** Moves every body by its velocity, oldest first, and turns the velocity of those that collide. */
  step(seconds: number): void;
  /**
   * Calls `listener` at each collision in `move` and `step`, until the function that this returns is called.
   * A listener may query the world, and add, remove or place bodies, but may not call `move` or `step`.
   */
  onCollision(listener: (collision: Collision<Data>) => void): () => void;
  /**
   * Calls `listener` at each move of a character that has no room, and at each move of a door that crushes a body, until
   * the function that this returns is called.
   */
  onCrush(listener: (crush: Crush<Data>) => void): () => void;
  /** Calls `listener` at the start of each `step`, until the function that this returns is called. */
  onStep(listener: (seconds: number) => void): () => void;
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
   * Like the free {@link moveCharacter}, with the bodies too. From its first move on, doors and platforms push and carry
   * the character. Returns the body that it now stands on, if any.
   * @param self - A body of your own that stands for the character. It is passed through, and brought along.
   */
  moveCharacter(character: Character, displacement: Vec3Like, self?: Body<Data>): Body<Data> | undefined;
  /** Writes the level, the parts, the bodies and their data as bytes for {@link loadWorld}. */
  save(options?: SaveWorldOptions<Data>): Uint8Array<ArrayBuffer>;
}
