import { WIDTHS } from '../animation/pose';
import type { TrackProperty } from '../animation/types';
import type { Report } from '../read/report';
import { decomposeAffine } from '../scene/affine';
import { readMatrix } from './axes';
import type { XObject } from './tree';

/** The kinds of `AnimationKey`, by their number. The format's own documents disagree on whether matrices are 3 or 4. */
const KINDS = ['rotation', 'scale', 'position', 'matrix', 'matrix'] as const;
const NUMBERS_A_KEY = { ...WIDTHS, matrix: 16 };

/** The keys of one property, right-handed and in order of time, which is still in the file's ticks. */
export interface TickedKeys {
  property: TrackProperty;
  ticks: number[];
  values: number[];
}

/** Reads an `AnimationKey`. One that holds matrices gives a list for each of their parts. */
export function readKeys({ numbers, offset }: XObject, scale: number, report: Report): TickedKeys[] {
  const kind = KINDS[numbers[0]];
  if (!kind) {
    report.warn('NOT_READ', offset, `Keys of type ${numbers[0]} are not read. Export positions, rotations and scales.`);
    return [];
  }
  // A key is its tick, the count of its numbers, and those.
  const width = NUMBERS_A_KEY[kind];
  const starts: number[] = [];
  for (let at = 2; starts.length < numbers[1] && numbers[at + 1] === width && at + 2 + width <= numbers.length;) {
    starts.push(at);
    at += 2 + width;
  }
  if (starts.length !== numbers[1])
    report.warn('WRONG_COUNT', offset, `${numbers[1]} keys are declared, and ${starts.length} were found.`);
  if (starts.length === 0) return [];
  if (starts.some((at, i) => i > 0 && numbers[at] < numbers[starts[i - 1]])) {
    report.warn('KEY_ORDER', offset, 'These keys are not in order of time. They were sorted.');
    starts.sort((a, b) => numbers[a] - numbers[b]);
  }
  const ticks = starts.map((at) => numbers[at]);
  if (kind === 'matrix')
    return splitMatrices(
      ticks,
      starts.map((at) => readMatrix(numbers, at + 2, scale)),
    );

  const values: number[] = [];
  for (const at of starts) {
    const [a, b, c, d] = [numbers[at + 2], numbers[at + 3], numbers[at + 4], numbers[at + 5]];
    if (kind === 'position') values.push(a * scale, b * scale, 0 - c * scale);
    else if (kind === 'scale') values.push(a, b, c);
    else {
      // The file has w first, and stores the inverse of the turn.
      const length = Math.hypot(a, b, c, d);
      if (length > 0) values.push(b / length, c / length, 0 - d / length, a / length);
      else values.push(0, 0, 0, 1);
    }
  }
  return [{ property: kind, ticks, values }];
}

function splitMatrices(ticks: number[], matrices: number[][]): TickedKeys[] {
  const parts = matrices.map(decomposeAffine);
  const shears = parts.some(({ scaleAxis }) => scaleAxis.w !== 1);
  return (['position', 'rotation', 'scale', ...(shears ? (['scaleAxis'] as const) : [])] as const).map((property) => ({
    property,
    ticks,
    values: parts.flatMap(({ [property]: part }) =>
      'w' in part ? [part.x, part.y, part.z, part.w] : [part.x, part.y, part.z],
    ),
  }));
}
