// A replay file is math's envelope of kind `replay`. Its JSON is the `Replay` without the inputs. The inputs are stored
// one channel after another, and within a channel one slot after another, as the difference from a guess. The guess is
// the last value, plus its last change in the channels that a hand sweeps smoothly. A difference is folded so that small
// ones of either sign are small numbers, and is one byte in `small`, or a byte of 255 there and two in `large`.
// Like numbers then lie together, which is what lets deflate shrink them.
import { EngineError, type Vec3Like } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { COUNTDOWN_TICKS, SLOTS, TICK_RATE } from '../match/rules';
import { CHANNEL, CHANNELS, ROW, type Change, type Replay } from './recording';

const FORMAT = { kind: 'replay', version: 1 };
const ESCAPE = 255;
const SMOOTH: number[] = [CHANNEL.moveX, CHANNEL.moveZ, CHANNEL.yaw];
/** An arena wider than this is none that the game makes. */
const FARTHEST = 1e6;

type Meta = Omit<Replay, 'inputs'>;
type Arrays = { small: Uint8Array; large: Uint16Array };

/** Writes a round that has ended. */
export function saveReplay(replay: Replay): Uint8Array<ArrayBuffer> {
  const { inputs, ...meta } = replay;
  if (!meta.result) throw new EngineError('BAD_OPTION', 'This match has not ended. Save its replay after the whistle.');
  const small = new Uint8Array(meta.ticks * ROW);
  const large: number[] = [];
  let next = 0;
  forEachColumn((column, trend) => {
    for (let tick = 0, last = 0, guess = 0; tick < meta.ticks; tick++) {
      const value = inputs[tick * ROW + column];
      const folded = ((value - guess) << 1) ^ ((value - guess) >> 31);
      small[next++] = Math.min(folded, ESCAPE);
      if (folded >= ESCAPE) large.push(folded);
      guess = value + trend * (value - last);
      last = value;
    }
  });
  return packFile(FORMAT, { meta, arrays: { small, large: Uint16Array.from(large) } }, { compress: true });
}

/** Reads what `saveReplay` wrote. Throws `FILE_FOREIGN`, `FILE_TRUNCATED`, `FILE_DAMAGED` or `FILE_TOO_NEW`. */
export function loadReplay(bytes: Uint8Array | ArrayBuffer): Replay {
  const { meta, arrays } = unpackFile<Meta, Arrays>(FORMAT, bytes);
  const { small, large } = arrays;
  const hasArrays = small instanceof Uint8Array && large instanceof Uint16Array;
  if (!hasArrays || !isSound(meta) || small.length !== meta.ticks * ROW) {
    throw new EngineError('FILE_DAMAGED', 'The replay is damaged: it does not describe a match. Save it again.');
  }
  const inputs = new Int16Array(small.length);
  let next = 0;
  let nextLarge = 0;
  forEachColumn((column, trend) => {
    for (let tick = 0, last = 0, guess = 0; tick < meta.ticks; tick++, next++) {
      const folded = small[next] === ESCAPE ? large[nextLarge++] : small[next];
      const value = guess + ((folded >> 1) ^ -(folded & 1));
      inputs[tick * ROW + column] = value;
      guess = value + trend * (value - last);
      last = value;
    }
  });
  return { ...meta, inputs };
}

function forEachColumn(visit: (column: number, trend: number) => void): void {
  for (let channel = 0; channel < CHANNELS; channel++) {
    for (let slot = 0; slot < SLOTS; slot++) visit(slot * CHANNELS + channel, Number(SMOOTH.includes(channel)));
  }
}

function isSound(meta: Meta): boolean {
  const { rules, arena, mode, seed, seconds, ticks, changes, result } = meta ?? {};
  const isBase = (base: Replay['arena']['spawns'][0]): boolean => isListOf(base, isPlace) && base.length >= SLOTS / 2;
  return (
    [rules, seed, seconds].every(Number.isFinite) &&
    ['classic', 'turf', 'zone'].includes(mode) &&
    ticks === COUNTDOWN_TICKS + Math.round(seconds * TICK_RATE) &&
    [arena?.name, arena?.meshHash, result?.hash].every((text) => typeof text === 'string') &&
    (arena.seed === null || Number.isInteger(arena.seed)) &&
    isListOf(result?.score, Number.isFinite) &&
    [arena.bounds?.min, arena.bounds?.max].every(isPoint) &&
    isListOf(arena.spawns, isBase) &&
    arena.spawns.length === 2 &&
    isListOf(arena.zones, isPoint) &&
    arena.zones.length > 0 &&
    isListOf(changes, isChange)
  );
}

function isListOf<Item>(list: Item[] | undefined, isItem: (item: Item) => boolean): boolean {
  return Array.isArray(list) && list.every(isItem);
}

function isPoint(point: Vec3Like): boolean {
  return [point?.x, point?.y, point?.z].every((value) => Number.isFinite(value) && Math.abs(value) < FARTHEST);
}

function isPlace(place: { position: Vec3Like; yaw: number }): boolean {
  return isPoint(place?.position) && Number.isFinite(place.yaw);
}

function isChange(change: Change): boolean {
  if (!Number.isInteger(change?.tick) || !Number.isInteger(change.slot)) return false;
  if (change.slot < 0 || change.slot >= SLOTS) return false;
  return change.kind === 'join' ? typeof change.name === 'string' : change.kind === 'leave' || isPlace(change);
}
