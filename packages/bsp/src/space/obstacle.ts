import type { Bsp, Tree } from '../bsp';
import type { Convex } from '../shape/convex';
import type { Transform } from '../shape/transform';
import type { Vector } from '../vector';

// How firm a thing is. Where two disagree about where a character or a body may be, the firmer one wins.
/** The level, its parts and the ground. */
export const FIXED = 0;
/** Doors and platforms. */
export const DRIVEN = 1;
/** Bodies with a shape, and characters. */
export const LOOSE = 2;

/** Anything in a world but its level and its ground. It has either `convex`, or `bsp`, `tree` and `transform`. */
export interface Obstacle {
  readonly id: number;
  readonly firmness: number;
  /** Its layer, or -1 where its triangles keep their own. */
  readonly layer: number;
  /** Whether it is the capsule that a world keeps for a character. */
  readonly isCharacter: boolean;
  /** The character that it stands for. That may also be a body of the user's. */
  readonly character: object | undefined;
  readonly position: Vector;
  readonly convex: Convex | undefined;
  readonly bsp: Bsp | undefined;
  readonly tree: Tree | undefined;
  readonly transform: Transform | undefined;
}
