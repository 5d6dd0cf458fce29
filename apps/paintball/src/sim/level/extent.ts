import { createBox, type BoxLike, type Vec3Like } from '@engine/math';
import type { Triangles } from '../triangles';

/** The box left when a share of the triangles' corners is cut from each end of each axis. It ignores a ground sheet or a stray face. */
export function trimmedBox({ positions, indices }: Triangles, share: number): BoxLike {
  const box = createBox();
  const stride = Math.ceil(indices.length / 30_000);
  (['x', 'y', 'z'] as const).forEach((name, axis) => {
    const values = Float32Array.from(
      { length: Math.ceil(indices.length / stride) },
      (_, i) => positions[indices[i * stride] * 3 + axis],
    ).sort();
    const cut = Math.floor((values.length - 1) * share);
    box.min[name] = values[cut];
    box.max[name] = values[values.length - 1 - cut];
  });
  return box;
}

/** The median corner, axis by axis: where a level's detail is. */
export function middleOf(mesh: Triangles): Vec3Like {
  return trimmedBox(mesh, 0.5).min;
}
