// The tokens and numbers of a window of text. Behind the window lie closing braces, which stop every loop here.
/* eslint-disable no-loss-of-precision -- AssemblyScript reads these literals as 64-bit integers. */

/** The next byte to read. */
export let at: usize = 0;
/** Set when a word is not in its plainest form. The row is then left to the JavaScript reader, which knows them all. */
export let failed = false;

const POWERS_OF_TEN = memory.data<f64>([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8]);

export function begin(start: usize): void {
  at = start;
  failed = false;
}

/** Moves to the next star, brace or quote. */
export function findToken(): void {
  let p = at;
  while (true) {
    const bytes = v128.load(p);
    const starsAndQuotes = v128.or(i8x16.eq(bytes, i8x16.splat(0x2a)), i8x16.eq(bytes, i8x16.splat(0x22)));
    const braces = v128.or(i8x16.eq(bytes, i8x16.splat(0x7b)), i8x16.eq(bytes, i8x16.splat(0x7d)));
    const found = i8x16.bitmask(v128.or(starsAndQuotes, braces));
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

export function skipSpace(): usize {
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

/** Up to 15 characters, with eight digits at most on either side of the point. Their quotient is the nearest double, as in JavaScript. */
export function readDecimal(): f64 {
  const p = skipSpace();
  // One look at the word gives its end, so that the next number can be started while this one is added up.
  const bytes = v128.load(p);
  const length = <u32>ctz(i8x16.bitmask(i8x16.le_u(bytes, i8x16.splat(32))) | 0x10000);
  at = p + length + 1;
  const sign = <u32>(load<u8>(p) === 0x2d);
  const others = (i8x16.bitmask(i8x16.gt_u(i8x16.sub(bytes, i8x16.splat(0x30)), i8x16.splat(9))) & ~sign) | 0x30000;
  const point = <u32>ctz(others);
  if (point - sign - 1 > 7 || length === 16) failed = true;
  let value = <f64>joinDigits(load<u64>(p + sign) ^ 0x3030303030303030, point - sign);
  if (point < length) {
    const decimals = length - point - 1;
    if (load<u8>(p + point) !== 0x2e || decimals - 1 > 7 || <u32>ctz(others & (others - 1)) !== length) failed = true;
    const power = load<f64>(POWERS_OF_TEN + (decimals << 3));
    value = (value * power + <f64>joinDigits(load<u64>(p + point, 1) ^ 0x3030303030303030, decimals)) / power;
  }
  return reinterpret<f64>(reinterpret<u64>(value) | ((<u64>sign) << 63));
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
