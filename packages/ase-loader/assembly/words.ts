// The tokens and numbers of a window of text. Behind the window lie closing braces, which stop every loop here.
//
// A row's words are found all at once, as bit masks of where they start and end in the next 64 bytes, so that the
// processor can convert several numbers at the same time. Reading word after word lost: each number had to wait for
// the length of the one before. A function gives 0 where a word is not in its plainest form, and the row is then left
// to the JavaScript reader, which knows every form.
/* eslint-disable no-loss-of-precision -- AssemblyScript reads these literals as 64-bit integers. */

import { LONGEST_SHAPE, SHAPE_DIVISOR, SHAPE_IS_VALID, shapeOf } from './shapes';

export const STAR = 0x2a;
export const QUOTE = 0x22;
export const OPEN = 0x7b;
export const CLOSE = 0x7d;
const SPACE = 0x20;
const COMMA = 0x2c;
export const MINUS = 0x2d;
const COLON = 0x3a;
/** The two bytes of `A:`. */
const FIRST_LABEL = 0x3a41;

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

/** The next star, brace or quote from `place` on. */
export function findToken(place: usize): usize {
  while (true) {
    const bytes = v128.load(place);
    const tokens = i8x16.swizzle(v128.load(TOKENS), v128.and(bytes, v128.load(LOW_BITS)));
    const found = i8x16.bitmask(i8x16.eq(bytes, tokens));
    if (found !== 0) return place + ctz(found);
    place += 16;
  }
}

/** Whether the text at `place` begins with a keyword, which holds its length and then its bytes, star included. */
export function startsWith(place: usize, keyword: usize): bool {
  const low = i8x16.bitmask(i8x16.eq(v128.load(place), v128.load(keyword, 1)));
  const high = i8x16.bitmask(i8x16.eq(v128.load(place, 16), v128.load(keyword, 17)));
  return <u32>ctz(~(low | (high << 16))) >= <u32>load<u8>(keyword);
}

/** The space behind a keyword, if that keyword is at `place`. */
export function passKeyword(place: usize, keyword: usize): usize {
  const after = place + load<u8>(keyword);
  if (!startsWith(place, keyword)) return 0;
  return <i32>load<u8>(after) <= SPACE ? after : 0;
}

/** A bit for each of the next 64 bytes that is white space. */
export function findSpaces(place: usize): u64 {
  const spaces = v128.load(SPACES);
  const first = i8x16.bitmask(i8x16.le_u(v128.load(place), spaces));
  const second = i8x16.bitmask(i8x16.le_u(v128.load(place, 16), spaces));
  const third = i8x16.bitmask(i8x16.le_u(v128.load(place, 32), spaces));
  const fourth = i8x16.bitmask(i8x16.le_u(v128.load(place, 48), spaces));
  return (<u64>(<u32>(first | (second << 16)))) | ((<u64>(<u32>(third | (fourth << 16)))) << 32);
}

/** The token after a word that ends `end` bytes on from `place`. As a rule it is the next word in `starts`. */
export function findNextToken(place: usize, starts: u64, end: usize): usize {
  const next = place + <usize>ctz(starts);
  if (starts !== 0) if (load<u8>(next) === STAR) return next;
  return findToken(place + end);
}

/**
 * Writes the `count` decimals that follow the space at `place` as doubles, and gives the next token. Each has up to 15
 * characters, with eight digits at most on either side of the point. Sum and divisor are exact, so the value is
 * JavaScript's.
 */
