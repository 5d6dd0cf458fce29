import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { FrameList } from './frame-list';
import type { Placement } from './placement';

/** The receivers that share one depth buffer and one mask. */
export class Layer {
  /** Drawn from their shapes, all at once. */
  readonly placements = new FrameList<Placement>();
  /** Drawn by their own materials, since those move vertices or discard pixels. */
  readonly subMeshes = new FrameList<SubMesh>();
  /** The centre and half size of everything in the layer. */
  readonly boxes = new FrameList<Float64Array>();
  /** Whether any of them belongs to a figure. */
  showsFigures = false;

  clear(): void {
    this.placements.length = this.subMeshes.length = this.boxes.length = 0;
    this.showsFigures = false;
  }

  addBox(box: Float64Array, figure: number): void {
    this.boxes.push(box);
    this.showsFigures ||= figure !== 0;
  }
}
