// Math.sin and Math.atan2 may differ in the last bit between engines. These use only exactly rounded arithmetic, so
// a match has the same hash everywhere. They are right to about 1e-9.

const TURN = 2 * Math.PI;

/** The same angle, between -π and π. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

/** The sine of an angle. */
export function sin(angle: number): number {
  let x = wrapAngle(angle);
  if (Math.abs(x) > Math.PI / 2) x = Math.sign(x) * Math.PI - x;
  const s = x * x;
  const tail = 1 - (s / 72) * (1 - (s / 110) * (1 - s / 156));
  return x * (1 - (s / 6) * (1 - (s / 20) * (1 - (s / 42) * tail)));
}

/** The cosine of an angle. */
export function cos(angle: number): number {
  return sin(angle + Math.PI / 2);
}

/** The angle of the point (x, y), as Math.atan2 gives it. */
export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  // Halving the angle three times leaves at most π/16, where the series is short.
  let t = Math.abs(y) / (Math.abs(x) + Math.sqrt(x * x + y * y));
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  const s = t * t;
  const acute = 8 * t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s / 11)))));
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** The yaw that faces along (x, z). Yaw 0 faces -Z, and a positive yaw turns left. */
export function yawOf(x: number, z: number): number {
  return atan2(-x, -z);
}
