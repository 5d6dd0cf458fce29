import { createVec3, crossVec3, dotVec3, isFiniteVec3, normalizeVec3, scaleVec3, type Vec3Like } from '@engine/math';
import { Motion } from './motion';

/** Who hears. Write into its vectors, or replace them with your own to have those followed. */
export interface Listener {
  /** Where it is. @defaultValue the origin */
  position: Vec3Like;
  /** Where it faces, at any length. @defaultValue -Z */
  forward: Vec3Like;
  /** The top of its head. @defaultValue +Y */
  up: Vec3Like;
  /** Its velocity, for Doppler. @defaultValue worked out from its movement */
  velocity: Vec3Like | undefined;
  /** Swaps left and right, for a left-handed world such as Babylon's default. @defaultValue false */
  leftHanded: boolean;
  /** Metres in one unit of position and velocity: 0.01 for a world in centimetres. @defaultValue 1 */
  distanceFactor: number;
  /** How fast sounds fade with distance: 0 not at all, 2 twice as fast. @defaultValue 1 */
  rolloffFactor: number;
  /** How strong Doppler is: 0 turns it off. @defaultValue 1 */
  dopplerFactor: number;
  /** In metres a second. @defaultValue 343 */
  speedOfSound: number;
}

export function createListener(): Listener {
  return {
    position: createVec3(),
    forward: createVec3(0, 0, -1),
    up: createVec3(0, 1, 0),
    velocity: undefined,
    leftHanded: false,
    distanceFactor: 1,
    rolloffFactor: 1,
    dopplerFactor: 1,
    speedOfSound: 343,
  };
}

const usable = (value: number, min: number, last: number): number => (value >= min && value < Infinity ? value : last);

/** The listener as last read, with square axes. Whatever was NaN or out of range keeps its earlier value. */
export class ListenerState {
  readonly motion = new Motion();
  readonly right = createVec3(1, 0, 0);
  readonly up = createVec3(0, 1, 0);
  readonly forward = createVec3(0, 0, -1);
  metres = 1;
  rolloff = 1;
  doppler = 1;
  /** In the world's units a second. */
  speedOfSound = 343;
  /** The time since the last frame, and how far ahead Doppler is worked out. */
  dt = 0;
  lookAhead = 0;
  /** The sum of every `dt` so far. */
  time = 0;
  #across = createVec3();

  read(listener: Listener): void {
    this.metres = usable(listener.distanceFactor, 1e-9, this.metres);
    this.rolloff = usable(listener.rolloffFactor, 0, this.rolloff);
    this.doppler = usable(listener.dopplerFactor, 0, this.doppler);
    this.speedOfSound = usable(listener.speedOfSound / this.metres, 1e-9, this.speedOfSound);
    this.motion.track(listener.position, listener.velocity, this);

    const across = crossVec3(listener.forward, listener.up, this.#across);
    if (!isFiniteVec3(across)) return;
    // Looking straight along `up`, the last right-hand side still holds.
    if (dotVec3(across, across) === 0) scaleVec3(this.right, listener.leftHanded ? -1 : 1, across);
    if (dotVec3(listener.forward, listener.forward) > 0) normalizeVec3(listener.forward, this.forward);
    crossVec3(normalizeVec3(across, across), this.forward, this.up);
    scaleVec3(across, listener.leftHanded ? -1 : 1, this.right);
  }
}
