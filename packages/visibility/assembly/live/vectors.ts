export function laneX(v: v128): f32 {
  return f32x4.extract_lane(v, 0);
}

export function laneY(v: v128): f32 {
  return f32x4.extract_lane(v, 1);
}

export function laneZ(v: v128): f32 {
  return f32x4.extract_lane(v, 2);
}

export function laneW(v: v128): f32 {
  return f32x4.extract_lane(v, 3);
}

/** Each lane takes the value of the next, and the last that of the first. */
export function rotate(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 3, 0);
}

export function swapHalves(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 2, 3, 0, 1);
}

export function lowest(v: v128): f32 {
  const pairs = f32x4.pmin(v, swapHalves(v));
  return laneX(f32x4.pmin(pairs, rotate(pairs)));
}

export function highest(v: v128): f32 {
  const pairs = f32x4.pmax(v, swapHalves(v));
  return laneX(f32x4.pmax(pairs, rotate(pairs)));
}

/** The lowest x and y of two vectors of points, then the highest x and y of two more. */
export function boundPoints(lowX: v128, lowY: v128, highX: v128, highY: v128): v128 {
  const low = f32x4.pmin(v128.shuffle<f32>(lowX, lowY, 0, 4, 1, 5), v128.shuffle<f32>(lowX, lowY, 2, 6, 3, 7));
  const high = f32x4.pmax(v128.shuffle<f32>(highX, highY, 0, 4, 1, 5), v128.shuffle<f32>(highX, highY, 2, 6, 3, 7));
  return v128.shuffle<f32>(f32x4.pmin(low, swapHalves(low)), f32x4.pmax(high, swapHalves(high)), 0, 1, 4, 5);
}

/** Rounds up numbers under 2^22. Adding 1.5 × 2^23 leaves them in the low bits, which is quicker than converting. */
export function ceilToInts(v: v128): v128 {
  return i32x4.sub(f32x4.add(f32x4.ceil(v), f32x4.splat(12582912)), i32x4.splat(0x4b400000));
}

export function dot(a: v128, b: v128): f32 {
  const product = f32x4.mul(a, b);
  return laneX(product) + laneY(product) + laneZ(product);
}

export function cross(a: v128, b: v128): v128 {
  const turned = f32x4.sub(
    f32x4.mul(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3)),
    f32x4.mul(b, v128.shuffle<f32>(a, a, 1, 2, 0, 3)),
  );
  return v128.shuffle<f32>(turned, turned, 1, 2, 0, 3);
}

/** The first three columns of a matrix, times the three numbers at an address. */
export function turn(matrix: usize, at: usize): v128 {
  return f32x4.add(
    f32x4.add(
      f32x4.mul(v128.load(matrix), v128.load32_splat(at)),
      f32x4.mul(v128.load(matrix, 16), v128.load32_splat(at, 4)),
    ),
    f32x4.mul(v128.load(matrix, 32), v128.load32_splat(at, 8)),
  );
}

/** A matrix times the point at an address. */
export function transform(matrix: usize, point: usize): v128 {
  return f32x4.add(turn(matrix, point), v128.load(matrix, 48));
}
