import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { PlacedMesh } from '../placed-mesh';
import type { DrawnSource } from './drawn-source';

/** One of Babylon's meshes or instances as it is drawn now. */
export class DrawnMesh extends PlacedMesh<AbstractMesh, DrawnSource> {
  private matrix: Matrix | null = null;
  private matrixFlag = -1;

  update(frame: number, isShown: boolean, source: DrawnSource | null, matrix: Matrix): void {
    // The flag goes up whenever Babylon computes the matrix, even to the same numbers.
    const isComputed = matrix !== this.matrix || matrix.updateFlag !== this.matrixFlag;
    this.matrix = matrix;
    this.matrixFlag = matrix.updateFlag;
    // Babylon draws a mesh's thin instances in place of the mesh and of its ordinary instances.
    const isReplaced = source !== null && source.thinInstanceCount > 0 && this.mesh.isAnInstance;
    this.place(frame, isShown, source, isComputed ? matrix.asArray() : null, !isReplaced);
  }
}
