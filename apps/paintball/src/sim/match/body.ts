import type { Vec3Like } from '@engine/math';
import { cos, sin } from '../angles';
import { BODY } from './rules';

/**
 * The share of the way from `from` along `travel` at which a ball of the given radius first touches the player who
 * stands at `feet`. It is Infinity where the ball passes by.
 */
export function touchBody(feet: Vec3Like, from: Vec3Like, travel: Vec3Like, ballRadius: number): number {
  const radius = BODY.radius + ballRadius;
  const x = from.x - feet.x;
  const z = from.z - feet.z;
  const flat = travel.x * travel.x + travel.z * travel.z;
  const toward = x * travel.x + z * travel.z;
  const outside = x * x + z * z - radius * radius;
  const side = firstRoot(flat, toward, outside);
  if (side > 1) return Infinity;

  // Having entered the endless cylinder above or below the capsule's side, it can only meet the cap at that end.
  const entry = from.y - feet.y + side * travel.y;
  if (entry >= BODY.radius && entry <= BODY.height - BODY.radius) return side;
  const y = from.y - feet.y - (entry < BODY.radius ? BODY.radius : BODY.height - BODY.radius);
  const cap = firstRoot(flat + travel.y * travel.y, toward + y * travel.y, outside + y * y);
  return cap > 1 ? Infinity : cap;
}

/** The least t ≥ 0 with a t² + 2 b t + c ≤ 0. */
function firstRoot(a: number, b: number, c: number): number {
  if (c <= 0) return 0;
  const discriminant = b * b - a * c;
  return b >= 0 || discriminant < 0 ? Infinity : (-b - Math.sqrt(discriminant)) / a;
}

/** Turns a vector about the vertical. A player's yaw takes body space to the world, and its negative takes it back. */
export function turn(yaw: number, vector: Vec3Like): Vec3Like {
  const { x, z } = vector;
  vector.x = x * cos(yaw) + z * sin(yaw);
  vector.z = z * cos(yaw) - x * sin(yaw);
  return vector;
}
