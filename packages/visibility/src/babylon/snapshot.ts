// Reading all of every mesh in each frame took 27 ms for 10,000 meshes, nearly all of it spent waiting for memory, where
// the culling itself took under 1. But a hidden mesh matters only if it may have come into sight: by moving, by changing
// its shape, or by being drawn through walls. So a plain mesh that was hidden is compared in those few things alone. If it
// is then seen, it is read in full, and the frame is culled again should it have changed.
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { DrawnMesh } from '@engine/scene-reader';

/** What the meshes of one material share. In each frame the first of them is read in full, and speaks for the rest. */
export interface MaterialNews {
  frame: number;
  isChanged: boolean;
}

/** A plain mesh as it was when it was last read: one that is still, rigid, and all of one material. */
export class Snapshot {
  private matrix: Matrix | null = null;
  private matrixFlag = 0;
  private own: Mesh | null = null;
  private material: Material | null = null;
  private geometry: Geometry | null = null;
  private positions: unknown = null;
  private indices: unknown = null;
  private group = 0;
  private side = 0;
  private isAlwaysActive = false;
  /** Null where the mesh is not plain. */
  news: MaterialNews | null = null;

  constructor(private readonly mesh: AbstractMesh) {}

  take({ source }: DrawnMesh, newsOf: (material: Material) => MaterialNews): void {
    const { mesh } = this;
    const own = source?.mesh;
    const part = source?.parts[0];
    this.news = null;
    if (!own?.geometry || !part?.material || source?.parts.length !== 1 || source.geometry?.isUpdatable) return;
    if (part.count !== own.getTotalIndices() || part.material !== (own.material ?? part.material)) return;
    if (own !== (mesh.isAnInstance ? Reflect.get(mesh, 'sourceMesh') : mesh)) return;
    this.matrix = mesh.getWorldMatrix();
    this.matrixFlag = this.matrix.updateFlag;
    this.own = own;
    this.material = own.material;
    this.geometry = own.geometry;
    this.positions = own.geometry.getVertexBuffer('position');
    this.indices = own.geometry.getIndices();
    this.group = own.renderingGroupId;
    this.side = own.material?.sideOrientation ?? own.sideOrientation;
    this.isAlwaysActive = mesh.alwaysSelectAsActiveMesh;
    if (this.holds()) this.news = newsOf(part.material);
  }

  /** Whether the mesh is still plain, and still in the same place and shape. */
  holds(): boolean {
    const { mesh, material } = this;
    const own = this.own as Mesh;
    const geometry = this.geometry as Geometry;
    const matrix = mesh.computeWorldMatrix();
    if (matrix !== this.matrix || matrix.updateFlag !== this.matrixFlag) return false;
    if (own.material !== material || own.geometry !== geometry || own.renderingGroupId !== this.group) return false;
    if (own.skeleton || own.morphTargetManager || own.hasThinInstances || own.hasLODLevels) return false;
    if (geometry.getVertexBuffer('position') !== this.positions || geometry.getIndices() !== this.indices) return false;
    if (own.renderOutline || own.edgesRenderer || own.ignoreCameraMaxZ) return false;
    if (mesh.edgesRenderer || mesh.showBoundingBox || mesh.alwaysSelectAsActiveMesh !== this.isAlwaysActive)
      return false;
    return !mesh.actionManager && (material?.sideOrientation ?? own.sideOrientation) === this.side;
  }
}
