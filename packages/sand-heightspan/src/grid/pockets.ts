import { BOTTOM, FALL_HEIGHT, FIRM, FLOOR, NEXT, OWNER, PACKED, ROCK, SKY, TOP } from './layout';

/** Sand packs to at most five times its loose density: `packed` is at most four times the thickness. */
export const MAX_PACKING = 4;

export function ceilingOf(words: Int32Array, pocket: number): number {
  const next = words[pocket + NEXT];
  return next ? words[next + BOTTOM] : SKY;
}

/** Whose solid a pocket lies on. `ground` is its column's lowest pocket, which has no such field. */
export function ownerOf(words: Int32Array, pocket: number, ground: number): number {
  return pocket === ground ? ROCK : words[pocket + OWNER];
}

/** The underside of the solid that a pocket lies on. */
export function bottomOf(words: Int32Array, pocket: number, ground: number): number {
  return pocket === ground ? 0 : words[pocket + BOTTOM];
}

/** The sand in a pocket, as the height it would have when loose. */
export function massOf(words: Int32Array, pocket: number): number {
  return words[pocket + TOP] - words[pocket + FLOOR] + words[pocket + PACKED];
}

/** The top of the thinnest layer that can hold the pocket's packed sand. It never slides. */
export function coreOf(words: Int32Array, pocket: number): number {
  return words[pocket + FLOOR] + ((words[pocket + PACKED] + 3) >> 2);
}

/** The lowest pocket whose ceiling is above `y`. Where its floor is above `y` too, `y` is inside its solid. */
export function pocketAt(words: Int32Array, ground: number, y: number): number {
  let pocket = ground;
  for (let next = words[pocket + NEXT]; next && words[next + BOTTOM] <= y; next = words[pocket + NEXT]) pocket = next;
  return pocket;
}

/** How far a column's surface at about the height `top` lies above it. A wall or a ledge counts as level. */
export function riseAt(words: Int32Array, ground: number, top: number): number {
  const rise = words[pocketAt(words, ground, top) + TOP] - top;
  return Math.abs(rise) > FALL_HEIGHT ? 0 : rise;
}

/** Cohesion: a firm face taller than `wall` comes loose down to the sand at its foot. Says whether it did. */
export function breakWall(words: Int32Array, pocket: number, foot: number, wall: number): boolean {
  const firm = words[pocket + FIRM];
  if (firm - foot <= wall) return false;
  const loosened = Math.max(foot, coreOf(words, pocket));
  if (loosened >= firm) return false;
  words[pocket + FIRM] = loosened;
  return true;
}

/** Whether a pocket lies on a body, and so holds that body's load. */
export function isOnBody(words: Int32Array, pocket: number, ground: number): boolean {
  return pocket !== ground && words[pocket + OWNER] > ROCK;
}
