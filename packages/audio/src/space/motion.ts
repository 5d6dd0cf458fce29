import type { Vec3Like } from '@engine/math';

/** What working out a velocity needs to know of the frame. */
export interface MotionStep {
  /** Seconds since the last frame, or 0 between frames; and the sum of those so far. */
  readonly dt: number;
  readonly time: number;
  /** Metres in one unit of the world. */
  readonly metres: number;
  /** In the world's units a second. A faster move is a teleport. */
  readonly speedOfSound: number;
}

/** Movements further apart in time than this are separate jumps, not one motion. */
const LONGEST_STEP = 0.25;
/** The most seconds over which an uneven motion is averaged. */
const LONGEST_AVERAGE = 0.5;

/**
 * Follows a point and works out its velocity. A sudden change counts only once the next step agrees with it, so a
 * teleport of any length is ignored. Smooth motion is followed with no lag, and the more uneven the steps are, as when
 * a 60 Hz simulation is drawn at 144 Hz, the longer they are averaged.
 */
export class Motion {
  x = NaN;
  y = NaN;
  z = NaN;
  vx = 0;
  vy = 0;
  vz = 0;
  /** Where the latest step ended. */
  #fromX = NaN;
  #fromY = NaN;
  #fromZ = NaN;
  /** The velocity of the latest step. */
  #stepX = 0;
  #stepY = 0;
  #stepZ = 0;
  #stepSeconds = 0;
  #movedAt = 0;
  #age = 0;
  #unevenness = 0;
  #isUnconfirmed = false;

  /** Whether it has ever had a finite position. */
  get isPlaced(): boolean {
    return !Number.isNaN(this.x);
  }

  track(at: Vec3Like, velocity: Vec3Like | undefined, step: MotionStep): void {
    const { x, y, z } = at;
    const isFinite = Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e30;
    if (isFinite && (x !== this.#fromX || y !== this.#fromY || z !== this.#fromZ)) {
      // Between frames, as when a sound starts, the move is left for the next frame to measure.
      if (step.dt > 0 || !this.isPlaced) {
        if (this.isPlaced && !velocity) this.#measure(at, step);
        this.#movedAt = step.time;
        this.#fromX = x;
        this.#fromY = y;
        this.#fromZ = z;
      }
    } else if (step.time - this.#movedAt > 0.05 + 2 * this.#stepSeconds) {
      this.vx = this.vy = this.vz = this.#age = 0;
    }
    if (isFinite) {
      this.x = x;
      this.y = y;
      this.z = z;
    }
    if (velocity && Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z) < 1e30) {
      this.vx = velocity.x;
      this.vy = velocity.y;
      this.vz = velocity.z;
    }
  }

  #measure(at: Vec3Like, step: MotionStep): void {
    const seconds = step.time - this.#movedAt;
    const x = (at.x - this.#fromX) / seconds;
    const y = (at.y - this.#fromY) / seconds;
    const z = (at.z - this.#fromZ) / seconds;
    const { vx, vy, vz } = this;
    const stepSpeed = Math.sqrt(x * x + y * y + z * z);
    // Differences under a walking pace are not heard.
    const scale = Math.sqrt(vx * vx + vy * vy + vz * vz) + 0.5 / step.metres;
    const fromLastStep = Math.sqrt((x - this.#stepX) ** 2 + (y - this.#stepY) ** 2 + (z - this.#stepZ) ** 2);
    const isPossible = seconds <= LONGEST_STEP && stepSpeed < step.speedOfSound;

    if (isPossible && (x - vx) ** 2 + (y - vy) ** 2 + (z - vz) ** 2 < 2 * scale * scale) {
      // An unconfirmed step that was not borne out says nothing about how even the motion is.
      const jolt = this.#isUnconfirmed ? 0 : fromLastStep / scale;
      this.#unevenness = Math.max(jolt, this.#unevenness * (1 - seconds));
      const memory = Math.min(this.#age, LONGEST_AVERAGE, 8 * this.#unevenness ** 2);
      const share = seconds / (memory + seconds);
      this.vx += (x - vx) * share;
      this.vy += (y - vy) * share;
      this.vz += (z - vz) * share;
      this.#age += seconds;
      this.#isUnconfirmed = false;
    } else if (isPossible && this.#isUnconfirmed && fromLastStep < 0.6 * stepSpeed) {
      this.vx = x;
      this.vy = y;
      this.vz = z;
      this.#age = seconds;
      this.#isUnconfirmed = false;
    } else {
      this.#isUnconfirmed = isPossible;
      if (!isPossible) return;
    }
    this.#stepX = x;
    this.#stepY = y;
    this.#stepZ = z;
    this.#stepSeconds = seconds;
  }
}
