import { checkVector, checkRange } from '@engine/math/check';
import { MAX_GAIN } from '../graph/fader';
import type { SoundOptions } from '../voices/voice';
import type { Cone } from './cone';
import type { ListenerState } from './listener';
import type { Motion } from './motion';

/** The share of its highs that a sound loses from straight behind, and behind a full wall; and what a wall lets through. */
const BEHIND_DULLNESS = 0.45;
const WALL_DULLNESS = 0.97;
const WALL_GAIN = 0.4;
/** Doppler stops at two octaves either way, since the formula has a pole at the speed of sound. */
const MAX_DOPPLER = 4;

/** How one sound reaches the listener. */
export class Arrival {
  /** From distance and cone alone. */
  openGain = 1;
  /** With walls too. */
  gain = 1;
  /** With the voice's and the bus's volume too. */
  loudness = 1;
  /** From 0 in the open to 1 behind a wall. */
  occlusion = 0;
  doppler = 1;
  /** Pitch times Doppler. */
  rate = 1;
  /** The direction that it comes from, and how much of its highs it loses. Only `aim` sets these. */
  right = 0;
  up = 0;
  back = 0;
  dullness = 0;
  #distance: number;
  #maxDistance: number;
  #cone: Required<Cone> | undefined;

  constructor({ distance = 1, maxDistance = Infinity, cone }: SoundOptions) {
    this.#distance = checkRange('distance', distance, 1e-6);
    this.#maxDistance = checkRange('maxDistance', maxDistance, 1e-6, Infinity);
    if (!cone) return;
    const { direction, innerAngle = Math.PI / 2, outerAngle = 2 * innerAngle, outerVolume = 0.25 } = cone;
    checkVector('cone.direction', direction);
    checkRange('innerAngle', innerAngle, 0, 2 * Math.PI);
    checkRange('outerAngle', outerAngle, innerAngle, 4 * Math.PI);
    this.#cone = {
      direction,
      innerAngle,
      outerAngle,
      outerVolume: checkRange('outerVolume', outerVolume, 0, MAX_GAIN),
    };
  }

  /** Works out gain and Doppler, which every voice needs in order to be ranked and to keep time. */
  measure(source: Motion, listenerState: ListenerState): void {
    const listener = listenerState.motion;
    let x = source.x - listener.x;
    let y = source.y - listener.y;
    let z = source.z - listener.z;
    const length = Math.sqrt(x * x + y * y + z * z);
    const metres = length * listenerState.metres;
    const near = this.#distance;
    let gain = near / (near + listenerState.rolloff * Math.max(0, metres - near));
    if (metres > 0.8 * this.#maxDistance) gain *= Math.max(0, 5 - (5 * metres) / this.#maxDistance);
    if (this.#cone) {
      const { direction: to, innerAngle, outerAngle, outerVolume } = this.#cone;
      const cosine = -(x * to.x + y * to.y + z * to.z) / (length * Math.sqrt(to.x * to.x + to.y * to.y + to.z * to.z));
      const angle = 2 * Math.acos(Math.max(-1, Math.min(1, cosine)));
      if (angle > innerAngle)
        gain *= 1 + (outerVolume - 1) * Math.min(1, (angle - innerAngle) / (outerAngle - innerAngle));
    }
    this.openGain = gain || 0; // A sound that has never had a finite position is silent.
    this.gain = this.openGain * (1 - (1 - WALL_GAIN) * this.occlusion);

    // The pitch is wanted for the moment when its ramp will end.
    x += (source.vx - listener.vx) * listenerState.lookAhead;
    y += (source.vy - listener.vy) * listenerState.lookAhead;
    z += (source.vz - listener.vz) * listenerState.lookAhead;
    const sound = listenerState.speedOfSound * Math.sqrt(x * x + y * y + z * z);
    const heard = sound + listenerState.doppler * (listener.vx * x + listener.vy * y + listener.vz * z);
    const sent = Math.max(0, sound + listenerState.doppler * (source.vx * x + source.vy * y + source.vz * z));
    this.doppler = Math.max(1 / MAX_DOPPLER, Math.min(MAX_DOPPLER, heard / sent)) || 1;
  }

  /** Works out direction and dullness, which only an audible voice needs. */
  aim(source: Motion, { motion: listener, right, up, forward, metres }: ListenerState): void {
    const x = source.x - listener.x;
    const y = source.y - listener.y;
    const z = source.z - listener.z;
    // Within a head's width a sound drifts to the centre, so that passing through the listener does not flip it.
    const scale = 1 / Math.max(Math.sqrt(x * x + y * y + z * z), 0.2 / metres);
    this.right = (x * right.x + y * right.y + z * right.z) * scale || 0;
    this.up = (x * up.x + y * up.y + z * up.z) * scale || 0;
    this.back = -(x * forward.x + y * forward.y + z * forward.z) * scale || 0;
    this.dullness = 1 - (1 - BEHIND_DULLNESS * Math.max(0, this.back)) * (1 - WALL_DULLNESS * this.occlusion);
  }

  flatten(): void {
    this.openGain = this.gain = this.doppler = 1;
  }
}
