// What a player's page shows and plays. The page is set up from these figures, and the server works out from the same
// ones what each player may be told, so a change here changes both.
import { normalizeVec3 } from '@engine/math';
import type { EventType } from './events';
import { vector } from './state';

/**
 * The camera over the shoulder, in metres and radians. `fov` is from the bottom of the screen to its top. It does not
 * follow a jump, and comes closer rather than go more than `rise` above `height`, so it cannot peer over a hedge.
 */
export const CAMERA = {
  distance: 3.8,
  height: 1.65,
  rise: 1.2,
  shoulder: 0.62,
  radius: 0.28,
  fov: 1,
  maxPitch: 1.2,
} as const;
/** A wider screen shows less above and below, and no more at the sides. */
export const WIDEST_ASPECT = 21 / 9;

/** Toward the sun by day, and the moon by night. */
export const TO_SUN = normalizeVec3({ x: 0.56, y: 0.7, z: 0.36 }, vector());
/** How far each kind of light reaches, and so its shadows. */
export const LIGHT_RANGE = { flare: 11, lamp: 8 } as const;
/** At night, an opponent this near a flare shows on the map. */
export const FLARE_REVEAL_METRES = 5;

/** How far each sound can be heard. */
export const EARSHOT = {
  shot: 30,
  burst: 30,
  hit: 24,
  impact: 18,
  jump: 18,
  reload: 18,
  empty: 18,
  switch: 18,
  throw: 18,
  step: 15,
  roll: 15,
  land: 15,
  stick: 15,
} as const satisfies Partial<Record<EventType, number>>;
/** Metres covered by two steps. The doll's clips move a planted foot back at this pace, so it does not slide. */
export const STRIDE = 2.7;
/** From between the feet to the middle of one. */
export const HALF_STANCE = 0.12;
