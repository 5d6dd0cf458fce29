import { lowestBit, wordsFor } from '../bits';
import { Flow } from '../flow/flow';
import type { Passages } from '../flow/graph';
import { listTargets } from '../flow/targets';
import type { Cells } from '../space/cells';
import type { Space } from '../space/portals';
import { longestSide } from '../space/winding';
import type { SampledSight } from './chunks';

/**
 * Finds which faces a sample of the eye's cells see, to guide the making of chunks. It prefers cells that face the
 * fronts of triangles, since players are seldom inside walls. A poor sample makes poor chunks, never wrong ones.
 */
export function sampleSight(
  space: Space,
  cells: Cells,
  eyeCells: number[],
  passages: Passages,
  faceCount: number,
): SampledSight {
  const fronts = new Int32Array(cells.count);
  space.patches.forEach((patches, pocket) => {
    for (const { flush } of patches) if (Math.abs(flush) === 1) fronts[cells.cellOf[pocket]] += flush;
  });
  const words = 8;
  const facing = eyeCells.filter((cell) => fronts[cell] > 0);
  const pool = facing.length >= 32 ? facing : eyeCells;
  const count = Math.min(32 * words, pool.length);
  const sample = Array.from({ length: count }, (_, i) => pool[Math.floor((i * pool.length) / count)]);

  const flow = new Flow({ ...passages, ...listTargets(space.patches, faceCount, (face) => face) });
  const bits = new Int32Array(faceCount * words);
  sample.forEach((cell, i) => {
    const seen = flow.from(cell).row.subarray(wordsFor(cells.count));
    seen.forEach((word, at) => {
      for (let rest = word | 0; rest !== 0; rest &= rest - 1)
        bits[(32 * at + lowestBit(rest)) * words + (i >> 5)] |= 1 << i;
    });
  });
  const sizes = sample.map((cell) => longestSide(cells.boxes[cell])).sort((a, b) => a - b);
  return { bits, words, width: 12 * sizes[count >> 1] };
}
