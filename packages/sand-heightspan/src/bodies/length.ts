/** Math.hypot need not give the same bits everywhere. */
export function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
