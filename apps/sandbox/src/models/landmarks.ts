import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { ball, block, COLORS, fromTriangles, join, paint, place, repeat, rod, turn } from './parts';
import { ellipsoid, sculpt, type Triple } from './sculpt';

const { coral, white, teal, wood, dark } = COLORS;

/** A lumpy stone about the origin. */
export function createBoulder(radii: Triple, seed: number): Mesh {
  const [body, size] = [ellipsoid([0, 0, 0], radii), Math.min(...radii)];
  const lump = (x: number, y: number, z: number): number =>
    Math.sin((2.1 * x + y) / size + seed) * Math.sin((1.9 * z - 0.8 * y) / size + 2 * seed);
  const [x, y, z] = radii.map((radius) => 1.4 * radius);
  const skin = sculpt((...point) => body(...point) + 0.13 * size * lump(...point), [-x, -y, -z], [x, y, z], size / 4);
  return paint(fromTriangles(skin), (...point) => new Color3(0.62, 0.59, 0.56).scale(1 - 0.1 * lump(...point)));
}

/** A stone arch along X that springs from y = 0, with a level deck. */
export function createBridge(): Mesh {
  const [span, rise, deck, width, stones] = [0.62, 0.6, 0.72, 0.56, 13];
  const shade = (i: number): Color3 => new Color3(0.72, 0.62, 0.55).scale(0.92 + 0.08 * Math.sin(i * i * 1.7));
  /** Extrudes a convex outline, given anticlockwise in x and y. */
  const stone = (outline: number[][], depth: number, colour: Color3): Mesh => {
    const ring = (z: number): number[][] => outline.map(([x, y]) => [x, y, z]);
    const [front, back] = [ring(depth / 2), ring(-depth / 2)];
    const sides = front.map((a, i) => [a, back[i], back[(i + 1) % 4], front[(i + 1) % 4]]);
    const faces = [front, back.toReversed(), ...sides];
    const indices = faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner));
    return paint(fromTriangles({ positions: faces.flat(2), indices }), () => colour);
  };
  const onArch = (i: number, out: number): number[] => {
    const angle = (Math.PI * i) / stones;
    return [(span + out) * Math.cos(angle), (rise + out) * Math.sin(angle)];
  };
  const ring = repeat(stones, (i) =>
    stone([onArch(i, 0), onArch(i, 0.11), onArch(i + 1, 0.11), onArch(i + 1, 0)], width, shade(i)),
  );
  const walls = repeat(stones, (i) => {
    const [a, b] = [onArch(i, 0.1), onArch(i + 1, 0.1)];
    return stone([a, [a[0], deck], [b[0], deck], b], width - 0.04, shade(0).scale(0.9));
  });
  const slabs = repeat(7, (i) =>
    block(() => shade(i + 3).scale(1.1), [0.22, 0.04, width + 0.04], [(i - 3) * 0.22, deck + 0.015, 0]),
  );
  return join(...ring, ...walls, ...slabs);
}

export function createPalm(height: number, lean: number): Mesh {
  const along = (t: number): Triple => [lean * t * t, height * t, 0];
  const trunk = repeat(12, (i) =>
    rod(i % 2 ? '#a67c52' : '#b48a5e', along(i / 12), along((i + 1.05) / 12), 0.1 - 0.004 * i, 0.115 - 0.004 * i, 9),
  );
  const fronds = repeat(11, (i) => place(createFrond(i), along(1), [0.55 * (i % 3) - 0.25, i * 2.4, 0]));
  const nuts = repeat(3, (i) =>
    ball('#6d4c2f', 0.075, [lean + 0.1 * Math.cos(2 * i), height - 0.08, 0.1 * Math.sin(2 * i)], 4),
  );
  return join(...trunk, ...fronds, ...nuts);
}

