import { ParamFollower, type Frame } from '../../graph/param-follower';
import type { ListenerState } from '../../space/listener';
import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';

/** Walls further off than this many metres give no echo of their own. */
const REACH = 12;
const LEVEL = 0.5;
/** The ears are never nearer a wall than this. */
const NEAREST = 0.3;
/** A delay that glides bends the pitch by its slope. One that is further out than `JUMP` seconds fades, and is set afresh. */
const DELAY_SLOPE = 0.04;
const JUMP = 0.006;
const FADE_SLOPE = 2;
const PAN_SLOPE = 8;

type EchoParams = Record<'gain' | 'delay' | 'pan', ParamFollower>;

/**
 * The first echo from the nearest wall along one axis of the world. All sounds share it, with the delay of a sound that is
 * made at the listener. A wall at a slant is found along two axes, which share its echo.
 */
export class WallEcho {
  #axis: Point;
  #input: AudioNode;
  #output: AudioNode;
  #nodes: EchoParams | undefined;
  /** The wall: the way to it, how many seconds its echo takes, and how loud that is. */
  #direction = new Point();
  #seconds = 0.5;
  #level = 0.5;
  #readyAt = 0.5;
  #end = new Point();

  constructor(axis: Point, input: AudioNode, output: AudioNode) {
    this.#axis = axis;
    this.#input = input;
    this.#output = output;
    this.#level = this.#readyAt = 0;
  }

  /** `strength` scales the echo. */
  findWall(obstacles: Obstacles, listener: Point, strength: number): void {
    this.#level = 0;
    if (!obstacles.castNearest(listener, this.#end.copy(listener).addScaled(this.#axis, 1.5 * REACH))) return;
    const direction = obstacles.hit.readNormal(this.#direction);
    if (direction.dot(this.#axis) < 0) direction.scale(-1);
    const cosine = direction.dot(this.#axis);
    const distance = Math.max(NEAREST, 1.5 * REACH * obstacles.ray.fraction * cosine);
    const fade = Math.max(0, Math.min(1, 3 - (3 * distance) / REACH));
    this.#seconds = (2 * distance) / 343;
    this.#level =
      (strength * LEVEL * fade * cosine * cosine * Math.sqrt(1 - obstacles.hitMaterial.absorption)) /
      (1 + 2 * distance);
  }

  /** Nothing is heard of the input before `start`. */
  follow(frame: Frame, { right }: ListenerState, start: number): void {
    const nodes = this.#nodes ?? (this.#level > 0 ? this.#connect(start) : undefined);
    if (!nodes) return;
    const { gain, delay, pan } = nodes;
    const isSilent = frame.now <= start || gain.hasSettledAt(0, frame);
    const isNear = Math.abs(this.#seconds - delay.written) < JUMP;
    const direction = this.#direction;
    if (isSilent || isNear) {
      delay.wanted = this.#seconds;
      delay.maxSlope = isSilent ? Infinity : DELAY_SLOPE;
      delay.follow(frame);
      pan.wanted = direction.x * right.x + direction.y * right.y + direction.z * right.z;
      pan.follow(frame);
    }
    // After a jump the gain waits until the delay has arrived.
    const isReady = frame.now <= start || (isNear && frame.now >= this.#readyAt);
    if (!isNear) this.#readyAt = frame.now + 2 * frame.horizon;
    gain.wanted = isReady ? this.#level : 0;
    gain.follow(frame);
  }

  #connect(start: number): EchoParams {
    const { context } = this.#input;
    const line = new DelayNode(context, { maxDelayTime: 0.125 });
    const level = new GainNode(context);
    const panner = new StereoPannerNode(context);
    this.#input.connect(line).connect(level).connect(panner).connect(this.#output);
    const nodes = {
      gain: new ParamFollower(level.gain, 0.04, start, 0),
      delay: new ParamFollower(line.delayTime, 0.002, start, 0),
      pan: new ParamFollower(panner.pan, 0.03, start, 0),
    };
    nodes.pan.maxSlope = PAN_SLOPE;
    nodes.gain.maxSlope = FADE_SLOPE;
    return (this.#nodes = nodes);
  }
}
