import { clamp, type Vec3Like } from '@engine/math';
import type { Sand } from '@engine/sand-heightspan';

/** The box is centred on the origin, with its bed at y = 0. */
export const BOX = { halfWidth: 2, halfLength: 1.44, wallHeight: 0.3, sandDepth: 0.24, cellSize: 0.01 };

/** Moves a point that is nearer than `margin` to the field's edge back inside. */
export function keepInside<T extends Vec3Like>({ bounds }: Sand, point: T, margin: number): T {
  const within = (value: number, min: number, max: number): number =>
    max - min < 2 * margin ? (min + max) / 2 : clamp(value, min + margin, max - margin);
  point.x = within(point.x, bounds.min.x, bounds.max.x);
  point.z = within(point.z, bounds.min.z, bounds.max.z);
  return point;
}

/** The top of the highest sand or rock that starts below `level`. Sand that a body carries is not ground. */
export function groundAt(sand: Sand, x: number, z: number, level = Infinity): number {
  let ground = sand.origin.y;
  let carried = false;
  for (const span of sand.spansAt(x, z)) {
    if (span.material !== 'sand') carried = span.material === 'body';
    if (!carried && (span.bottom <= level || span.bottom <= ground + 0.001)) ground = span.top;
  }
  return ground;
}

/** The ground at eight points round a place. */
export function groundAround(sand: Sand, { x, z }: Vec3Like, radius: number, level?: number): number[] {
  return Array.from({ length: 8 }, (_, i) => {
    const angle = (i * Math.PI) / 4;
    const point = keepInside(sand, { x: x + radius * Math.cos(angle), y: 0, z: z + radius * Math.sin(angle) }, 0.01);
    return groundAt(sand, point.x, point.z, level);
  });
}

/** The level of the ground round a place, whatever has been pressed into the place itself. */
export function surfaceNear(sand: Sand, at: Vec3Like, radius: number, level?: number): number {
  const heights = groundAround(sand, at, radius, level).sort((a, b) => a - b);
  return (heights[3] + heights[4]) / 2;
}

/** How deep a step goes: further in what compacts. */
export function treadDepth(sand: Sand): number {
  return 0.022 + 0.06 * sand.material.compaction;
}
