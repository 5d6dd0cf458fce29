import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IndexedMesh } from '@engine/math';
import { mergeMeshes, readLevel } from '@engine/math/levels';
import { CORPUS } from './corpus-folder';
import { noteSkipped, skipRunningTest } from './skipped';

/** From the smallest to the largest. */
export const LEVEL_NAMES = ['nav_test', 'dungeon', 'oa_dm2', 'truck-town', 'oacmpdm1'] as const;
export type LevelName = (typeof LEVEL_NAMES)[number];

/** For `describe.runIf(hasCorpus())`. Name the files that are read outside a test, and it asks for those too. */
export function hasCorpus(...paths: string[]): boolean {
  if (!existsSync(CORPUS)) {
    noteSkipped('The corpus of real files is absent. `npm run corpus` fetches it, or CORPUS_DIR names it.');
    return false;
  }
  const absent = paths.filter((path) => !existsSync(join(CORPUS, path)));
  for (const path of absent) noteSkipped(`The corpus lacks ${path}.`);
  return absent.length === 0;
}

/** The path of a corpus file, such as `corpusPath('levels/dungeon.obj')`. Where it is absent, the running test is skipped. */
export function corpusPath(...parts: string[]): string {
  if (!hasCorpus(parts.join('/'))) skipRunningTest();
  return join(CORPUS, ...parts);
}

/** The levels that are there. A fetched corpus lacks those that were converted from other formats. */
export function presentLevels(): LevelName[] {
  return LEVEL_NAMES.filter((name) => hasCorpus(`levels/${name}.obj`));
}

/** A corpus level as one mesh. */
export async function loadLevel(name: LevelName): Promise<IndexedMesh & { positions: Float32Array }> {
  const { meshes } = await readLevel(readFileSync(corpusPath('levels', `${name}.obj`)), { name });
  return mergeMeshes(meshes) as IndexedMesh & { positions: Float32Array };
}
