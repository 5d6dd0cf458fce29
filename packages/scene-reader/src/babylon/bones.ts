import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { copyIfChanged } from '../numbers';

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
    if (copyIfChanged(matrices, this.matrices)) this.version++;
  }
}
