import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { BACK, EVERYTHING, FRONT, MOVED, POSED, RESHAPED, RESTYLED, SHOWN_CHANGED } from '../drawn';
import { growByPlacedBox, isMirrored, placeWithin } from '../numbers';
import type { DrawnPart } from './drawn-part';
import type { DrawnSource } from './drawn-source';

/** One mesh or instance as it is drawn now. A *copy* is one place where it is drawn: itself, or a thin instance. */
export class DrawnMesh {
  /** Whether Babylon draws it when a camera of its layer looks at it. */
  isShown = false;
  /** The level of detail that is drawn, or null where that is nothing. */
  source: DrawnSource | null = null;
  /** What changed since it was last read, as bits such as `MOVED`. */
  changes = EVERYTHING;
  /** How many reads in a row have found no change. */
  unchangedFor = 0;
  /** The mesh's own world matrix. */
  readonly world = new Float64Array(16);
  copyCount = 0;
  /** The world matrix of each copy, sixteen numbers apiece. */
  matrices: Float64Array = this.world;
  /** The reader's frame in which it was last read. */
  frame = -1;
  private matrix: Matrix | null = null;
  private matrixFlag = -1;
  private shapeVersion = -1;
  private styleVersion = -1;
  private thinVersion = -1;
  private poseVersion = -1;

  constructor(readonly mesh: AbstractMesh) {}

  /** Whether a copy's matrix is a mirror, which puts each triangle's front on the other side of (b − a) × (c − a). */
  isMirrored(copy: number): boolean {
    return isMirrored(this.matrices, 16 * copy);
  }

  /** The sides of a part that one copy shows. Babylon allows for a mirrored mesh, but not for a mirrored thin instance. */
  sidesOf(part: DrawnPart, copy: number): number {
    const { sides } = part;
    if (this.matrices === this.world || isMirrored(this.world) === this.isMirrored(copy)) return sides;
    return sides === FRONT ? BACK : sides === BACK ? FRONT : sides;
  }

  /** Writes the least and then the greatest x, y and z of a box in the world that holds one copy as it is posed. */
  boundCopy(copy: number, out: Float64Array): void {
    out[0] = out[1] = out[2] = Infinity;
    out[3] = out[4] = out[5] = -Infinity;
    const box = this.source?.bounds;
    if (box && box[0] <= box[3]) growByPlacedBox(box, this.matrices, 16 * copy, out);
  }

  update(frame: number, isShown: boolean, source: DrawnSource | null, matrix: Matrix): void {
    let changes = this.frame < 0 ? EVERYTHING : 0;
    this.frame = frame;
    if (isShown !== this.isShown) changes |= SHOWN_CHANGED;
    this.isShown = isShown;
    if (source !== this.source) changes |= RESHAPED | RESTYLED | POSED | MOVED;
    this.source = source;
    if (this.copyWorld(matrix)) changes |= MOVED;
    if (source) {
      const poseVersion = source.pose?.version ?? -1;
      if (source.shapeVersion !== this.shapeVersion) changes |= RESHAPED;
      if (source.styleVersion !== this.styleVersion) changes |= RESTYLED;
      if (source.thinVersion !== this.thinVersion) changes |= MOVED;
      if (poseVersion !== this.poseVersion) changes |= POSED;
      this.shapeVersion = source.shapeVersion;
      this.styleVersion = source.styleVersion;
      this.thinVersion = source.thinVersion;
      this.poseVersion = poseVersion;
    }
    if (changes & MOVED) this.placeCopies();
    this.changes = changes;
    this.unchangedFor = changes ? 0 : this.unchangedFor + 1;
  }

  /** Babylon's flag goes up whenever it computes the matrix, so the numbers themselves say whether it moved. */
  private copyWorld(matrix: Matrix): boolean {
    if (matrix === this.matrix && matrix.updateFlag === this.matrixFlag) return false;
    this.matrix = matrix;
    this.matrixFlag = matrix.updateFlag;
    const { world } = this;
    const numbers = matrix.asArray();
    let moved = false;
    for (let i = 0; i < 16; i++) {
      moved ||= world[i] !== numbers[i];
      world[i] = numbers[i];
    }
    return moved;
  }

  private placeCopies(): void {
    const { source, world } = this;
    if (!source || source.thinInstanceCount === 0) {
      this.copyCount = source ? 1 : 0;
      this.matrices = world;
      return;
    }
    // Babylon draws a mesh's thin instances in place of the mesh and of its ordinary instances.
    this.copyCount = this.mesh.isAnInstance ? 0 : source.thinInstanceCount;
    if (this.matrices === world || this.matrices.length < 16 * this.copyCount) {
      this.matrices = new Float64Array(this.mesh.isAnInstance ? 0 : source.thinInstances.length);
    }
    for (let at = 0; at < 16 * this.copyCount; at += 16)
      placeWithin(world, source.thinInstances, at, this.matrices, at);
  }
}
