// Reads a whole block of evenly spaced samples into a track, as src/ase/build/keys.ts and tracks.ts would make it.
//
// This copy is worth keeping: against rows from the kernel and tracks built in JavaScript, it parses motion capture 1.9
// times as fast.
import {
  ROW_BYTES_A_WINDOW,
  TRACK,
  TRACK_FIRST_TICK,
  TRACK_KEY_COUNT,
  TRACK_STEP,
  TRACK_VALUES,
} from '../src/ase/kernel/layout';
import { doubleAt, floatAt, setDouble, setFloat } from './arrays';
import { at, end, enter, moveTo, takeBrace } from './blocks';
import { allocate, clearHeap, top } from './heap';
import { CONTROL_POS_SAMPLE, CONTROL_ROT_SAMPLE } from './keywords';
import { scanKeys, stop } from './rows';
import { CLOSE } from './words';

/** The last rotation in the file's axes, and the sign with which it was stored. */
const LAST_TURN = memory.data(5 * 8, 16);
/** Nearer to a half turn than this, rounding decides which of a quaternion and its negative is stored. */
const LEAST_COSINE = 1e-6;

let keyCount = 0;
let firstTick: f64 = 0;
let step: f64 = 0;

/** Fills `TRACK` from the block of positions, or of `turns`, after `start`. Gives the place behind it, or 0 if it is not plain. */
export function readSamples(start: usize, textEnd: usize, turns: bool, scale: f64): usize {
  if (!enter(start, textEnd)) return 0;
  clearHeap();
  const width = turns ? 4 : 3;
  const rows = allocate(ROW_BYTES_A_WINDOW);
  const values = top;
  keyCount = 0;
  step = 0;
  while (!takeBrace(CLOSE)) {
    const count = scanKeys(at, end, rows, turns ? CONTROL_ROT_SAMPLE : CONTROL_POS_SAMPLE, 1 + width);
    if (count === 0 || !areEven(rows, count, 1 + width)) return 0;
    const out = allocate(count * width * 4);
    if (!turns) convertPositions(rows, count, out, scale);
    else if (!convertRotations(rows, count, out)) return 0;
    keyCount += count;
    moveTo(stop);
  }
  setDouble(TRACK, TRACK_KEY_COUNT, keyCount);
  setDouble(TRACK, TRACK_FIRST_TICK, firstTick);
  setDouble(TRACK, TRACK_STEP, step);
  setDouble(TRACK, TRACK_VALUES, <f64>values);
  return keyCount > 0 ? at : 0;
}

/** Gives the place of the last track's times in seconds, or 0 if they start late or do not rise. */
export function writeTimes(firstFrame: f64, frameRate: f64, ticksPerFrame: f64): usize {
  if (firstTick > firstFrame * ticksPerFrame) return 0;
  const times = allocate(keyCount * 4);
  for (let key = 0; key < keyCount; key++) {
    setFloat(times, key, ((key > 0 ? firstTick + key * step : firstTick) / ticksPerFrame - firstFrame) / frameRate);
    if (key > 0 && !(floatAt(times, key) > floatAt(times, key - 1))) return 0;
  }
  return times;
}

/** Whether these keys carry on the whole ticks and the spacing of the first two. */
function areEven(rows: usize, count: i32, columns: i32): bool {
  if (keyCount === 0) firstTick = doubleAt(rows, 0);
  if (keyCount < 2 && keyCount + count > 1) step = doubleAt(rows, (1 - keyCount) * columns) - firstTick;
  if (firstTick !== floor(firstTick) || step !== floor(step)) return false;
  for (let tick = firstTick + keyCount * step; count > 0; count--, rows += columns << 3, tick += step) {
    if (doubleAt(rows, 0) !== tick) return false;
  }
  return true;
}

function convertPositions(rows: usize, count: i32, out: usize, scale: f64): void {
  for (const last = rows + count * 32; rows < last; rows += 32, out += 12) {
    setFloat(out, 0, doubleAt(rows, 1) * scale);
    setFloat(out, 1, doubleAt(rows, 3) * scale);
    setFloat(out, 2, doubleAt(rows, 2) * -scale);
  }
}

/** Each sample is an axis and the negated angle of the turn since the one before. False if one is a half turn. */
function convertRotations(rows: usize, count: i32, out: usize): bool {
  let lastX = keyCount > 0 ? doubleAt(LAST_TURN, 0) : 0;
  let lastY = keyCount > 0 ? doubleAt(LAST_TURN, 1) : 0;
  let lastZ = keyCount > 0 ? doubleAt(LAST_TURN, 2) : 0;
  let lastW = keyCount > 0 ? doubleAt(LAST_TURN, 3) : 1;
  let sign = keyCount > 0 ? doubleAt(LAST_TURN, 4) : 1;
  for (let key = keyCount; key < keyCount + count; key++, rows += 40, out += 16) {
    Math.sincos(doubleAt(rows, 4) / 2);
    let x = doubleAt(rows, 1);
    let y = doubleAt(rows, 2);
    let z = doubleAt(rows, 3);
    const length = sqrt(x * x + y * y + z * z);
    const sine = length > 0 ? -Math.sincos_sin / length : 0;
    const w = length > 0 ? Math.sincos_cos : 1;
    x *= sine;
    y *= sine;
    z *= sine;
    const nextX = w * lastX + x * lastW + y * lastZ - z * lastY;
    const nextY = w * lastY + y * lastW + z * lastX - x * lastZ;
    const nextZ = w * lastZ + z * lastW + x * lastY - y * lastX;
    lastW = w * lastW - x * lastX - y * lastY - z * lastZ;
    lastX = nextX;
    lastY = nextY;
    lastZ = nextZ;

    // A quaternion and its negative are one rotation. The one nearer to the key before is stored.
    if (w < LEAST_COSINE && key > 0) {
      if (w > -LEAST_COSINE) return false;
      sign = -sign;
    }
    // Y up. Sums with 0 turn -0 into 0.
    setFloat(out, 0, (0 + lastX) * sign);
    setFloat(out, 1, (0 + lastZ) * sign);
    setFloat(out, 2, (0 - lastY) * sign);
    setFloat(out, 3, (0 + lastW) * sign);
  }
  setDouble(LAST_TURN, 0, lastX);
  setDouble(LAST_TURN, 1, lastY);
  setDouble(LAST_TURN, 2, lastZ);
  setDouble(LAST_TURN, 3, lastW);
  setDouble(LAST_TURN, 4, sign);
  return true;
}
