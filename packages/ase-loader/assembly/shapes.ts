// A table of the shapes that a decimal can have: its length, where its point is, and its sign. An entry begins with the
// 16 lanes that put eight digits on either side of the point. For a word that is no decimal it is all zeros.

/** Where an entry holds the signed power of ten to divide its digits by. */
export const SHAPE_DIVISOR = 16;
/** Where an entry holds a 1. */
export const SHAPE_IS_VALID = 24;
export const LONGEST_SHAPE = 15;

/** A word that is too long has the length 16. One without a point as well takes the first entries of length 17. */
const SHAPES = memory.data((LONGEST_SHAPE + 3) << 10, 16);
/** A lane that a swizzle fills with 0. */
const NO_DIGIT = 0x80;

/** `point` is `length` in a word that has none, and `sign` is 1 after a minus. */
export function shapeOf(length: i32, point: i32, sign: i32): usize {
  return SHAPES + ((length << 10) + (point << 6) + (sign << 5));
}

function addShape(sign: i32, wholes: i32, decimals: i32): void {
  const point = sign + wholes;
  const length = decimals > 0 ? point + 1 + decimals : point;
  if (length > LONGEST_SHAPE) return;
  const shape = shapeOf(length, point, sign);
  for (let i = 0; i < 8; i++) {
    store<u8>(shape + 7 - i, i < wholes ? point - 1 - i : NO_DIGIT);
    store<u8>(shape + 8 + i, i < decimals ? point + 1 + i : NO_DIGIT);
  }
  store<f64>(shape, sign ? -1e8 : 1e8, SHAPE_DIVISOR);
  store<i32>(shape, 1, SHAPE_IS_VALID);
}

for (let wholes = 1; wholes <= 8; wholes++) {
  for (let decimals = 0; decimals <= 8; decimals++) {
    addShape(0, wholes, decimals);
    addShape(1, wholes, decimals);
  }
}
