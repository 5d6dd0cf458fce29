/**
 * A number in [0, 1) that depends only on three integers. Having no state, it lets a client that predicts one shot
 * roll the same spread as the server, whatever else has been rolled there.
 */
export function randomOf(seed: number, a: number, b: number): number {
  return mixBits(mixBits(mixBits(seed + 0x9e3779b9) + a) + b) / 2 ** 32;
}

function mixBits(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}
