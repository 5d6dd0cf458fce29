// While the tree grows, a node's triangles are a run of items: the box of the part that lies in the node, as two vectors.
// The low corner's fourth lane holds the triangle's index.

import { CORNERS, ITEM_BYTES, POINTS } from '../src/build/kernel-layout';

export const ITEM: usize = ITEM_BYTES;
export const HIGH: usize = 16;
export const TRIANGLE: usize = 12;

function readPoints(triangle: i32): void {
  const at = <usize>CORNERS + <usize>triangle * 36;
  const x = v128.load(at),
    y = v128.load(at, 12),
    z = v128.load(at, 24);
  v128.store(POINTS, v128.shuffle<f32>(v128.shuffle<f32>(x, y, 0, 4, 1, 5), z, 0, 1, 4, 4));
  v128.store(POINTS, v128.shuffle<f32>(v128.shuffle<f32>(x, y, 0, 4, 1, 5), z, 2, 3, 5, 5), 16);
  v128.store(POINTS, v128.shuffle<f32>(v128.shuffle<f32>(x, y, 2, 6, 3, 7), z, 0, 1, 6, 6), 32);
}

/** Writes a whole triangle's item, and returns false instead where it has no area. */
export function writeItem(triangle: i32, item: usize): bool {
  const at = <usize>CORNERS + <usize>triangle * 36;
  const ax = <f64>load<f32>(at),
    ay = <f64>load<f32>(at, 12),
    az = <f64>load<f32>(at, 24);
  const ux = load<f32>(at, 4) - ax,
    uy = load<f32>(at, 16) - ay,
    uz = load<f32>(at, 28) - az;
  const vx = load<f32>(at, 8) - ax,
    vy = load<f32>(at, 20) - ay,
    vz = load<f32>(at, 32) - az;
  if (uy * vz === uz * vy && uz * vx === ux * vz && ux * vy === uy * vx) return false;
  readPoints(triangle);
  const a = v128.load(POINTS),
    b = v128.load(POINTS, 16),
    c = v128.load(POINTS, 32);
  v128.store(item, f32x4.replace_lane(f32x4.pmin(f32x4.pmin(a, b), c), 3, <f32>triangle));
  v128.store(item, f32x4.pmax(f32x4.pmax(a, b), c), HIGH);
  return true;
}

/**
 * Writes the two halves of an item that a plane passes through, each with the box of its own part of the triangle.
 * Boxes that merely split the old one would list a slanted triangle in many leaves that it never enters.
 */
export function cutItem(min: v128, max: v128, axis: usize, plane: f32, lowItem: usize, highItem: usize): void {
  const triangle = f32x4.extract_lane(min, 3);
  readPoints(<i32>triangle);
  const along = <usize>POINTS + axis * 4;
  const aIsLow = load<f32>(along) < plane,
    bIsLow = load<f32>(along, 16) < plane,
    cIsLow = load<f32>(along, 32) < plane;
  // One corner, the tip, is alone on its side.
  const tipAt = select<usize>(32, select<usize>(16, 0, aIsLow === cIsLow), aIsLow === bIsLow);
  const leftAt = select<usize>(16, 0, tipAt === 0),
    rightAt = select<usize>(16, 32, tipAt === 32);
  const tip = v128.load(<usize>POINTS + tipAt),
    left = v128.load(<usize>POINTS + leftAt),
    right = v128.load(<usize>POINTS + rightAt);
  const tipAlong = load<f32>(along + tipAt);
  const toLeft = f32x4.sub(left, tip),
    toRight = f32x4.sub(right, tip);
  const onLeft = f32x4.add(
    tip,
    f32x4.mul(toLeft, f32x4.splat((plane - tipAlong) / (load<f32>(along + leftAt) - tipAlong))),
  );
  const onRight = f32x4.add(
    tip,
    f32x4.mul(toRight, f32x4.splat((plane - tipAlong) / (load<f32>(along + rightAt) - tipAlong))),
  );
  // Grown by more than the rounding above, so that no part of the triangle is lost.
  const rounding = f32x4.add(
    f32x4.mul(f32x4.pmax(f32x4.abs(toLeft), f32x4.abs(toRight)), f32x4.splat(5e-7)),
    f32x4.mul(f32x4.pmax(f32x4.abs(onLeft), f32x4.abs(onRight)), f32x4.splat(2.4e-7)),
  );
  const seamMin = f32x4.sub(f32x4.pmin(onLeft, onRight), rounding);
  const seamMax = f32x4.add(f32x4.pmax(onLeft, onRight), rounding);
  const tipItem = select<usize>(lowItem, highItem, tipAlong < plane),
    baseItem = lowItem + highItem - tipItem;
  v128.store(tipItem, f32x4.pmin(max, f32x4.pmax(min, f32x4.pmin(seamMin, tip))));
  v128.store(tipItem, f32x4.pmax(min, f32x4.pmin(max, f32x4.pmax(seamMax, tip))), HIGH);
  v128.store(baseItem, f32x4.pmin(max, f32x4.pmax(min, f32x4.pmin(seamMin, f32x4.pmin(left, right)))));
  v128.store(baseItem, f32x4.pmax(min, f32x4.pmin(max, f32x4.pmax(seamMax, f32x4.pmax(left, right)))), HIGH);
  store<f32>(lowItem + axis * 4, plane, HIGH);
  store<f32>(highItem + axis * 4, plane);
  store<f32>(lowItem, triangle, TRIANGLE);
  store<f32>(highItem, triangle, TRIANGLE);
}
