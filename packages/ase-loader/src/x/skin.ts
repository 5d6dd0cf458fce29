import { warnOfSingularMatrix } from '../read/hierarchy';
import type { Report } from '../read/report';
import type { SkinBlock } from '../read/skin';
import { isSingular } from '../scene/affine';
import { readMatrix } from './axes';
import type { XObject } from './tree';

/** A mesh's `SkinWeights`, one for each bone. */
export interface XSkin extends SkinBlock {
  /** By a bone's name, the matrix from the mesh into that bone, where it is usable. */
  inverseBindMatrices: Map<string, number[]>;
}

export function readSkin(mesh: XObject, scale: number, report: Report): XSkin | undefined {
  const skin: XSkin = { offset: mesh.offset, bones: new Map(), influences: [], inverseBindMatrices: new Map() };
  for (const { type, numbers, strings, offset } of mesh.children) {
    // Exporters list bones that move nothing.
    if (type !== 'skinweights' || !(numbers[0] > 0)) continue;
    const [count, name = ''] = [numbers[0], strings[0]];
    if (!Number.isInteger(count) || numbers.length < 1 + 2 * count + 16) {
      report.warn(
        'BAD_SKIN',
        offset,
        `${count} weights and a matrix belong here, and are not all there. They were dropped.`,
      );
      continue;
    }
    const bone = skin.bones.size;
    report.limit('joints', skin.bones.set(bone, name).size + 1, offset);
    for (let i = 1; i <= count; i++) skin.influences.push(numbers[i], bone, numbers[count + i]);
    const matrix = readMatrix(numbers, 1 + 2 * count, scale);
    if (isSingular(matrix)) warnOfSingularMatrix(name, offset, report);
    else skin.inverseBindMatrices.set(name, matrix);
  }
  return skin.bones.size > 0 ? skin : undefined;
}
