import { readFileSync } from 'node:fs';
import { corpusPath } from '@engine/test-kit/corpus';
import { parseAse, worldMeshes } from '@engine/ase-loader';
import type { PlainMesh } from './page-tools';

/** Open foliage, a lamp of loose pieces, and machines with many seams. */
export const MODELS = ['vega/plant1', 'vega/console', 'vega/ceilinglight2', 'station15/mundo_tree2a', 'plib/door'];

export function loadModel(name: string): PlainMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const mesh of worldMeshes(parseAse(readFileSync(corpusPath('models/ase', `${name}.ase`))))) {
    for (const index of mesh.indices) indices.push(index + positions.length / 3);
    for (const coordinate of mesh.positions) positions.push(coordinate);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}
