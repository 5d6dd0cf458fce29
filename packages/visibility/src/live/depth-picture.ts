import { checkCount } from '@engine/math/check';
import type { LiveStage } from './stage';

/** Pixels as red, green, blue and alpha bytes, from the top left. An `ImageData` is one. */
export interface PictureLike {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Four bytes for each pixel. */
  readonly data: Uint8ClampedArray | Uint8Array;
}

const NEAR = [255, 236, 190];
const FAR = [70, 52, 96];
const OPEN = [16, 96, 200];

/** Paints the depth buffer: pale where an occluder is near, dark where it is far, and blue where there is none. */
export function paintDepth(stage: LiveStage<unknown>, { width, height, data }: PictureLike): void {
  checkCount('picture.data.length', data?.length, 4 * width * height, undefined, 'BAD_ARGUMENT');
  const depths = new Float32Array(width * height).map((_, i) => {
    const u = ((i % width) + 0.5) / width;
    return stage.frame === 0 ? -Infinity : Math.log(stage.nearnessAt(u, 1 - (Math.floor(i / width) + 0.5) / height));
  });
  const nearest = depths.reduce((most, depth) => Math.max(most, depth), -Infinity);
  const farthest = depths.reduce((least, depth) => (depth > -Infinity ? Math.min(least, depth) : least), Infinity);
  depths.forEach((depth, i) => {
    const share = (nearest - depth) / (nearest - farthest || 1);
    for (let c = 0; c < 3; c++) data[4 * i + c] = depth > -Infinity ? NEAR[c] + share * (FAR[c] - NEAR[c]) : OPEN[c];
    data[4 * i + 3] = 255;
  });
}
