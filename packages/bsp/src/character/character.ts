import { copyVec3, createVec3, type Vec3Like } from '@engine/math';
import { checkPoint, invalidArgument, MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS } from '../bsp';

/** The size and abilities of a character. All may be changed between moves. */
export interface CharacterSettings {
  /** The radius of its upright capsule. @defaultValue 0.3 */
  radius: number;
  /** From feet to head, so at least twice the radius. @defaultValue 1.8 */
  height: number;
  /** The highest step that it climbs. @defaultValue a fifth of the height */
  stepHeight: number;
  /** The steepest slope that it walks up or stands on. @defaultValue 45 */
  maxSlopeDegrees: number;
  /** How far it reaches down to stay on stairs and slopes. @defaultValue the larger of `stepHeight` and `radius` */
  snapDistance: number;
  /** The layers that it collides with, one bit each. @defaultValue all */
  mask: number;
  /** Whether it is blocked by the characters that were added to its world. @defaultValue true */
  meetsCharacters: boolean;
  /** In a world, it pushes along the bodies whose `mass` is no more than this. @defaultValue 50 */
  pushMass: number;
}

/** Options of {@link createCharacter}. */
export interface CharacterOptions extends Partial<CharacterSettings> {
  /** Where its feet are. It is copied. @defaultValue the origin */
  position?: Vec3Like;
}

/**
 * A walking capsule, as plain data. To teleport it, set its position. To rewind it, set its position and settings, or
 * use {@link copyCharacter}, which also covers one that is being crushed. The other fields report on the last move.
 */
export interface Character extends CharacterSettings {
  /** Where its feet are. At rest they are a hundredth of the radius above the ground. */
  readonly position: Vec3Like;
  /** Whether it stands on something. A move upwards never ends grounded. */
  grounded: boolean;
  /** The normal of what it stands on, where it is grounded. */
  readonly groundNormal: Vec3Like;
  /** The triangle that it stands on, or -1. */
  groundTriangle: number;
  /** Whether it was held back by a wall, or by a slope that is too steep. */
  hitWall: boolean;
  /** The normal of the last such wall. */
  readonly wallNormal: Vec3Like;
  /** Whether it was held back by something overhead. */
  hitCeiling: boolean;
  /** Whether there is no room for it: it is taller than the space that it is in, or a door is pressing on it. */
  crushed: boolean;
  /** The ids of the doors and platforms that crush it. It is empty where the level alone does. */
  crushedBy: readonly number[];
  /** A triangle that leaves it no room, of the level or of one of those doors, or -1. */
  crushTriangle: number;
  /** The height that there was room for. It is less than `height` under a ceiling that is too low. */
  fittedHeight: number;
  /** The radius that there was room for. */
  fittedRadius: number;
  /** How far what it stood on had carried it since the move before. */
  readonly carried: Vec3Like;
  /** The velocity of the platform under its feet, where the world knows how long that platform's last move took. */
  readonly groundVelocity: Vec3Like;
}

/**
 * Makes a character for {@link moveCharacter}.
 * @example const player = createCharacter({ position: spawn, radius: 0.3, height: 1.8 });
 */
export function createCharacter(options: CharacterOptions = {}): Character {
  const {
    position = createVec3(),
    radius = 0.3,
    height = 1.8,
    stepHeight = height / 5,
    maxSlopeDegrees = 45,
  } = options;
  const {
    snapDistance = Math.max(stepHeight, radius),
    mask = ALL_LAYERS,
    meetsCharacters = true,
    pushMass = 50,
  } = options;
  checkPoint('position', position);
  const character: Character = {
    position: createVec3(position.x, position.y, position.z),
    radius,
    height,
    stepHeight,
    maxSlopeDegrees,
    snapDistance,
    mask,
    meetsCharacters,
    pushMass,
    grounded: false,
    groundNormal: createVec3(0, 1, 0),
    groundTriangle: -1,
    hitWall: false,
    wallNormal: createVec3(),
    hitCeiling: false,
    crushed: false,
    crushedBy: [],
    crushTriangle: -1,
    fittedHeight: height,
    fittedRadius: radius,
    carried: createVec3(),
    groundVelocity: createVec3(),
  };
  checkSettings(character);
  return character;
}

/**
 * Makes one character the same as another, and returns it. Use it to keep a character's state, and to rewind it.
 * @example const saved = copyCharacter(player, createCharacter());
 */
export function copyCharacter(from: Character, to: Character): Character {
  const { position, groundNormal, wallNormal, carried, groundVelocity, ...rest } = from;
  copyVec3(position, to.position);
  copyVec3(groundNormal, to.groundNormal);
  copyVec3(wallNormal, to.wallNormal);
  copyVec3(carried, to.carried);
  copyVec3(groundVelocity, to.groundVelocity);
  return Object.assign(to, rest);
}

export function checkSettings(settings: CharacterSettings): void {
  const { radius, height, stepHeight, maxSlopeDegrees, snapDistance } = settings;
  if (!(radius >= 0.001 && radius <= MAX_COORDINATE)) throw invalidArgument('radius', settings.radius, '0.001 or more');
  if (!(height >= 2 * radius && height <= MAX_COORDINATE)) {
    throw invalidArgument('height', settings.height, 'at least twice the radius: it is measured from feet to head');
  }
  if (!(stepHeight >= 0 && stepHeight <= MAX_COORDINATE)) {
    throw invalidArgument('stepHeight', settings.stepHeight, 'a finite number, zero or more');
  }
  if (!(snapDistance >= 0 && snapDistance <= MAX_COORDINATE)) {
    throw invalidArgument('snapDistance', settings.snapDistance, 'a finite number, zero or more');
  }
  if (!(maxSlopeDegrees >= 0 && maxSlopeDegrees <= 89)) {
    throw invalidArgument('maxSlopeDegrees', settings.maxSlopeDegrees, 'from 0 to 89');
  }
  if (!(settings.pushMass >= 0)) throw invalidArgument('pushMass', settings.pushMass, 'zero or more');
}
