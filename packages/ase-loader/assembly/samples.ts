// Reads a whole block of evenly spaced samples into a track, as src/ase/build/keys.ts and tracks.ts would make it.
import { doubleAt, floatAt, setDouble, setFloat } from './arrays';
import { CLOSE, end, enter, takeBrace, WINDOW_BYTES } from './blocks';
import { allocate, clearHeap, top } from './heap';
import { CONTROL_POS_SAMPLE, CONTROL_ROT_SAMPLE } from './keywords';
import { scanDoubles, stop } from './rows';
import { at, begin } from './words';

/** Key count, first tick, ticks between keys, and the places of values and times. */
export const TRACK = memory.data(5 * 8, 8);
/** The last rotation, in the file's axes. */
const LAST_TURN = memory.data(32, 16);

let keyCount = 0;
let firstTick: f64 = 0;
let step: f64 = 0;

/** Reads the block of positions, or of `turns`, that opens after `start`. Gives the place behind it, or 0 if it is not plain. */
export function readSamples(start: usize, turns: bool, scale: f64, firstFrame: f64, rate: f64, ticks: f64): usize {
  if (!enter(start)) return 0;
  clearHeap();
  const width = turns ? 4 : 3;
  const rows = allocate(4 * WINDOW_BYTES);
  const values = top;
  keyCount = 0;
  step = 0;
  while (!takeBrace(CLOSE)) {
    const count = scanDoubles(at, end, rows, -1, turns ? CONTROL_ROT_SAMPLE : CONTROL_POS_SAMPLE, 1 + width);
    if (count === 0 || !areEven(rows, count, 1 + width) || firstTick > firstFrame * ticks) return 0;
    const out = allocate(count * width * 4);
    if (turns) convertRotations(rows, count, out);
    else convertPositions(rows, count, out, scale);
    keyCount += count;
    begin(stop);
  }
  const times = allocate(keyCount * 4);
  for (let key = 0; key < keyCount; key++) {
    setFloat(times, key, ((key > 0 ? firstTick + key * step : firstTick) / ticks - firstFrame) / rate);
    if (key > 0 && !(floatAt(times, key) > floatAt(times, key - 1))) return 0;
  }
  setDouble(TRACK, 0, keyCount);
  setDouble(TRACK, 1, firstTick);
  setDouble(TRACK, 2, step);
  setDouble(TRACK, 3, <f64>values);
  setDouble(TRACK, 4, <f64>times);
  return keyCount > 0 ? at : 0;
}

/** Whether these keys carry on the whole ticks and the spacing of the first two. */
function areEven(rows: usize, count: i32, columns: i32): bool {
  for (let row = 0, key = keyCount; row < count; row++, key++) {
    const tick = doubleAt(rows, row * columns);
    if (key === 0) firstTick = tick;
    if (key === 1) step = tick - firstTick;
    if (tick !== firstTick + key * step || tick !== floor(tick)) return false;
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

/** Each sample is an axis and the negated angle of the turn since the one before. */
function convertRotations(rows: usize, count: i32, out: usize): void {
  let lastX = keyCount > 0 ? doubleAt(LAST_TURN, 0) : 0;
  let lastY = keyCount > 0 ? doubleAt(LAST_TURN, 1) : 0;
  let lastZ = keyCount > 0 ? doubleAt(LAST_TURN, 2) : 0;
  let lastW = keyCount > 0 ? doubleAt(LAST_TURN, 3) : 1;
  for (let key = keyCount; key < keyCount + count; key++, rows += 40, out += 16) {
    let x = doubleAt(rows, 1);
    let y = doubleAt(rows, 2);
    let z = doubleAt(rows, 3);
    const length = sqrt(x * x + y * y + z * z);
    const sine = length > 0 ? -Math.sin(doubleAt(rows, 4) / 2) / length : 0;
    const w = length > 0 ? Math.cos(doubleAt(rows, 4) / 2) : 1;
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

    // Y up. Sums with 0 turn -0 into 0.
    setFloat(out, 0, 0 + lastX);
    setFloat(out, 1, 0 + lastZ);
    setFloat(out, 2, 0 - lastY);
    setFloat(out, 3, 0 + lastW);
    // A quaternion and its negative are one rotation. The one nearer to the key before is stored.
    const agreement =
      floatAt(out, 0) * floatAt(out, -4) +
      floatAt(out, 1) * floatAt(out, -3) +
      floatAt(out, 2) * floatAt(out, -2) +
      floatAt(out, 3) * floatAt(out, -1);
    if (key === 0 || agreement >= 0) continue;
    for (let k = 0; k < 4; k++) setFloat(out, k, -floatAt(out, k));
  }
  setDouble(LAST_TURN, 0, lastX);
  setDouble(LAST_TURN, 1, lastY);
  setDouble(LAST_TURN, 2, lastZ);
  setDouble(LAST_TURN, 3, lastW);
}
