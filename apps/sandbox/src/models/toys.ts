import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { ball, block, COLORS, join, place, repeat, rod, turn } from './parts';
import type { Triple } from './sculpt';

const { coral, yellow, teal, blue, white, wood, dark, steel, sand } = COLORS;

export const WHEEL_RADIUS = 0.23;
export const BUCKET = { radius: 0.15, height: 0.24 };

/** A tractor wheel about the X axis. */
export function createWheel(): Mesh {
  const r = WHEEL_RADIUS - 0.022;
  // prettier-ignore
  const tyre = turn([dark], [[0, -0.05], [0.13, -0.05], [0.14, -0.07], [r - 0.02, -0.075], [r, -0.06], [r, 0.06], [r - 0.02, 0.075], [0.14, 0.07], [0.13, 0.05], [0, 0.05]], 32);
  const lugs = repeat(24, (i) => {
    const side = i % 2 ? 1 : -1;
    const lug = block('#454140', [0.085, 0.04, 0.036], [side * 0.036, r, 0], [0, side * 0.55, 0]);
    return place(join(lug), [0, 0, 0], [(i * Math.PI) / 12, 0, 0]);
  });
  const bolts = repeat(5, (i) => {
    const [y, z] = [0.08 * Math.cos(i * 0.4 * Math.PI), 0.08 * Math.sin(i * 0.4 * Math.PI)];
    return rod(coral, [-0.064, y, z], [0.064, y, z], 0.014, 0.014, 8);
  });
  const hub = [
    rod(yellow, [-0.056, 0, 0], [0.056, 0, 0], 0.13, 0.13, 24),
    rod(coral, [-0.075, 0, 0], [0.075, 0, 0], 0.035),
  ];
  return join(place(tyre, [0, 0, 0], [0, 0, Math.PI / 2]), ...lugs, ...bolts, ...hub);
}

/** A bucket about its own centre, open at +Y. */
export function createBucket(): Mesh {
  const [r, h, wall] = [BUCKET.radius, BUCKET.height / 2, 0.016];
  const base = 0.76 * r;
  // prettier-ignore
  return turn([coral], [
    [0, -h], [base, -h], [base, -h], [r, h - 0.02], [r, h - 0.02], [r + 0.008, h - 0.016], [r + 0.006, h], [r - wall, h],
    [r - wall, h], [base - wall, wall - h], [base - wall, wall - h], [0, wall - h],
  ], 32);
}

/** Apart from the bucket, so that it does not plough. */
export function createBucketHandle(): Mesh {
  const along = (i: number): Triple => {
    const [across, out] = [Math.cos((i * Math.PI) / 12), Math.sin((i * Math.PI) / 12)];
    return [(BUCKET.radius + 0.008) * across, BUCKET.height / 2 - 0.02 + 0.13 * out, 0.11 * out];
  };
  return join(...repeat(12, (i) => rod(yellow, along(i), along(i + 1), 0.007, 0.007, 6)));
}

/** A rake with its tines' tips at y = 0. It is pulled, so its handle leads. */
export function createRake(): Mesh {
  const tines = repeat(6, (i) => rod(teal, [(i - 2.5) * 0.085, 0, 0], [(i - 2.5) * 0.085, 0.12, 0], 0.013, 0.017, 8));
  return join(
    ...tines,
    block(teal, [0.48, 0.035, 0.04], [0, 0.13, 0]),
    rod(wood, [0, 0.13, 0], [0, 0.55, -0.55], 0.013),
    rod(teal, [0, 0.46, -0.432], [0, 0.56, -0.563], 0.018),
  );
}

/** A funnel with its spout at y = 0, heaped with sand. */
export function createFunnel(): Mesh {
  // prettier-ignore
  const cone = turn([blue], [[0, 0], [0.022, 0], [0.022, 0], [0.028, 0.07], [0.028, 0.07], [0.13, 0.2], [0.13, 0.2], [0.136, 0.23], [0.124, 0.23], [0.12, 0.2]]);
  // prettier-ignore
  return join(cone, turn([sand], [[0.123, 0.21], [0.07, 0.245], [0, 0.26]]));
}

/** A spade with its tip at y = 0. */
export function createSpade(): Mesh {
  return join(
    ball(yellow, [0.07, 0.11, 0.008], [0, 0.11, 0]),
    block(yellow, [0.135, 0.1, 0.012], [0, 0.17, 0]),
    rod(wood, [0, 0.16, 0], [0, 0.5, 0], 0.012),
    rod(yellow, [-0.05, 0.5, 0], [0.05, 0.5, 0], 0.015),
  );
}

/** A plasterer's float with its face at y = 0. */
export function createFloat(): Mesh {
  const posts = [-0.05, 0.05].map((z) => rod(steel, [0, 0, z], [0, 0.06, z], 0.008));
  return join(
    block(steel, [0.18, 0.008, 0.3], [0, 0.004, 0]),
    ...posts,
    rod(coral, [0, 0.06, -0.08], [0, 0.06, 0.08], 0.017),
  );
}

export function createBeachBall(radius: number): Mesh {
  const profile = repeat(
    15,
    (i) => [radius * Math.sin((i * Math.PI) / 14), -radius * Math.cos((i * Math.PI) / 14)] as const,
  );
  return turn([coral, white, blue, white, yellow, white], profile);
}

export function createCrate(size: number): Mesh {
  const [edge, slat] = [0.435 * size, 0.13 * size];
  const slats = [-edge, edge].flatMap((a) =>
    [-edge, edge].flatMap((b) => [
      block('#9a6b3c', [0.99 * size, slat, slat], [0, a, b]),
      block('#9a6b3c', [slat, 0.99 * size, slat], [a, 0, b]),
      block('#9a6b3c', [slat, slat, 0.99 * size], [a, b, 0]),
    ]),
  );
  return join(block('#d5a56c', [0.94 * size, 0.94 * size, 0.94 * size]), ...slats);
}
