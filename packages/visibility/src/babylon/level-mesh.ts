import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { EngineError, transformMesh } from '@engine/math';
import type { PvsMesh } from '../bake/options';
import { getChunkIndices } from '../pvs';
import type { PvsView } from '../query/view';
import type { Match } from './match-bake';
import { isOpaque, isShown, isWoundWithNormals } from './mesh-rules';
import { ChunkedSubMesh } from './runs';

/** A submesh, in world space. */
export interface LevelPart {
  positions: ArrayLike<number>;
  indices: Uint32Array;
  occludes: boolean;
  /** Whether it would hide things if it could be seen from both sides. */
  mayOcclude: boolean;
  split: boolean;
}

/** A mesh of the level: what was baked of it, and where its chunks lie. */
export class LevelMesh {
  readonly mesh: AbstractMesh;
  /** One for each submesh that it came with. */
  readonly parts: LevelPart[];
  /** The chunks of each part. */
  chunks: number[][] = [];
  /** One for each submesh, where the mesh was split. */
  chunked: ChunkedSubMesh[] | null = null;
  /** Whether it is as it was baked, as of the last `check`. */
  isInPlace = true;
  private occludes = false;
  private readonly wasShown: boolean;
  private readonly visibility: number;
  private readonly matrix: Matrix;
  private checkedUpdate = -1;
  private hasMoved = false;
  private readonly indices: Uint32Array;
  private sorted: Uint32Array | null = null;
  private readonly subMeshes: SubMesh[];

  constructor(mesh: AbstractMesh, occludes: boolean | undefined) {
    this.mesh = mesh;
    this.matrix = mesh.computeWorldMatrix(true).clone();
    this.wasShown = isShown(mesh);
    this.visibility = mesh.visibility;
    const local = mesh.getVerticesData('position') ?? [];
    const given = mesh.getIndices();
    this.indices = given?.length
      ? Uint32Array.from(given)
      : Uint32Array.from({ length: local.length / 3 }, (_, i) => i);
    this.subMeshes = [...(mesh.subMeshes ?? [])];

    const positions = this.toWorld(local);
    const { geometry, instances } = mesh as Mesh;
    const isShared = mesh.isAnInstance || geometry?.meshes.length !== 1 || instances.length > 0;
    const split = !isShared && !!given?.length && !overlap(this.subMeshes);
    const { x, y, z } = mesh.getBoundingInfo().boundingBox.extendSize;
    const isSheet = x * y * z === 0;
    this.parts = this.subMeshes.map((subMesh) => {
      const { indexStart, indexCount, verticesStart, verticesCount } = subMesh;
      const [start, count] = given?.length ? [indexStart, indexCount] : [verticesStart, verticesCount];
      const material = subMesh.getMaterial();
      // A mesh with thin instances is drawn only where they are.
      const mayOcclude = !mesh.hasThinInstances && (occludes ?? isOpaque(mesh, material));
      return {
        positions,
        indices: this.indices.subarray(start, start + count),
        occludes: mayOcclude && (occludes ?? !(isSheet && material?.backFaceCulling !== false)),
        mayOcclude,
        split,
      };
    });
  }

  private toWorld(positions: ArrayLike<number>): ArrayLike<number> {
    try {
      return transformMesh(this.matrix.asArray(), { positions, indices: this.indices }).positions;
    } catch (cause) {
      if (!(cause instanceof EngineError)) throw cause;
      throw new EngineError(cause.code, `Mesh "${this.mesh.name}": ${cause.message}`, { cause });
    }
  }

  /** Its parts, wound so that their fronts are where their normals point. The bake spends its care on that side. */
  partsToBake(): PvsMesh[] {
    if (isWoundWithNormals(this.mesh, this.indices) === this.matrix.determinant() > 0) return this.parts;
    return this.parts.map((part) => ({
      ...part,
      indices: part.indices.map((_, i, all) => all[i + [0, 1, -1][i % 3]]),
    }));
  }

  /**
   * Takes its chunks, and sorts its triangles by them. The vertices are not touched. A bake that was made elsewhere may
   * count on more of the parts to hide things.
   */
  attach({ pvs, chunks }: Match, isOwnBake: boolean): void {
    this.chunks = this.parts.map((part) => chunks.get(part) ?? []);
    this.occludes = this.parts.some((part) => (isOwnBake ? part.occludes : part.mayOcclude));
    if (this.chunks.flat().length < 2 || !this.parts[0].split || !this.hasBakedShape()) return;
    const sorted = this.indices.slice();
    this.chunked = this.subMeshes.map((subMesh, part) => {
      const starts = [subMesh.indexStart];
      for (const chunk of this.chunks[part]) {
        const indices = getChunkIndices(pvs, chunk, this.parts[part].indices);
        const start = starts[starts.length - 1];
        sorted.set(indices, start);
        starts.push(start + indices.length);
      }
      return new ChunkedSubMesh(subMesh, this.chunks[part][0], starts);
    });
    this.setIndices((this.sorted = sorted));
  }

  isSeenBy(view: PvsView): boolean {
    for (let part = 0; part < this.chunks.length; part++) {
      const chunks = this.chunks[part];
      for (let i = 0; i < chunks.length; i++) if (view.isChunkVisible(chunks[i])) return true;
    }
    return false;
  }

  /** Puts its triangles back in their first order, unless they were replaced since. */
  detach(): void {
    if (this.sorted && this.mesh.getIndices() === this.sorted) this.setIndices(this.indices);
    this.sorted = this.chunked = null;
  }

  private setIndices(indices: Uint32Array): void {
    (this.mesh as Mesh).geometry?.setIndices(indices, null, false, true);
  }

  /** Babylon makes new submeshes whenever a mesh is given new vertices or triangles. */
  private hasBakedShape(): boolean {
    return !this.mesh.isDisposed() && this.mesh.subMeshes?.[0] === this.subMeshes[0];
  }

  /** Updates `isInPlace`. False where the bake counts on this mesh to hide things, and it no longer does. */
  check(layerMask: number): boolean {
    const { mesh } = this;
    if (mesh.isDisposed()) return !this.occludes;
    const matrix = mesh.computeWorldMatrix();
    if (matrix.updateFlag !== this.checkedUpdate) this.hasMoved = !matrix.equalsWithEpsilon(this.matrix, 1e-6);
    this.checkedUpdate = matrix.updateFlag;
    this.isInPlace = !this.hasMoved && !mesh.hasThinInstances && this.hasBakedShape();
    if (!this.occludes) return true;
    // One that was never on show stands in for something that is.
    const isDrawn = mesh.isVisible && mesh.visibility >= this.visibility && (mesh.layerMask & layerMask) !== 0;
    return this.isInPlace && (!this.wasShown || (isDrawn && mesh.isEnabled()));
  }
}

function overlap(subMeshes: SubMesh[]): boolean {
  const sorted = subMeshes.toSorted((a, b) => a.indexStart - b.indexStart);
  return sorted.some(({ indexStart }, i) => i > 0 && indexStart < sorted[i - 1].indexStart + sorted[i - 1].indexCount);
}
