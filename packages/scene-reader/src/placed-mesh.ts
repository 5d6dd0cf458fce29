import { BACK, EVERYTHING, FRONT, MOVED, POSED, RESHAPED, RESTYLED, SHOWN_CHANGED, type Surface } from './drawn';
import { copyMatrix, growByPlacedBox, isMirrored, placeWithin } from './numbers';
import type { Pose, RestShape } from './pose';

/** A run of a mesh's triangles, and how it is drawn. */
export interface MeshPart extends Surface {
  /** Three vertex numbers a triangle. Meshes that share a geometry share this array: do not write to it. */
  readonly triangles: Uint32Array;
}

/** What is drawn, apart from where. Code that is written against this serves both renderers. */
export interface MeshSource {
  /** x, y, z of each vertex in the present pose, in the mesh's own space. */
  readonly positions: Float32Array;
  /** The least and then the greatest x, y and z of a box that holds `positions`. */
  readonly bounds: Float64Array;
  /** Shared by the meshes that have the same vertices at rest. */
  readonly geometry: RestShape | null;
  readonly pose: Pose | null;
  readonly parts: readonly MeshPart[];
  readonly isOnGpuOnly: boolean;
  readonly thinInstanceCount: number;
  readonly thinInstances: Float32Array;
  readonly shapeVersion: number;
  readonly styleVersion: number;
  readonly thinVersion: number;
}

/** One mesh or instance as it is drawn now. A *copy* is one place where it is drawn: itself, or a thin instance. */
export class PlacedMesh<Mesh = unknown, Source extends MeshSource = MeshSource> {
  /** Whether the renderer draws it when a camera of its layer looks at it. */
  isShown = false;
  /** The level of detail that is drawn, or null where that is nothing. */
  source: Source | null = null;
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
  private shapeVersion = -1;
  private styleVersion = -1;
  private thinVersion = -1;
  private poseVersion = -1;

  constructor(readonly mesh: Mesh) {}

  /** Whether a copy's matrix is a mirror, which puts each triangle's front on the other side of (b − a) × (c − a). */
  isMirrored(copy: number): boolean {
    return isMirrored(this.matrices, 16 * copy);
  }

  /** The sides of a part that one copy shows. A renderer allows for a mirrored mesh, but not for a mirrored thin instance. */
  sidesOf(part: Surface, copy: number): number {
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

  /** `matrix` is null where it is known to be as it was. `hasCopies` is false where nothing is drawn in its place. */
  place(
    frame: number,
    isShown: boolean,
    source: Source | null,
    matrix: ArrayLike<number> | null,
    hasCopies: boolean,
  ): void {
    let changes = this.frame < 0 ? EVERYTHING : 0;
    this.frame = frame;
    if (isShown !== this.isShown) changes |= SHOWN_CHANGED;
    this.isShown = isShown;
    if (source !== this.source) changes |= RESHAPED | RESTYLED | POSED | MOVED;
    this.source = source;
    if (matrix && copyMatrix(matrix, this.world)) changes |= MOVED;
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
    if (changes & MOVED) this.placeCopies(hasCopies);
    this.changes = changes;
    this.unchangedFor = changes ? 0 : this.unchangedFor + 1;
  }

  private placeCopies(hasCopies: boolean): void {
    const { source, world } = this;
    if (!source || !hasCopies || source.thinInstanceCount === 0) {
      this.copyCount = source && hasCopies ? 1 : 0;
      this.matrices = world;
      return;
    }
    this.copyCount = source.thinInstanceCount;
    if (this.matrices === world || this.matrices.length < 16 * this.copyCount) {
      this.matrices = new Float64Array(source.thinInstances.length);
    }
    for (let at = 0; at < 16 * this.copyCount; at += 16)
      placeWithin(world, source.thinInstances, at, this.matrices, at);
  }
}
