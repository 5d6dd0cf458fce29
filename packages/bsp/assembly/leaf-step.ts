// One ray against the triangles of one leaf. A first test in single precision takes four at a time, with margins wide
// enough never to leave one out. What is left is decided in doubles.
import { Given, SLOT_CORNERS, SLOT_LAYERS, SLOT_MEMBERS, SLOT_NODES } from '../src/ray/kernel-layout';
import { crossTriangle } from './cross-triangle';
import { COUNT_BITS, MOST_COUNTED } from './fold';
import { FOUND, LIMIT, MAIN_AXIS, MARGIN, OFFSET, ORIGIN_SIZE, ROWS, SHEAR, TRIED } from './ray-state';

/**
 * Returns whether it found a nearer triangle, whose distance is then the ray's limit. Of triangles at the same distance the
 * first in the mesh wins, so the answer is the same in whatever order they come.
 */
export function visitLeaf(ray: usize, slot: usize, link: i32, mask: i32): bool {
  let first = <usize>((link & i32.MAX_VALUE) >> COUNT_BITS),
    last = first + <usize>(link & MOST_COUNTED);
  if (first === last) {
    const node = load<usize>(slot, SLOT_NODES) + first * 4;
    last = load<usize>(node, 4);
    first = load<usize>(node) >> 2;
  }
  const members = load<usize>(slot, SLOT_MEMBERS);
  let isNearer = false;
  for (let at = members + first * 4, end = members + last * 4; at < end; at += 16) {
    // Lanes past the end of the leaf hold the next leaf's members, or padding. V8 would make a `select` a branch.
    const past = (<i32>(at + 16 - end)) >> 2;
    for (let lanes = mayCross(ray, at) & (15 >> (past & ~(past >> 31))); lanes !== 0; lanes &= lanes - 1) {
      const triangle = load<i32>(at + <usize>ctz(lanes) * 4);
      if (triangle === load<i32>(ray, TRIED)) continue;
      store<i32>(ray, triangle, TRIED);
      if (mask !== -1 && (mask & (1 << layerOf(slot, triangle))) === 0) continue;
      const corners = load<usize>(slot, SLOT_CORNERS) + <usize>triangle * 36;
      const distance = crossTriangle(ray, corners, load<usize>(ray, MAIN_AXIS));
      // As an unsigned number, the -1 of nothing found comes after every triangle.
      if (distance < 0 || (distance === load<f64>(ray, Given.LIMIT) && <u32>triangle > load<u32>(ray, FOUND))) continue;
      store<i32>(ray, triangle, FOUND);
      store<f64>(ray, distance, Given.LIMIT);
      store<f32>(ray, <f32>distance, LIMIT);
      isNearer = true;
    }
  }
  return isNearer;
}

function layerOf(slot: usize, triangle: i32): i32 {
  const layers = load<usize>(slot, SLOT_LAYERS);
  return layers === 0 ? 0 : <i32>load<u8>(layers + <usize>triangle);
}

/** A bit for each of four members, set unless the ray is surely left of one of its edges and surely right of another. */
function mayCross(ray: usize, at: usize): i32 {
  const t0 = load<usize>(at) * 36,
    t1 = load<usize>(at, 4) * 36,
    t2 = load<usize>(at, 8) * 36,
    t3 = load<usize>(at, 12) * 36;
  // Each load has one triangle's three corners, and the shuffles give one corner of all four.
  let row = load<usize>(ray, ROWS + 8);
  let p = v128.load(row + t0),
    q = v128.load(row + t1),
    r = v128.load(row + t2),
    s = v128.load(row + t3);
  let pq = v128.shuffle<f32>(p, q, 0, 4, 1, 5),
    rs = v128.shuffle<f32>(r, s, 0, 4, 1, 5);
  const az = v128.shuffle<f64>(pq, rs, 0, 2),
    bz = v128.shuffle<f64>(pq, rs, 1, 3),
    cz = thirds(p, q, r, s);

  row = load<usize>(ray, ROWS);
  p = v128.load(row + t0);
  q = v128.load(row + t1);
  r = v128.load(row + t2);
  s = v128.load(row + t3);
  pq = v128.shuffle<f32>(p, q, 0, 4, 1, 5);
  rs = v128.shuffle<f32>(r, s, 0, 4, 1, 5);
  const ax = sheared(ray, v128.shuffle<f64>(pq, rs, 0, 2), az),
    bx = sheared(ray, v128.shuffle<f64>(pq, rs, 1, 3), bz),
    cx = sheared(ray, thirds(p, q, r, s), cz);

  row = load<usize>(ray, ROWS + 4);
  p = v128.load(row + t0);
  q = v128.load(row + t1);
  r = v128.load(row + t2);
  s = v128.load(row + t3);
  pq = v128.shuffle<f32>(p, q, 0, 4, 1, 5);
  rs = v128.shuffle<f32>(r, s, 0, 4, 1, 5);
  const ay = sheared(ray + 4, v128.shuffle<f64>(pq, rs, 0, 2), az),
    by = sheared(ray + 4, v128.shuffle<f64>(pq, rs, 1, 3), bz),
    cy = sheared(ray + 4, thirds(p, q, r, s), cz);

  const u = f32x4.sub(f32x4.mul(ax, by), f32x4.mul(ay, bx)),
    v = f32x4.sub(f32x4.mul(bx, cy), f32x4.mul(by, cx)),
    w = f32x4.sub(f32x4.mul(cx, ay), f32x4.mul(cy, ax));
  // One doubt serves all three edges: that of an edge with the worst corner at both its ends.
  const across = f32x4.add(largest(ax, bx, cx), largest(ay, by, cy));
  const error = f32x4.mul(
    f32x4.add(across, f32x4.add(largest(az, bz, cz), v128.load(ray, ORIGIN_SIZE))),
    f32x4.splat(2 * MARGIN),
  );
  const doubt = f32x4.mul(error, f32x4.add(f32x4.add(across, across), error));
  const isLeft = f32x4.gt(f32x4.pmax(f32x4.pmax(u, v), w), doubt),
    isRight = f32x4.add(f32x4.pmin(f32x4.pmin(u, v), w), doubt);
  return i32x4.bitmask(v128.and(isLeft, isRight)) ^ 15;
}

function thirds(p: v128, q: v128, r: v128, s: v128): v128 {
  return v128.shuffle<f64>(v128.shuffle<f32>(p, q, 2, 6, 3, 7), v128.shuffle<f32>(r, s, 2, 6, 3, 7), 0, 2);
}

/** `lane` is the ray's address for its first axis across, and four more for its second. */
function sheared(lane: usize, coordinates: v128, along: v128): v128 {
  return f32x4.sub(
    f32x4.sub(coordinates, v128.load32_splat(lane, OFFSET)),
    f32x4.mul(v128.load32_splat(lane, SHEAR), along),
  );
}

function largest(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmax(f32x4.pmax(f32x4.abs(a), f32x4.abs(b)), f32x4.abs(c));
}
