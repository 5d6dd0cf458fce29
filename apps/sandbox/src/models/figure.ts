import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { ball, COLORS, join, repeat, rod, turn } from './parts';

const { skin, blue, coral, white, dark, teal } = COLORS;

/** The length of a thigh, and of a shin. */
export const BONE = 0.17;

/** All above the hips, which are at the origin, but for the arms. */
export function createTorso(winter: boolean): Mesh {
  const girth = (t: number): number => 0.098 - 0.03 * t ** 3;
  const shirt = repeat(6, (i) =>
    rod(
      i % 2 ? white : winter ? coral : blue,
      [0, 0.04 + 0.036 * i, 0],
      [0, 0.076 + 0.036 * i, 0],
      girth(i / 6),
      girth((i + 1) / 6),
      20,
    ),
  );
  // prettier-ignore
  const hat = winter
    ? [ball(teal, [0.108, 0.1, 0.108], [0, 0.41, 0.008]), rod(white, [0, 0.385, 0.008], [0, 0.415, 0.008], 0.112), ball(white, 0.032, [0, 0.53, 0.008], 6)]
    : [turn(['#f3d98b'], [[0, 0.405], [0.185, 0.395], [0.185, 0.402], [0.1, 0.42], [0.1, 0.42], [0.09, 0.47], [0.05, 0.495], [0, 0.5]]), rod(coral, [0, 0.418, 0], [0, 0.44, 0], 0.103, 0.099, 24)];
  const face = [-1, 1].flatMap((side) => [
    ball(dark, 0.011, [0.036 * side, 0.36, -0.091], 4),
    ball('#f08f7d', [0.018, 0.013, 0.01], [0.058 * side, 0.33, -0.074], 4),
  ]);
  return join(
    ball(winter ? blue : coral, [0.1, 0.07, 0.098], [0, 0.03, 0]),
    ...shirt,
    ball(skin, 0.1, [0, 0.35, 0], 12),
    ball('#7a4a2b', [0.103, 0.085, 0.095], [0, 0.365, 0.018]),
    ball(skin, 0.014, [0, 0.338, -0.099], 4),
    ...face,
    ...hat,
  );
}

/** Hangs from the origin. */
export function createArm(winter: boolean): Mesh {
  const sleeve = winter ? coral : blue;
  return join(
    ball(sleeve, 0.034, [0, 0, 0], 6),
    rod(sleeve, [0, 0, 0], [0, -0.06, 0], 0.034),
    rod(winter ? sleeve : skin, [0, 0, 0], [0, -0.19, 0], 0.025, 0.021),
    ball(winter ? teal : skin, 0.029, [0, -0.2, 0], 6),
  );
}

/** Runs from its joint at the origin along +Y. */
export function createBone(colour: string, radius: number, endRadius: number): Mesh {
  return join(ball(colour, radius, [0, 0, 0], 6), rod(colour, [0, 0, 0], [0, BONE, 0], radius, endRadius));
}
