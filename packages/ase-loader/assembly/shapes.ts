// A table of the shapes that a decimal can have. An entry holds the 16 lanes that put eight digits on either side of the
// point, at byte 16 the signed power of ten to divide them by, and at byte 24 a 1. For other words it is all zeros.

const SHAPES = memory.data(17 * 16 * 2 * 32, 16);
/** A lane that a swizzle fills with 0. */
const NO_DIGIT = 0x80;

/** `point` is `length` in a word that has none, and `sign` is 1 after a minus. */
export function shapeOf(length: i32, point: i32, sign: i32): usize {
  return SHAPES + ((length << 10) + (point << 6) + (sign << 5));
}

function addShape(sign: i32, wholes: i32, decimals: i32): void {
  const point = sign + wholes;
  const length = decimals > 0 ? point + 1 + decimals : point;
  if (length > 15) return;
  const shape = shapeOf(length, point, sign);
  for (let i = 0; i < 8; i++) {
    store<u8>(shape + 7 - i, i < wholes ? point - 1 - i : NO_DIGIT);
    store<u8>(shape + 8 + i, i < decimals ? point + 1 + i : NO_DIGIT);
  }
  store<f64>(shape, sign ? -1e8 : 1e8, 16);
  store<i32>(shape, 1, 24);
}

for (let wholes = 1; wholes <= 8; wholes++) {
  for (let decimals = 0; decimals <= 8; decimals++) {
    addShape(0, wholes, decimals);
    addShape(1, wholes, decimals);
  }
}
