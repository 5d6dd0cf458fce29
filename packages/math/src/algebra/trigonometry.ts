// JavaScript lets Math.sin and its relatives differ in the last bit from one engine to the next, which is enough to
// send two copies of a simulation apart. The functions here use only +, −, ×, ÷ and the square root, which every engine
// rounds alike. Each brings its angle near zero and sums a Taylor series there. Changing the order of any operation
// changes the bits, and with them every recorded hash.

const TURN = 2 * Math.PI;
// π/2 in two parts. The first has 33 bits, so that its product with a count of quarter turns below 2^20 is exact.
const QUARTER_TURN_HIGH = 1.5707963267341256;
const QUARTER_TURN_LOW = 6.077100506506192e-11;

/** The same direction as `angle`, between −π and π. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

/** The sine, with the same bits in every JavaScript engine. It is right to 1e-15 for angles up to a million radians. */
export function stableSin(angle: number): number {
  return shiftedSin(angle, 0);
}

/** The cosine, with the same bits in every JavaScript engine. It is as exact as {@link stableSin}. */
export function stableCos(angle: number): number {
  return shiftedSin(angle, 1);
}

/** The tangent, with the same bits in every JavaScript engine. */
export function stableTan(angle: number): number {
  return shiftedSin(angle, 0) / shiftedSin(angle, 1);
}

/** The angle of the finite point (x, y), like `Math.atan2`, with the same bits in every engine. The origin gives 0. */
export function stableAtan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(x);
  const up = Math.abs(y);
  // Halving the angle twice leaves at most π/16, where the series is short.
  let t = up > across ? across / up : up / across;
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  const s = t * t;
  const tail = 1 / 11 - s * (1 / 13 - s * (1 / 15 - s * (1 / 17 - s * (1 / 19 - s * (1 / 21)))));
  let angle = 4 * t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * tail)))));
  if (up > across) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

/** The sine of `angle` plus `shift` quarter turns. */
function shiftedSin(angle: number, shift: number): number {
  const quarters = Math.round(angle * (2 / Math.PI));
  const x = angle - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW;
  const s = x * x;
  const quadrant = (quarters + shift) & 3;
  let value: number;
  if (quadrant & 1) {
    const tail = 1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000)));
    value = 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * (1 / 40320 - s * tail))));
  } else {
    const tail = 1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000));
    value = x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * (1 / 362880 - s * tail))));
  }
  return quadrant & 2 ? -value : value;
}
