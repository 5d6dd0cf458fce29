// A shortcut for the row that 3ds Max and Blender write nearly everywhere: a whole number, then numbers with four
// decimals. Read from its end, such a word has its point in a known lane, so no digit needs moving, and two words share
// the second half of the work. It takes half the instructions of `readDecimals`, which takes over where this gives 0.
import { findNextToken, findSpaces, MINUS } from './words';

// A table with two entries for each length of a word, the second for a word that opens with a minus. An entry has 16
// lanes that keep the word's digits and point, and a signed divisor, which is 0 where no number has that length.
const ENTRY_BYTES = 32;
const DIVISOR = 16;
const TABLE_BYTES = 65 * 2 * ENTRY_BYTES;
const WHOLES = memory.data(TABLE_BYTES, 16);
const DECIMALS = memory.data(TABLE_BYTES, 16);
/** `ENTRY_BYTES` at a minus, and otherwise 0. */
const SIGNS = memory.data(256);

const WHOLE_ZEROS = memory.data<u8>([48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48], 16);
const DECIMAL_ZEROS = memory.data<u8>([48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 46, 48, 48, 48, 48], 16);
const WHOLE_NINES = memory.data<u8>([9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9], 16);
const DECIMAL_NINES = memory.data<u8>([9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 0, 9, 9, 9, 9], 16);
const TO_PAIRS = memory.data<u16>([2561, 2561, 2561, 2561, 2561, 2561, 2561, 2561], 16);
const TO_FOURS = memory.data<u16>([100, 1, 100, 1, 100, 1, 100, 1], 16);
// The point counts as a digit 0, so the digits before it weigh a tenth.
const JOIN_WHOLE_AND_DECIMAL = memory.data<u16>([10000, 1, 10000, 1, 10000, 1, 1000, 1], 16);
const JOIN_DECIMALS = memory.data<u16>([10000, 1, 1000, 1, 10000, 1, 1000, 1], 16);
const HIGH_WHOLE_AND_DECIMAL = memory.data<f64>([1e8, 1e7], 16);
const HIGH_DECIMALS = memory.data<f64>([1e7, 1e7], 16);

function fillTable(table: usize, shortest: i32, divisor: f64): void {
  for (let kept = shortest; kept < 15; kept++) {
    for (let sign = 0; sign < 2; sign++) {
      const entry = table + ((kept + sign) * 2 + sign) * ENTRY_BYTES;
      for (let lane = 16 - kept; lane < 16; lane++) store<u8>(entry + lane, 0xff);
      store<f64>(entry, sign ? -divisor : divisor, DIVISOR);
    }
  }
}

fillTable(WHOLES, 1, 1);
fillTable(DECIMALS, 6, 1e4);
store<u8>(SIGNS + MINUS, ENTRY_BYTES);

/** The entry of the first word in these masks, as an offset into a table. */
function entryOf(place: usize, starts: u64, ends: u64): usize {
  const start = <usize>ctz(starts);
  return ((<usize>ctz(ends) - start) << 6) + load<u8>(load<u8>(place + start), SIGNS);
}

function digitsOf(place: usize, ends: u64, zeros: v128, lanes: v128): v128 {
  return v128.and(v128.xor(v128.load(place + <usize>ctz(ends) - 16), zeros), lanes);
}

/** The digits of two words as two doubles. */
function joinDigits(first: v128, second: v128, toEights: v128, highWeights: v128): v128 {
  const toPairs = v128.load(TO_PAIRS);
  const toFours = v128.load(TO_FOURS);
  const firstFours = i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(first, toPairs), 8), toFours);
  const secondFours = i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(second, toPairs), 8), toFours);
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(firstFours, secondFours), toEights);
  const high = f64x2.convert_low_i32x4_s(i32x4.shuffle(eights, eights, 0, 2, 0, 2));
  const low = f64x2.convert_low_i32x4_s(i32x4.shuffle(eights, eights, 1, 3, 1, 3));
  return f64x2.add(f64x2.mul(high, highWeights), low);
}

/** Writes the four numbers that follow the space at `place`, or five, as doubles, and gives the next token. */
export function readUsualRow(place: usize, out: usize, hasFive: bool): usize {
  const spaces = findSpaces(place);
  let starts = ~spaces & (spaces << 1);
  let ends = spaces & (~spaces << 1);
  const zeros = v128.load(DECIMAL_ZEROS);

  let entry = entryOf(place, starts, ends);
  const whole = digitsOf(place, ends, v128.load(WHOLE_ZEROS), v128.load(entry, WHOLES));
  let divisors = v128.load64_zero(entry, WHOLES + DIVISOR);
  entry = entryOf(place, (starts &= starts - 1), (ends &= ends - 1));
  const x = digitsOf(place, ends, zeros, v128.load(entry, DECIMALS));
  divisors = v128.load64_lane(entry, divisors, 1, DECIMALS + DIVISOR);
  let product = divisors;
  let joined = joinDigits(whole, x, v128.load(JOIN_WHOLE_AND_DECIMAL), v128.load(HIGH_WHOLE_AND_DECIMAL));
  v128.store(out, f64x2.div(joined, divisors));

  entry = entryOf(place, (starts &= starts - 1), (ends &= ends - 1));
  const y = digitsOf(place, ends, zeros, v128.load(entry, DECIMALS));
  divisors = v128.load64_zero(entry, DECIMALS + DIVISOR);
  entry = entryOf(place, (starts &= starts - 1), (ends &= ends - 1));
  const z = digitsOf(place, ends, zeros, v128.load(entry, DECIMALS));
  divisors = v128.load64_lane(entry, divisors, 1, DECIMALS + DIVISOR);
  product = f64x2.mul(product, divisors);
  joined = joinDigits(y, z, v128.load(JOIN_DECIMALS), v128.load(HIGH_DECIMALS));
  v128.store(out, f64x2.div(joined, divisors), 16);
  let highest = i8x16.max_u(i8x16.max_u(x, y), z);

  if (hasFive) {
    entry = entryOf(place, (starts &= starts - 1), (ends &= ends - 1));
    const w = digitsOf(place, ends, zeros, v128.load(entry, DECIMALS));
    divisors = v128.load64_splat(entry, DECIMALS + DIVISOR);
    product = f64x2.mul(product, divisors);
    joined = joinDigits(w, w, v128.load(JOIN_DECIMALS), v128.load(HIGH_DECIMALS));
    store<f64>(out, f64x2.extract_lane(f64x2.div(joined, divisors), 0), 32);
    highest = i8x16.max_u(highest, w);
  }
  const tooHigh = v128.or(
    i8x16.sub_sat_u(whole, v128.load(WHOLE_NINES)),
    i8x16.sub_sat_u(highest, v128.load(DECIMAL_NINES)),
  );
  if (ends === 0 || v128.any_true(v128.or(tooHigh, f64x2.eq(product, f64x2.splat(0))))) return 0;
  return findNextToken(place, starts & (starts - 1), <usize>ctz(ends));
}
