// Checks that see a field only through its public queries.
import type { ReadonlySand } from '@engine/sand-heightspan';

/** The smallest amount of sand: 1/65536 of a cubic cell. */
export const grainOf = (sand: ReadonlySand) => sand.cellSize ** 3 / 65536;

export function forEachCell(sand: ReadonlySand, visit: (x: number, z: number) => void) {
  const { origin, cellSize } = sand;
  for (let row = 0; row < sand.rows; row++) {
    for (let column = 0; column < sand.columns; column++) {
      visit(origin.x + (column + 0.5) * cellSize, origin.z + (row + 0.5) * cellSize);
    }
  }
}

/** Adds up every span and falling clump, in grains. Throws where spans overlap or sand that does not bond rests on nothing. */
export function countGrains(sand: ReadonlySand) {
  let grains = 0;
  forEachCell(sand, (x, z) => {
    let below = sand.origin.y;
    for (const { bottom, top, material, layer = 0 } of sand.spansAt(x, z)) {
      if (!(bottom >= below && top > bottom)) throw new Error(`Spans overlap at ${x}, ${z}`);
      if (material === 'sand' && bottom !== below && sand.layers[layer].material.cohesion === 0)
        throw new Error(`Sand floats at ${x}, ${z}`);
      if (material === 'sand') grains += Math.round(((top - bottom) / sand.cellSize) * 65536);
      below = top;
    }
  });
  const falling = sand.exportFalling();
  for (let i = 3; i < falling.length; i += 4) grains += Math.round(falling[i] / grainOf(sand));
  return grains;
}

/** The slope and foot of a pile on a bare bed, along 72 directions from a cell's centre, by a line fitted to its flank. */
export function measureCone(sand: ReadonlySand, centre: number, radius: number) {
  const heights = sand.exportHeights();
  const height = (x: number, z: number) => {
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const along = (at: number) => heights[at + column] * (column + 1 - x) + heights[at + column + 1] * (x - column);
    return (along(row * sand.columns) * (row + 1 - z) + along((row + 1) * sand.columns) * (z - row)) / sand.cellSize;
  };
  const slopes = [];
  const radii = [];
  for (let i = 0; i < 72; i++) {
    const angle = (i * Math.PI) / 36;
    const at = (r: number) => height(centre + r * Math.cos(angle), centre + r * Math.sin(angle));
    const slope = (at(0.2 * radius) - at(0.9 * radius)) / (0.7 * radius);
    slopes.push((Math.atan(slope) * 180) / Math.PI);
    radii.push(0.9 * radius + at(0.9 * radius) / slope);
  }
  const range = (values: number[]) => ({ min: Math.min(...values), max: Math.max(...values) });
  return { slope: range(slopes), radius: range(radii), apex: height(centre, centre) };
}

/** The volume that each layer takes in the columns, from the spans. */
export function volumesByLayer(sand: ReadonlySand) {
  const volumes = sand.layers.map(() => 0);
  forEachCell(sand, (x, z) => {
    for (const { bottom, top, material, layer = 0 } of sand.spansAt(x, z)) {
      if (material === 'sand') volumes[layer] += (top - bottom) * sand.cellSize ** 2;
    }
  });
  return volumes;
}

/** The separate hollows deeper than `depth` under a level, each with its cells' bounds. */
export function findPrints(sand: ReadonlySand, level: number, depth: number) {
  const heights = sand.exportHeights();
  const { columns, cellSize, origin } = sand;
  const prints = [];
  for (let first = 0; first < heights.length; first++) {
    if (heights[first] > level - depth) continue;
    const cells = [first];
    heights[first] = Infinity;
    for (const cell of cells) {
      for (const step of [1, columns - 1, columns, columns + 1].flatMap((step) => [step, -step])) {
        if (!(heights[cell + step] <= level - depth)) continue;
        heights[cell + step] = Infinity;
        cells.push(cell + step);
      }
    }
    const xs = cells.map((cell) => origin.x + ((cell % columns) + 0.5) * cellSize);
    const zs = cells.map((cell) => origin.z + (Math.floor(cell / columns) + 0.5) * cellSize);
    const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
    prints.push({ x: mean(xs), z: mean(zs), length: Math.max(...zs) - Math.min(...zs), cells: cells.length });
  }
  return prints;
}
