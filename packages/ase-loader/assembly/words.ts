// The tokens and numbers of a window of text. Behind the window lie closing braces, which stop every loop here.
/* eslint-disable no-loss-of-precision -- AssemblyScript reads these literals as 64-bit integers. */

import { shapeOf } from './shapes';

/** The next byte to read. */
export let at: usize = 0;
/** Set when a word is not in its plainest form. The row is then left to the JavaScript reader, which knows them all. */
export let failed = false;

/** Each token's byte, at its low four bits. The other entries can equal no byte that looks them up. */
const TOKENS = memory.data<u8>([1, 0, 0x22, 0, 0, 0, 0, 0, 0, 0, 0x2a, 0x7b, 0, 0x7d, 0, 0], 16);

// V8 builds a constant vector with several instructions at each use, and loads one of these with one.
const LOW_BITS = memory.data<u64>([0x0f0f0f0f0f0f0f0f, 0x0f0f0f0f0f0f0f0f], 16);
const SPACES = memory.data<u64>([0x2020202020202020, 0x2020202020202020], 16);
const POINTS = memory.data<u64>([0x2e2e2e2e2e2e2e2e, 0x2e2e2e2e2e2e2e2e], 16);
const ZEROS = memory.data<u64>([0x3030303030303030, 0x3030303030303030], 16);
const NINES = memory.data<u64>([0x0909090909090909, 0x0909090909090909], 16);
const TO_PAIRS = memory.data<u16>([2561, 2561, 2561, 2561, 2561, 2561, 2561, 2561], 16);
const TO_FOURS = memory.data<u16>([100, 1, 100, 1, 100, 1, 100, 1], 16);
const TO_EIGHTS = memory.data<u16>([10000, 1, 10000, 1, 10000, 1, 10000, 1], 16);
const TO_WHOLE = memory.data<f64>([1e8, 1], 16);

export function begin(start: usize): void {
  at = start;
  failed = false;
}

/** Moves to the next star, brace or quote. */
export function findToken(): void {
  let p = at;
  while (true) {
    const bytes = v128.load(p);
    const tokens = i8x16.swizzle(v128.load(TOKENS), v128.and(bytes, v128.load(LOW_BITS)));
    const found = i8x16.bitmask(i8x16.eq(bytes, tokens));
    if (found !== 0) {
      at = p + ctz(found);
      return;
    }
    p += 16;
  }
}

/** Passes a keyword, where it is next. `keyword` holds its length and then its bytes, star included. */
export function takeKeyword(keyword: usize): bool {
  const length = <u32>load<u8>(keyword);
  const low = i8x16.bitmask(i8x16.eq(v128.load(at), v128.load(keyword, 1)));
  const high = i8x16.bitmask(i8x16.eq(v128.load(at, 16), v128.load(keyword, 17)));
  if (<u32>ctz(~(low | (high << 16))) < length || load<u8>(at + length) > 32) return false;
  at += length + 1;
  return true;
}

function skipSpace(): usize {
  let p = at;
  while (load<u8>(p) <= 32) p++;
  return p;
}

/** How many of these eight bytes are digits, from the first. `digits` has had '0' taken from each. */
function countDigits(digits: u64): u32 {
  return (<u32>ctz((((digits & 0x7f7f7f7f7f7f7f7f) + 0x7676767676767676) | digits) & 0x8080808080808080)) >> 3;
}

/** The value of the first `count` digits, from 1 to 8: pairs, then fours, then all, in three multiplications. */
function joinDigits(digits: u64, count: u32): u32 {
  const aligned = digits << (64 - 8 * count);
  const pairs = ((aligned * 2561) >> 8) & 0x00ff00ff00ff00ff;
  const fours = ((pairs * 6553601) >> 16) & 0x0000ffff0000ffff;
  return <u32>((fours * 42949672960001) >> 32);
}

/** Up to eight digits, and the space or colon after them. */
export function readIndex(): i32 {
  const p = skipSpace();
  const digits = load<u64>(p) ^ 0x3030303030303030;
  const count = countDigits(digits);
  const next = load<u8>(p + count);
  if (count === 0 || (next > 32 && next !== 0x3a)) failed = true;
  at = p + count + 1;
  return joinDigits(digits, count);
}

/** An index after a label such as `A:`. */
export function readCorner(letter: u32): i32 {
  const p = skipSpace();
  if (load<u16>(p) === (letter | 0x3a00)) at = p + 2;
  return readIndex();
}

/** Up to 15 characters, with eight digits at most on either side of the point. Sum and divisor are exact, so the value is JavaScript's. */
export function readDecimal(): f64 {
  const p = skipSpace();
  const bytes = v128.load(p);
  const spaces = i8x16.bitmask(i8x16.le_u(bytes, v128.load(SPACES)));
  const length = ctz(spaces | 0x10000);
  at = p + length + 1;
  const point = ctz(i8x16.bitmask(i8x16.eq(bytes, v128.load(POINTS))) | spaces | 0x8000);
  const shape = shapeOf(length, point, <i32>(load<u8>(p) === 0x2d));
  const digits = i8x16.swizzle(i8x16.sub(bytes, v128.load(ZEROS)), v128.load(shape));
  if (v128.any_true(i8x16.sub_sat_u(digits, v128.load(NINES))) || load<i32>(shape, 24) === 0) failed = true;
  const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(TO_PAIRS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(TO_FOURS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(TO_EIGHTS));
  const halves = f64x2.mul(f64x2.convert_low_i32x4_s(eights), v128.load(TO_WHOLE));
  return (f64x2.extract_lane(halves, 0) + f64x2.extract_lane(halves, 1)) / load<f64>(shape, 16);
}

/** A list of smoothing groups, as one bit each. */
export function readGroups(): i32 {
  let groups = 0;
  let group = 0;
  for (let p = at; ; p++) {
    const byte = <i32>load<u8>(p);
    if (<u32>(byte - 48) < 10) {
      group = group * 10 + byte - 48;
      continue;
    }
    if (group !== 0) groups |= 1 << (group - 1);
    group = 0;
    if (byte > 32 && byte !== 0x2c) {
      at = p;
      break;
    }
  }
  return groups;
}
