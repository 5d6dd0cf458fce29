import { createVec3, type Vec3Like } from '@engine/math';
import { EVENT_TYPES, type GameEvent } from '../../sim/match/events';
import type { Team } from '../../sim/match/rules';
import type { Splat, Stain } from '../../sim/match/state';
import type { Reader, Writer } from './bytes';
import { FIELD_COUNT, MILLIMETRES } from './fields';
import { DOWN } from './messages';

/** The match as one client may know it. */
export interface Frame {
  tick: number;
  /** A whole frame stands alone and has all the round's paint. Any other follows on from the one before. */
  whole: boolean;
  fields: Int32Array;
  /** By slot; empty where none has changed. */
  names: string[];
  events: GameEvent[];
  splats: Splat[];
  stains: Stain[];
}

/** The part of a snapshot that is for one client, to reconcile its prediction with. */
export interface Receipt {
  slot: number;
  /** How many of its inputs the server is done with. */
  done: number;
  /** How many more the server has in its queue. */
  waiting: number;
  /** Until the next round starts, or -1 where none is due. */
  rematchTicks: number;
  /** To the last bit, so that a right prediction needs no correction. */
  position: Vec3Like;
  velocity: Vec3Like;
}

const DIRECTION_STEPS = 8000;
const NORMAL_STEPS = 63;
const CENTIMETRES = 100;
const NO_FIELDS = new Int32Array(FIELD_COUNT);

/** Starts a snapshot. The frame's bytes follow. */
export function writeReceipt(
  writer: Writer,
  { slot, done, waiting, rematchTicks, position, velocity }: Receipt,
): Writer {
  writer.int(DOWN.snapshot).int(slot).int(done).int(waiting).int(rematchTicks);
  for (const { x, y, z } of [position, velocity]) writer.float64(x).float64(y).float64(z);
  return writer;
}

/** Reads the start of a snapshot, after its kind. */
export function readReceipt(reader: Reader): Receipt {
  const exact = (): Vec3Like => ({ x: reader.float64(), y: reader.float64(), z: reader.float64() });
  return {
    slot: reader.int(),
    done: reader.int(),
    waiting: reader.int(),
    rematchTicks: reader.int(),
    position: exact(),
    velocity: exact(),
  };
}

/** Writes a frame. Of its fields, only the changes since `previous` are sent, each after the count of fields skipped. */
export function writeFrame(
  writer: Writer,
  { tick, whole, fields, names, events, splats, stains }: Frame,
  previous: Int32Array,
): Writer {
  writer.int(tick).int(Number(whole));
  const base = whole ? NO_FIELDS : previous;
  let last = -1;
  for (let i = 0; i < FIELD_COUNT; i++) {
    if (fields[i] === base[i]) continue;
    writer.int(i - last).int(fields[i] - base[i]);
    last = i;
  }
  writer.int(0).int(names.length);
  for (const name of names) writer.text(name);

  writer.int(events.length);
  for (const { type, player, other, weapon, unseen, position, direction } of events) {
    writer.int(EVENT_TYPES.indexOf(type)).int(player).int(other).int(weapon).int(Number(unseen));
    writeVector(writeVector(writer, position, MILLIMETRES), direction, DIRECTION_STEPS);
  }
  writer.int(splats.length);
  for (const { position, normal, radius, team } of splats) {
    writeVector(writeVector(writer, position, MILLIMETRES), normal, NORMAL_STEPS)
      .int(Math.round(radius * CENTIMETRES))
      .int(team);
  }
  writer.int(stains.length);
  for (const { player, position, radius, team } of stains) {
    writeVector(writer.int(player), position, MILLIMETRES)
      .int(Math.round(radius * CENTIMETRES))
      .int(team);
  }
  return writer;
}

/** Reads a frame, given the fields of the one before. */
export function readFrame(reader: Reader, previous: Int32Array = NO_FIELDS): Frame {
  const tick = reader.int();
  const whole = reader.int() === 1;
  const fields = (whole ? NO_FIELDS : previous).slice();
  for (let i = -1, skip = reader.int(); skip !== 0; skip = reader.int()) fields[(i += skip)] += reader.int();

  const list = <T>(read: () => T): T[] => Array.from({ length: reader.count() }, read);
  const point = (): Vec3Like => readVector(reader, MILLIMETRES);
  return {
    tick,
    whole,
    fields,
    names: list(() => reader.text()),
    events: list(() => ({
      type: EVENT_TYPES[reader.int()],
      player: reader.int(),
      other: reader.int(),
      weapon: reader.int(),
      unseen: reader.int() === 1,
      position: point(),
      direction: readVector(reader, DIRECTION_STEPS),
    })),
    splats: list(() => ({
      position: point(),
      normal: readVector(reader, NORMAL_STEPS),
      radius: reader.int() / CENTIMETRES,
      team: reader.int() as Team,
    })),
    stains: list(() => ({
      player: reader.int(),
      position: point(),
      radius: reader.int() / CENTIMETRES,
      team: reader.int() as Team,
    })),
  };
}

function writeVector(writer: Writer, { x, y, z }: Vec3Like, steps: number): Writer {
  return writer
    .int(Math.round(x * steps))
    .int(Math.round(y * steps))
    .int(Math.round(z * steps));
}

function readVector(reader: Reader, steps: number): Vec3Like {
  return createVec3(reader.int() / steps, reader.int() / steps, reader.int() / steps);
}
