import { checkFinite } from '@engine/math/check';
import { invalidArgument } from '../arguments';
import type { Transform } from '../shape/transform';
import { FIXED } from '../space/obstacle';
import type { PartOptions } from './body';
import { LinkedBody } from './linked-body';

export function createPart(id: number, options: PartOptions): LinkedBody {
  const { bsp, position, rotation, scale = 1, matrix, layer, data } = options;
  if (!bsp) throw invalidArgument('bsp', bsp, 'what buildBsp or loadBsp returned');
  const part = new LinkedBody(id, { bsp, position, rotation, layer, data });
  const transform = part.transform as Transform;
  const axes = [transform.x, transform.y, transform.z];
  if (matrix) {
    if (matrix.length !== 16) throw invalidArgument('matrix.length', matrix.length, '16 numbers');
    [...axes, part.position].forEach((column, i) => {
      column.takePoint('A column of matrix', { x: matrix[4 * i], y: matrix[4 * i + 1], z: matrix[4 * i + 2] });
    });
  } else {
    const factors = typeof scale === 'number' ? [scale, scale, scale] : [scale?.x, scale?.y, scale?.z];
    axes.forEach((axis, i) => {
      const factor = checkFinite('scale', factors[i]);
      axis.takePoint('scale', { x: axis.x * factor, y: axis.y * factor, z: axis.z * factor });
    });
  }
  if (!transform.finish()) {
    throw invalidArgument(matrix ? 'matrix' : 'scale', matrix ?? scale, 'one that flattens no axis to nothing');
  }
  part.matrix = [...axes, part.position].flatMap(({ x, y, z }, i) => [x, y, z, +(i === 3)]);
  part.firmness = FIXED;
  if (layer === undefined) part.layer = -1;
  return part;
}
