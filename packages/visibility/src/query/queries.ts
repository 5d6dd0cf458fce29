import type { BoxLike, Vec3Like } from '@engine/math';
import { hasBit, wordsFor } from '../bits';
import { checkIndex, tablesOf, type Pvs } from '../pvs';
import { rowWords } from '../tables';
import { searchProbe, setProbe } from './box-search';
import { ALL, findCell, rowOf } from './find-cell';
import { NO_PLANES } from './frustum';

/**
 * False only where nothing in the box can be seen from the eye, in any direction. Every door counts as open. For doors,
 * for many boxes a frame, and to narrow by a frustum, use {@link createView}.
 * @example monster.visible = isBoxVisible(pvs, camera.position, monster.bounds);
 */
export function isBoxVisible(pvs: Pvs, eye: Vec3Like, box: BoxLike): boolean {
  const row = rowOf(pvs, findCell(pvs, eye));
  setProbe(box);
  return row === ALL || searchProbe(pvs, tablesOf(pvs), row, ALL, NO_PLANES, null);
}

/** False only where no point of cell `to` can be seen from any point of cell `from`, which may be -1 for outside. */
export function isCellVisible(pvs: Pvs, from: number, to: number): boolean {
  checkIndex('cell', to, pvs.cellCount);
  return sees(pvs, from, to);
}

/** False only where no part of a chunk can be seen from any point of cell `from`, which may be -1 for outside. */
export function isChunkVisible(pvs: Pvs, from: number, chunk: number): boolean {
  checkIndex('chunk', chunk, pvs.chunkCount);
  return sees(pvs, from, 32 * wordsFor(pvs.cellCount) + chunk);
}

function sees(pvs: Pvs, from: number, bit: number): boolean {
  if (from !== -1) checkIndex('cell', from, pvs.cellCount);
  const row = rowOf(pvs, from);
  return row === ALL || hasBit(tablesOf(pvs).rows, row * rowWords(pvs.cellCount, pvs.chunkCount), bit);
}
