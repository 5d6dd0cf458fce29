import type { Vec3Like } from '@engine/math';

export interface Lens {
  pitch?: number;
  near?: number;
  /** Half the width of an orthographic view, in metres. */
  halfWidth?: number;
}

const FAR = 2000;

/** A right-handed 16:9 camera, 90° wide: its matrix, and the sight line through a place on its screen from -1 to 1. */
export function createCamera(eye: Vec3Like, yaw: number, { pitch = 0, near = 0.1, halfWidth }: Lens = {}) {
  const forward = [Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch), Math.sin(yaw) * Math.cos(pitch)];
  const right = [-Math.sin(yaw), 0, Math.cos(yaw)];
  const up = [-Math.cos(yaw) * Math.sin(pitch), Math.cos(pitch), -Math.sin(yaw) * Math.sin(pitch)];
  const from = [eye.x, eye.y, eye.z];
  const rowOf = (axis: number[], scale: number, shift = 0) => [
    ...axis.map((part) => part * scale),
    shift - scale * axis.reduce((sum, part, i) => sum + part * from[i], 0),
  ];
  const span = FAR - near;
  const rows = [
    rowOf(right, 1 / (halfWidth ?? 1)),
    rowOf(up, 16 / 9 / (halfWidth ?? 1)),
    halfWidth
      ? rowOf(forward, 2 / span, -(FAR + near) / span)
      : rowOf(forward, (FAR + near) / span, (-2 * FAR * near) / span),
    halfWidth ? [0, 0, 0, 1] : rowOf(forward, 1),
  ];
  const toPoint = ([x, y, z]: number[]) => ({ x, y, z });
  return {
    matrix: Float64Array.from({ length: 16 }, (_, i) => rows[i & 3][i >> 2]),
    sightLine(u: number, v: number) {
      const aside = right.map((part, i) => u * part + (9 / 16) * v * up[i]);
      return {
        origin: toPoint(from.map((at, i) => at + near * forward[i] + (halfWidth ?? near) * aside[i])),
        direction: toPoint(forward.map((part, i) => part + (halfWidth ? 0 : aside[i]))),
      };
    },
  };
}

export type Camera = ReturnType<typeof createCamera>;
