import type { ParamFollower } from '../../graph/param-follower';
import type { Spatializer } from '../../graph/spatializer';
import { IndirectPath } from '../../space/indirect-path';
import type { Blend } from '../paths/blend';
import { Propagation } from '../paths/route';
import { Point } from '../rays/point';
import { RoomMeasure } from '../rooms/room-meter';
import type { ReverbSend } from './reverb-bank';

/** Gains glide evenly in decibels down to about this, and evenly in amplitude below it. */
const GAIN_FLOOR = 0.05;
/** The fastest that a direction swings, in unit vectors a second. */
const MAX_SWING = 6;

/** All that a tracer keeps for one voice. */
export class TracedPath extends IndirectPath {
  readonly propagation = new Propagation();
  /** Where the two ends were when it was last solved, and when other routes were last looked for. */
  readonly solvedListener = new Point();
  readonly solvedSource = new Point();
  readonly searchedListener = new Point();
  readonly searchedSource = new Point();
  /** How far that search might go, in metres. */
  searchedLength = 0.5;
  /** The frame of the last solve, and the count of the change log that it allows for. */
  solvedFrame = 0;
  changes = 0;
  /** Whether a body near it has moved since. */
  isDisturbed = false;
  /** Whether nothing at all is in the way, and the glide to that is over. */
  isStraight = false;
  /** The room round the source, and where that was read. */
  readonly room = new RoomMeasure();
  readonly roomAt = new Point().set(Infinity, 0, 0);
  /** The nodes that the two sends below belong to. */
  spatializer: Spatializer | undefined;
  listenerSend: ParamFollower | undefined;
  sourceSend: ReverbSend | undefined;

  constructor() {
    super();
    this.straighten();
  }

  get isNearlyStraight(): boolean {
    const turn = Math.abs(this.arrivalX) + Math.abs(this.arrivalY) + Math.abs(this.arrivalZ);
    return turn + this.extraLength + this.dullness + Math.abs(1 - this.gain) < 0.01;
  }

  straighten(): void {
    this.arrivalX = this.arrivalY = this.arrivalZ = this.departureX = this.departureY = this.departureZ = 0;
    this.extraLength = this.dullness = 0;
    this.gain = 1;
    this.isStraight = true;
  }

  /** Moves `share` of the way to a blend. `toSource` is the straight unit vector, and `dt` bounds the swing. */
  approach(blend: Blend, toSource: Point, share: number, dt: number): void {
    const { direction, departure } = blend;
    const x = direction.x - toSource.x - this.arrivalX;
    const y = direction.y - toSource.y - this.arrivalY;
    const z = direction.z - toSource.z - this.arrivalZ;
    const swing = Math.min(share, (MAX_SWING * dt) / (Math.sqrt(x * x + y * y + z * z) + 1e-9));
    this.arrivalX += x * swing;
    this.arrivalY += y * swing;
    this.arrivalZ += z * swing;
    this.departureX += (-departure.x - toSource.x - this.departureX) * share;
    this.departureY += (-departure.y - toSource.y - this.departureY) * share;
    this.departureZ += (-departure.z - toSource.z - this.departureZ) * share;
    this.dullness += (blend.dullness - this.dullness) * share;

    // Length and gain often change in opposite senses, as when a far door shuts. Their product must not swell on the way.
    const before = Math.max(1, blend.straight + this.extraLength);
    const straight = Math.max(1, blend.straight);
    const from = (this.gain * straight) / before + GAIN_FLOOR;
    const to = (blend.gain * straight) / Math.max(1, blend.length) + GAIN_FLOOR;
    this.extraLength += (blend.length - blend.straight - this.extraLength) * share;
    const after = Math.max(1, blend.straight + this.extraLength);
    this.gain = (Math.max(0, from * (to / from) ** share - GAIN_FLOOR) * after) / straight;
  }
}
