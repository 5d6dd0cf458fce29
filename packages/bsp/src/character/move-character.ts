import type { Vec3Like } from '@engine/math';
import { checkPoint } from '../arguments';
import type { Bsp } from '../bsp';
import { asObstacles } from '../query/level';
import { Vector } from '../vector';
import type { Character } from './character';
import { recover } from './recover';
import { NEGLIGIBLE, slide } from './slide';
import { settle, stride } from './stride';
import { Walker } from './walker';

/** A move that needs more strides than this takes longer strides, so that its cost is bounded. */
const MAX_STRIDES = 4096;

export const walker = new Walker();
const rest = new Vector();
const pace = new Vector();
const before = new Vector();

/**
 * Moves a character, and reports on it what it met. It slides along walls, climbs steps and follows the ground
 * downhill, at any speed. Gravity is the caller's: a displacement with `y` above 0 leaves the ground, and any other
 * keeps to it. The same inputs give the same bits in every JavaScript engine.
 * @example
 * fallSpeed = player.grounded ? 0 : fallSpeed + 9.8 * dt;
 * moveCharacter(bsp, player, { x: walk.x * dt, y: -fallSpeed * dt, z: walk.z * dt });
 */
export function moveCharacter(bsp: Bsp, character: Character, displacement: Vec3Like): void {
  walker.load(asObstacles(bsp), character);
  move(displacement);
  walker.store(character);
}

/** Moves the loaded walker. */
export function move(displacement: Vec3Like): void {
  checkPoint('displacement', displacement);
  rest.take(displacement);
  recover(walker);
  if (rest.y > 0) {
    slide(walker, rest);
    return;
  }
  findGround();
  const longest = Math.max(walker.radius / 2, Math.sqrt(rest.x * rest.x + rest.z * rest.z) / MAX_STRIDES);
  for (let legs = 0; legs < 2 * MAX_STRIDES; legs++) {
    if (!walker.grounded) {
      slide(walker, rest);
      if (!walker.grounded) {
        findGround();
        return;
      }
    }
    const length = Math.sqrt(rest.x * rest.x + rest.z * rest.z);
    if (length <= NEGLIGIBLE) return;
    const share = 1 / Math.ceil(length / longest);
    pace.x = rest.x * share;
    pace.y = 0;
    pace.z = rest.z * share;
    before.copy(walker.centre);
    stride(walker, pace);
    rest.x -= pace.x;
    rest.y -= rest.y * share;
    rest.z -= pace.z;
    const isStopped = Math.abs(walker.centre.x - before.x) + Math.abs(walker.centre.z - before.z) <= NEGLIGIBLE;
    if (isStopped && walker.grounded) return;
  }
}

/** Looks afresh for ground underfoot, so that a move needs no memory of the last one. */
function findGround(): void {
  pace.clear().y = -2 * walker.skin;
  settle(walker, pace);
}
