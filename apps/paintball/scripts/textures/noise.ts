import type { Random } from '@engine/math';
import { SIZE } from './relief';

/** Smooth tiling noise from 0 to 1, with `across` by `down` bumps in its coarsest of three octaves. */
export function createNoise(random: Random, across: number, down = across): (x: number, y: number) => number {
  const octaves = [1, 2, 4].map((scale) => createOctave(random, across * scale, down * scale));
  return (x, y) => (4 * octaves[0](x, y) + 2 * octaves[1](x, y) + octaves[2](x, y)) / 7;
}

function createOctave(random: Random, across: number, down: number): (x: number, y: number) => number {
  const lattice = Float32Array.from({ length: across * down }, random);
  const at = (column: number, row: number): number => lattice[(row % down) * across + (column % across)];
  const ease = (t: number): number => t * t * (3 - 2 * t);
  return (x, y) => {
    const u = ((x + SIZE) / SIZE) * across;
    const v = ((y + SIZE) / SIZE) * down;
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const [s, t] = [ease(u - column), ease(v - row)];
    const top = at(column, row) * (1 - s) + at(column + 1, row) * s;
    const bottom = at(column, row + 1) * (1 - s) + at(column + 1, row + 1) * s;
    return top * (1 - t) + bottom * t;
  };
}
