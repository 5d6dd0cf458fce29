import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { checkMesh, weldMesh, type IndexedMesh } from '@engine/math';
import type { DataTexture } from '../gpu/data-texture';
import { copyIfChanged, countMorphTargets, Deformer, isSkinned } from './deformer';
import { Shape } from './shape';

/** Vertices closer than this share of the mesh's size are one. Generated spheres miss their own seams by a little. */
const WELD_TOLERANCE = 1e-6;

/** Keeps the shape of a run of a mesh's indices in step with the mesh. */
export class ShapeSource {
  /** Absent where the mesh's data cannot be used. */
  shape: Shape | undefined;
  /** The frame in which it was last brought up to date. */
  frame = -1;
  /** The frame in which its own run was last asked for. */
  askedAt = -1;
  private readonly buffer: unknown;
  private readonly indices: unknown;
  private readonly rig: number;
  private readonly rest: Float32Array;
  private readonly updatable: boolean;
  private deformer: Deformer | undefined;
  private sources: Uint32Array = new Uint32Array(0);

  /** `rewritten` says that the application changes the positions themselves, so vertices that coincide may part. */
  constructor(
    mesh: Mesh,
    private readonly texture: DataTexture,
    readonly start: number,
    readonly count: number,
    public rewritten: boolean,
  ) {
    const buffer = (this.buffer = mesh.getVertexBuffer('position'));
    this.indices = mesh.geometry?._indices;
    this.rig = describeRig(mesh);
    this.updatable = buffer?.isUpdatable() ?? false;
    this.rest = Float32Array.from(mesh.getVerticesData('position') ?? []);
  }

  /** Throws an EngineError if the mesh's data is unsound. */
  build(mesh: Mesh, casts: boolean): void {
    const { start, count, rest } = this;
    const all = mesh.isUnIndexed ? null : mesh.getIndices();
    const indices = new Uint32Array(count - (count % 3)).map((_, i) => (all ? all[start + i] : start + i));
    const deformer = (this.deformer = this.rig || this.rewritten ? new Deformer(mesh) : undefined);
    const source = checkMesh({ positions: rest, indices });
    const twins = casts && !this.rewritten ? findTwins(source, deformer) : undefined;

    const numbers = new Int32Array(rest.length / 3).fill(-1);
    const sources: number[] = [];
    for (let i = 0; i < indices.length; i++) {
      const vertex = twins ? twins[indices[i]] : indices[i];
      if (numbers[vertex] < 0) numbers[vertex] = sources.push(vertex) - 1;
      indices[i] = numbers[vertex];
    }
    this.sources = Uint32Array.from(sources);
    const positions = new Float32Array(sources.length * 3).map(
      (_, i) => rest[sources[Math.floor(i / 3)] * 3 + (i % 3)],
    );
    this.shape = new Shape({ positions, indices }, casts, !deformer);
    deformer?.readPose();
    deformer?.pose(rest, this.sources, this.shape);
  }

  /** Follows the mesh's pose. False if the shape must be built again. */
  update(mesh: Mesh): boolean {
    if (this.indices !== mesh.geometry?._indices || this.rig !== describeRig(mesh)) return false;
    if (this.buffer !== mesh.getVertexBuffer('position')) return false;
    // Nothing announces an update of a vertex buffer, so one that can be updated is compared.
    const positions = this.updatable ? mesh.getVerticesData('position') : null;
    const moved = positions?.length === this.rest.length && copyIfChanged(positions, this.rest, 0);
    if (moved && !this.rewritten) {
      this.rewritten = true;
      return false;
    }
    if (!this.deformer || !this.shape || !(this.deformer.readPose() || moved)) return true;
    // Most skinned casters are far from every light or out of sight, and a box is enough to find that out.
    if (!this.rewritten && this.deformer.bound(this.rest, this.shape.box)) this.shape.finishPose = this.pose;
    else this.pose();
    return true;
  }

  private readonly pose = (): void => {
    const { shape } = this;
    if (!shape) return;
    shape.finishPose = undefined;
    this.deformer?.pose(this.rest, this.sources, shape);
    this.texture.write(shape.texels, shape.base);
  };
}

/** A number that changes when bones or morph targets come or go, and is 0 for a mesh with neither. */
export function describeRig(mesh: Mesh): number {
  return countMorphTargets(mesh) * 2 + (isSkinned(mesh) ? 1 : 0);
}

/** For each vertex, the first one that is always in the same place. */
function findTwins(mesh: IndexedMesh, deformer: Deformer | undefined): Uint32Array {
  const { positions } = mesh;
  let size = 0;
  for (let i = 0; i < positions.length; i++) size = Math.max(size, Math.abs(positions[i] - positions[i % 3]));
  const { remap, sources } = weldMesh(mesh, { tolerance: size * WELD_TOLERANCE });
  return remap.map((welded, vertex) =>
    deformer?.movesAlike(vertex, sources[welded]) === false ? vertex : sources[welded],
  );
}
