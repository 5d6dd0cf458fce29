import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { createRandom, randomBetween } from '@engine/math';
import {
  createBoulder,
  createPalm,
  createParasol,
  createPine,
  createSailboat,
  createSnowman,
  createStarfish,
  createTowel,
} from '../models/landmarks';
import { block, join, place, repeat } from '../models/parts';
import { createBeachBall } from '../models/toys';
import { BOX } from '../world/box';
import { landHeight } from './land';

const PLANKS = ['#b98c5f', '#c79b6c', '#b08258'];

/** The planks that hold the sand in. They overlap its edge a little. */
export function createFrame(): Mesh {
  const thickness = 0.09;
  const [x, z] = [BOX.halfWidth + 0.03, BOX.halfLength + 0.03];
  const height = BOX.wallHeight / PLANKS.length;
  const planks = PLANKS.flatMap((colour, row) =>
    [-1, 1].flatMap((side) => {
      const [y, depth] = [(row + 0.5) * height, thickness - 0.012 * (row % 2)];
      return [
        block(colour, [2 * x, height, depth], [0, y, side * z]),
        block(colour, [depth, height, 2 * z], [side * x, y, 0]),
      ];
    }),
  );
  const postHeight = BOX.wallHeight + 0.04;
  const posts = repeat(4, (i) =>
    block('#9c7049', [0.15, postHeight, 0.15], [i % 2 ? x : -x, postHeight / 2, i < 2 ? z : -z]),
  );
  // Dark, to set off the view of points.
  const floor = block('#7d6142', [2 * x, 0.01, 2 * z], [0, -0.002, 0]);
  return join(...planks, ...posts, floor);
}

export function createBeachObjects(): Mesh {
  return join(
    place(createPalm(2.1, 0.7), [-4.5, 0, -2.1], [0, 0.3, 0]),
    place(createPalm(1.6, 0.6), [-5, 0, -1.9], [0, 2.6, 0]),
    place(createPalm(2.6, 0.8), [6.2, 0, -1.2], [0, 2.7, 0]),
    place(createPalm(2.8, 0.6), [-3.5, 0.1, 8.5], [0, 1, 0]),
    place(createPalm(2.4, 0.9), [5.5, 0.1, 6.5], [0, 4, 0]),
    place(createParasol(), [3.2, 0, -1.9], [0.1, 0, 0.12]),
    place(createTowel(), [3.15, 0, -0.3], [0, -0.3, 0]),
    place(createBeachBall(0.17), [2.6, 0.16, 0.9], [0.6, 0, 0.5]),
    place(createStarfish(), [-2.6, 0.005, 0.7]),
    place(createStarfish(), [0.9, 0.005, -2.6], [0, 1, 0]),
    place(createBoulder([0.6, 0.38, 0.45], 1), [-3.4, 0.05, -4.2]),
    place(createBoulder([0.3, 0.2, 0.26], 2), [-2.6, 0.02, -3.6]),
    place(createBoulder([0.5, 0.26, 0.4], 3), [5.4, 0, -4.6]),
    place(createSailboat(), [7, 0, -30], [0, 0.3, 0.05], 0.8),
  );
}

export function createWinterObjects(): Mesh {
  const random = createRandom('pines');
  const pines = repeat(70, (i) => {
    // None stands so near that the camera could end up inside it.
    const [angle, distance] = [i * 2.4, randomBetween(random, 7.5, 22)];
    const [x, z] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    return place(createPine(randomBetween(random, 1.8, 3.4)), [x, landHeight(x, z, false) - 0.1, z]);
  });
  return join(
    ...pines,
    place(createPine(2.2), [-3.6, 0, -2.6]),
    place(createPine(1.5), [-2.5, 0, -3.4]),
    place(createPine(2), [4, 0, -2.4]),
    place(createSnowman(), [2.1, 0, -2.5], [0, 2.7, 0]),
  );
}