function createFrond(index: number): Mesh {
  const spine = (t: number, x = 0, droop = 0): number[] => [x, 0.55 * t - 0.8 * t * t - droop, -1.35 * t];
  const positions = repeat(13, (i) => {
    const [t, next] = [(i + 1) / 14, (i + 2.3) / 14];
    const reach = 0.3 * Math.sin(Math.PI * (0.1 + 0.85 * t));
    return [-1, 1].map((side) => {
      const tip = spine(next + 0.03, side * reach, 0.45 * reach);
      return side > 0 ? [spine(t), tip, spine(next)] : [spine(t), spine(next), tip];
    });
  }).flat(3);
  return paint(
    fromTriangles({ positions }),
    (x) => new Color3(0.24 + 0.6 * Math.abs(x), 0.58 + 0.05 * (index % 3), 0.26),
  );
}

export function createParasol(): Mesh {
  // prettier-ignore
  const canopy = turn(repeat(10, (i) => (i % 2 ? white : coral)), [[0.85, 1.22], [0.84, 1.28], [0.6, 1.42], [0.3, 1.52], [0, 1.55]], 10);
  return join(canopy, rod(white, [0, -0.1, 0], [0, 1.62, 0], 0.016));
}

export function createTowel(): Mesh {
  return join(...repeat(9, (i) => block(i % 2 ? white : teal, [0.7, 0.016, 0.16], [0, 0.008, (i - 4) * 0.16])));
}

export function createStarfish(): Mesh {
  const arms = repeat(5, (i) =>
    rod('#f07b4a', [0, 0, 0], [0.12 * Math.sin(i * 1.257), 0, 0.12 * Math.cos(i * 1.257)], 0.032, 0.008, 6),
  );
  return join(...arms, ball('#f07b4a', 0.033, [0, 0, 0], 4));
}

export function createSailboat(): Mesh {
  const sail = (colour: string, ...positions: number[]): Mesh => paint(fromTriangles({ positions }), colour);
  return join(
    ball(coral, [1.1, 0.3, 0.35], [0, 0.05, 0], 6),
    rod(wood, [0, 0, 0], [0, 2.3, 0], 0.03),
    sail(white, -1, 0.5, 0.3, -0.03, 0.5, 0, -0.03, 2.3, 0),
    sail(COLORS.yellow, 0.05, 0.45, 0, 1, 0.4, 0, 0.05, 2, 0),
  );
}

export function createPine(height: number): Mesh {
  const tiers = repeat(4, (i) => {
    const [radius, base] = [0.3 - 0.06 * i, 0.14 + 0.19 * i];
    return [
      rod('#2f6350', [0, base, 0], [0, base + 0.32, 0], radius, 0, 9),
      rod('#f4f8ff', [0, base + 0.07, 0], [0, base + 0.33, 0], 0.82 * radius, 0, 9),
    ];
  });
  return place(join(rod('#6d4c2f', [0, 0, 0], [0, 0.2, 0], 0.04), ...tiers.flat()), [0, 0, 0], undefined, height);
}

export function createSnowman(): Mesh {
  return join(
    ball('#fafcff', 0.32, [0, 0.24, 0]),
    ball('#fafcff', 0.23, [0, 0.66, 0]),
    ball('#fafcff', 0.16, [0, 0.98, 0]),
    rod(coral, [0, 0.83, 0], [0, 0.89, 0], 0.16, 0.14),
    rod('#f28a2e', [0, 0.98, -0.14], [0, 0.97, -0.3], 0.028, 0.003),
    rod(dark, [0, 1.1, 0], [0, 1.12, 0], 0.17),
    rod(dark, [0, 1.1, 0], [0, 1.28, 0], 0.1),
    ...[-1, 1].map((side) => ball(dark, 0.018, [0.06 * side, 1.03, -0.14], 3)),
    ...[-1, 1].map((side) => rod('#6d4c2f', [0.18 * side, 0.72, 0], [0.52 * side, 0.92, 0], 0.014, 0.007, 5)),
  );
}
