import { clamp } from '@engine/math';
import type { CameraData } from './types';

/** A lens from which a projection can be made. 3ds Max writes a near distance of 0. */
export function usableLens({ fov, near, far }: CameraData): CameraData {
  const end = far > 0 ? far : 1000;
  return { fov: clamp(fov, 1e-3, 3.14), near: near > 0 && near < end ? near : end / 10_000, far: end };
}
