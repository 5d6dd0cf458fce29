import { nowOf } from '../../graph/firefox';
import { Fader } from '../../graph/fader';
import type { TracerHost } from '../../voices/path-tracer';
import type { AcousticModel } from '../acoustic-model';
import { Point } from '../rays/point';
import { RoomMeasure } from '../rooms/room-meter';
import { ReverbBank, ReverbSend } from './reverb-bank';
import { WallEcho } from './wall-echo';

/** The reverb of an ordinary closed room, beside a sound at its full-volume distance. */
const REVERB_LEVEL = 0.25;
/** The room is measured again after this many metres, and at most once in this many seconds. */
const ROOM_STEP = 0.6;
const ROOM_INTERVAL = 0.2;
/** A move this long within a frame is a jump, after which the room is measured at once. */
const JUMP = 3;
/** Bodies further off than this do not change a room. */
export const ROOM_REACH = 8;
const ECHO_STEP = 0.05;
const GLIDE_SECONDS = 0.25;
const FADE_OUT_SECONDS = 0.3;

export interface RoomSettings {
  reverb: number;
  reflections: number;
}

/** How loud a room's reverb is. Bare rooms are louder, though by less than in life, where they would drown a game. */
export function reverbLevel({ enclosure, absorption }: RoomMeasure): number {
  return REVERB_LEVEL * Math.sqrt(enclosure) * ((1 - absorption) / (4 * absorption)) ** 0.25;
}

/** The reverb and the first echoes of the space round the listener. Every placed voice feeds `input`. */
export class ListenerRoom {
  readonly input: GainNode;
  readonly bank: ReverbBank;
  /** The room as it is heard now, part way through a change too. */
  seconds = 0.5;
  level = 0.5;
  /** When the first sound was fed in. */
  start = Infinity;
  #model: AcousticModel;
  #host: TracerHost;
  #settings: RoomSettings;
  #output: GainNode;
  #send: ReverbSend | undefined;
  #echoes: WallEcho[];
  #room = new RoomMeasure();
  #roomAt = new Point().set(Infinity, 0, 0);
  #roomTime = 0.5;
  #roomChanges = 0;
  #echoesAt = new Point().set(Infinity, 0, 0);
  #echoChanges = 0;

  constructor(model: AcousticModel, host: TracerHost, output: AudioNode, settings: RoomSettings) {
    this.#model = model;
    this.#host = host;
    this.#settings = settings;
    this.level = 0;
    this.input = new GainNode(output.context, { channelCount: 1, channelCountMode: 'explicit' });
    this.#output = new GainNode(output.context, { channelCountMode: 'explicit' });
    this.#output.connect(output);
    this.bank = new ReverbBank(this.#output);
    if (settings.reverb > 0 && !('startRendering' in output.context)) this.bank.makeCommonSlots();
    const axes = [new Point().set(1, 0, 0), new Point().set(0, 0, 1)];
    axes.push(...axes.map((axis) => new Point().addScaled(axis, -1)), new Point().set(0, 1, 0));
    this.#echoes = settings.reflections > 0 ? axes.map((axis) => new WallEcho(axis, this.input, this.#output)) : [];
  }

  /** Call it when the first voice is fed in, and then in every frame. `dt` is 0 between frames. */
  update(listener: Point, dt: number): void {
    const { frame, listenerState } = this.#host;
    const { changes, obstacles, rooms } = this.#model;
    const start = (this.start = Math.min(this.start, frame.now));
    const { reverb, reflections } = this.#settings;
    if (reverb > 0) {
      const moved = listener.distanceTo(this.#roomAt);
      const isDue = listenerState.time >= this.#roomTime + ROOM_INTERVAL;
      if (
        moved > JUMP ||
        (isDue && (moved > ROOM_STEP || changes.isNear(this.#roomChanges, listener, listener, 2 * ROOM_REACH)))
      ) {
        rooms.measure(this.#roomAt.copy(listener), this.#room);
        this.#roomTime = listenerState.time;
      }
      if (isDue || moved > JUMP) this.#roomChanges = changes.count;
      const step = frame.now > start ? 1 - Math.exp(-dt / GLIDE_SECONDS) : 1;
      const level = reverb * reverbLevel(this.#room);
      // What is not heard need not glide.
      if (level > 0) this.seconds *= (this.#room.seconds / this.seconds) ** (this.level === 0 ? 1 : step);
      this.level += (level - this.level) * step;
      if (level === 0 && this.level < 1e-3) this.level = 0;
      const send = (this.#send ??= new ReverbSend(this.bank, start, this.#connectSlot));
      send.seconds = this.seconds;
      send.level = this.level;
      send.follow(frame);
    }

    const echoes = this.#echoes;
    if (listener.distanceTo(this.#echoesAt) > ECHO_STEP || changes.count !== this.#echoChanges) {
      this.#echoChanges = changes.count;
      obstacles.selectBodies(this.#echoesAt.copy(listener), listener);
      for (let i = 0; i < echoes.length; i++) echoes[i].findWall(obstacles, listener, reflections);
    }
    for (let i = 0; i < echoes.length; i++) echoes[i].follow(frame, listenerState, start);
  }

  dispose(): void {
    const output = this.#output;
    const now = nowOf(output.context);
    const fader = new Fader(1);
    fader.drive(output.gain, now);
    fader.moveTo(0, now, FADE_OUT_SECONDS, true);
    // A silent source is a timer on the context's own clock.
    const timer = new ConstantSourceNode(output.context, { offset: 0 });
    timer.connect(output);
    timer.onended = () => {
      this.input.disconnect();
      output.disconnect();
    };
    timer.start();
    timer.stop(fader.end);
  }

  #connectSlot = (slot: AudioNode): GainNode => {
    const gain = new GainNode(slot.context, { gain: 0 });
    this.input.connect(gain).connect(slot);
    return gain;
  };
}
