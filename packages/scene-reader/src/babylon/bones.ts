import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';

/** A skeleton's matrices, compared once a frame however many meshes it moves. */
export class Bones {
  /** Sixteen numbers for each bone, from a mesh's rest pose to its present one. */
  matrices = new Float32Array(0);
  /** Goes up when they change. */
  version = 0;
  private frame = -1;

  update(skeleton: Skeleton, mesh: Mesh, frame: number, betweenFrames: boolean): void {
    if (this.frame === frame) return;
    this.frame = frame;
    // Babylon prepares only the skeletons that a camera sees, and each only once in a frame.
    skeleton.prepare(betweenFrames);
    const matrices = skeleton.getTransformMatrices(mesh);
    if (this.matrices.length !== matrices.length) this.matrices = new Float32Array(matrices.length);
    const copy = this.matrices;
    let same = 0;
    while (same < copy.length && copy[same] === matrices[same]) same++;
    if (same === copy.length) return;
    copy.set(matrices);
    this.version++;
  }
}
