import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { IndexedMesh } from '@engine/math';
import { mergeMeshes, readLevel } from '@engine/math/levels';
import { REPOSITORY } from './paths';

/** Other people's levels and models. They keep their own licences, so they lie outside the repository. */
const CORPUS = resolve(REPOSITORY, process.env.CORPUS_DIR ?? '../shared/corpus');

/** From the smallest to the largest. */
export const LEVEL_NAMES = ['nav_test', 'dungeon', 'oa_dm2', 'truck-town', 'oacmpdm1'] as const;
export type LevelName = (typeof LEVEL_NAMES)[number];

let saidSkipping = false;

/** For `describe.runIf(hasCorpus())`. Where the corpus is absent, it says so. */
export function hasCorpus(): boolean {
  if (existsSync(CORPUS)) return true;
  if (!saidSkipping)
    process.stderr.write(`Skipping what needs the corpus: ${CORPUS} is absent. CORPUS_DIR names it.\n`);
  saidSkipping = true;
  return false;
}

/** The path of a corpus file, such as `corpusPath('levels/dungeon.obj')`. */
export function corpusPath(...parts: string[]): string {
  return join(CORPUS, ...parts);
}

/** A corpus level as one mesh. */
export async function loadLevel(name: LevelName): Promise<IndexedMesh & { positions: Float32Array }> {
  const { meshes } = await readLevel(readFileSync(corpusPath('levels', `${name}.obj`)), { name });
  return mergeMeshes(meshes) as IndexedMesh & { positions: Float32Array };
}
