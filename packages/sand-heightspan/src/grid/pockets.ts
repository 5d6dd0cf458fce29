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

/** Takes `height` off the top, with its share of what is packed, and gives the loose amount. */
export function takeSand(words: Int32Array, pocket: number, height: number): number {
  if (height <= 0) return 0;
  const before = massOf(words, pocket);
  const thickness = words[pocket + TOP] - words[pocket + FLOOR];
  const left = thickness - height;
  words[pocket + TOP] -= height;
  words[pocket + PACKED] = Math.min(Math.floor(words[pocket + PACKED] * (left / thickness)), left * MAX_PACKING);
  words[pocket + FIRM] = Math.min(words[pocket + FIRM], words[pocket + TOP]);
  return before - massOf(words, pocket);
}