export function readDecimals(place: usize, out: usize, count: i32): usize {
  let starts: u64 = 0;
  let ends: u64 = 0;
  let end = 0;
  let isValid = 1;
  let highestDigits = i8x16.splat(0);
  for (; count > 0; count--, out += 8) {
    if (ends === 0) {
      place += end;
      const spaces = findSpaces(place);
      starts = ~spaces & (spaces << 1);
      ends = spaces & (~spaces << 1);
      if (ends === 0) return 0;
    }
    const start = <i32>ctz(starts);
    end = <i32>ctz(ends);
    starts &= starts - 1;
    ends &= ends - 1;

    const length = min(end - start, LONGEST_SHAPE + 1);
    const bytes = v128.load(place + start);
    const point = ctz(i8x16.bitmask(i8x16.eq(bytes, v128.load(POINTS))) | (1 << length));
    const shape = shapeOf(length, point, <i32>(load<u8>(place + start) === MINUS));
    const digits = i8x16.swizzle(i8x16.sub(bytes, v128.load(ZEROS)), v128.load(shape));
    highestDigits = i8x16.max_u(highestDigits, digits);
    isValid &= load<i32>(shape, SHAPE_IS_VALID);
    const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(TO_PAIRS)), 8);
    const fours = i32x4.dot_i16x8_s(pairs, v128.load(TO_FOURS));
    const halves = i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(TO_EIGHTS)), 0);
    store<f64>(out, <f64>((halves & 0xffffffff) * 100000000 + (halves >>> 32)) / load<f64>(shape, SHAPE_DIVISOR));
  }
  if (isValid === 0 || v128.any_true(i8x16.sub_sat_u(highestDigits, v128.load(NINES)))) return 0;
  return findNextToken(place, starts, end);
}

/** How many of these eight bytes are digits, from the first. `digits` has had '0' taken from each. */
function countDigits(digits: u64): i32 {
  return (<i32>ctz((((digits & 0x7f7f7f7f7f7f7f7f) + 0x7676767676767676) | digits) & 0x8080808080808080)) >> 3;
}

/** The value of the first `count` digits, from 1 to 8: pairs, then fours, then all, in three multiplications. */
function joinDigits(digits: u64, count: i32): i32 {
  const aligned = digits << (64 - 8 * count);
  const pairs = ((aligned * 2561) >> 8) & 0x00ff00ff00ff00ff;
  const fours = ((pairs * 6553601) >> 16) & 0x0000ffff0000ffff;
  return <i32>((fours * 42949672960001) >> 32);
}

function skipSpaces(place: usize): usize {
  while (<i32>load<u8>(place) <= SPACE) place++;
  return place;
}

/** Writes the up to eight digits at `place` as a word, and passes the space or colon after them. */
function takeIndex(place: usize, out: usize): usize {
  const digits = load<u64>(place) ^ 0x3030303030303030;
  const count = countDigits(digits);
  const next = <i32>load<u8>(place + count);
  store<i32>(out, joinDigits(digits, count));
  if (count === 0) return 0;
  if (next > SPACE) if (next !== COLON) return 0;
  return place + count + 1;
}

/** Writes the index after `place`, and gives the next token. */
export function readIndex(place: usize, out: usize): usize {
  place = takeIndex(skipSpaces(place), out);
  return place ? findToken(place) : 0;
}

/**
 * Writes a face's number and its three corners, which can have the labels `A:` to `C:`, as four words. Gives the next
 * token. Masks lost here: the words are short and evenly padded, so the processor foresees where each one ends.
 */
export function readFace(place: usize, out: usize): usize {
  for (const last = out + 16; out < last; out += 4) {
    place = skipSpaces(place);
    if (<u32>(load<u16>(place) - FIRST_LABEL) < 3) place = skipSpaces(place + 2);
    place = takeIndex(place, out);
    if (!place) return 0;
  }
  return findToken(place);
}

/** Writes a list of smoothing groups as one bit each, and gives the next token. */
export function readGroups(place: usize, out: usize): usize {
  let groups = 0;
  for (let group = 0; ; place++) {
    const byte = <i32>load<u8>(place);
    if (<u32>(byte - 48) < 10) {
      group = group * 10 + byte - 48;
      continue;
    }
    if (group !== 0) groups |= 1 << (group - 1);
    group = 0;
    if (byte > SPACE && byte !== COMMA) break;
  }
  store<i32>(out, groups);
  return load<u8>(place) === STAR ? place : findToken(place);
}
