import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { BACK, BOTH_SIDES, FRONT, RESHAPED, RESTYLED } from '../drawn';
import { NO_PLANES, PartSurface } from '../part-surface';
import { FAN, LIST, STRIP, WIREFRAME, type DrawnGeometry } from './drawn-geometry';
import type { MaterialState } from './material-state';
import type { SharedStates } from './shared-states';

const CLOCKWISE = 0;
const NO_TRIANGLES = new Uint32Array(0);

/** One submesh: its triangles, and how they are drawn. */
export class DrawnPart extends PartSurface {
  /** Null where Babylon has no material for it. A gap in a multi-material is not drawn. */
  material: Material | null = null;
  /** Where its run starts among the mesh's indices, or among its vertices where it has no indices. */
  start = -1;
  count = 0;
  /** Whether its run is triangles at all, rather than lines or points. */
  hasTriangles = false;
  /** Whether `triangles` has each one's corners in another order than the mesh's own indices. */
  isReversed = false;
  /** Whether the run is a plain list, rather than a strip or a fan. */
  isList = true;
  private mode = LIST;
  private isIndexed = true;
  private list: Uint32Array | undefined;
  private state: MaterialState | null = null;
  private clipVersion = -1;

  constructor(
    readonly subMesh: SubMesh,
    private readonly geometry: DrawnGeometry,
  ) {
    super();
  }

  /**
   * Three vertex numbers a triangle, with strips and fans unrolled. In the mesh's own space, the front of abc is where
   * (b − a) × (c − a) points, in either handedness. Meshes that share a geometry share this array: do not write to it.
   */
  get triangles(): Uint32Array {
    if (!this.hasTriangles) return NO_TRIANGLES;
    return (this.list ??= this.geometry.triangles(this.start, this.count, this.mode, this.isIndexed, this.isReversed));
  }

  /** Gives `RESHAPED` and `RESTYLED` for what changed. */
  update(mesh: Mesh, isSolid: boolean, shared: SharedStates): number {
    const { subMesh } = this;
    const root = mesh.material as (Material & Partial<MultiMaterial>) | null;
    // `subMesh.getMaterial` answers for whichever pass is being drawn, so it is asked only for the default material.
    const material = !root
      ? subMesh.getMaterial()
      : root.getSubMaterial
        ? root.getSubMaterial(subMesh.materialIndex)
        : root;
    let changes = 0;
    if (material !== this.material) {
      this.material = material;
      this.state = material && shared.material(material);
      changes = RESTYLED;
    }
    this.state?.update(shared.frame);
    const fillMode = mesh.overrideRenderingFillMode ?? material?.fillMode ?? LIST;
    if (this.updateRun(mesh, isSolid, fillMode)) changes |= RESHAPED;
    if (this.updateSurface(mesh, fillMode, !material && root !== null)) changes |= RESTYLED;
    return changes;
  }

  private updateRun(mesh: Mesh, isSolid: boolean, fillMode: number): boolean {
    const { subMesh } = this;
    const mode = fillMode === WIREFRAME ? LIST : fillMode;
    const hasTriangles = isSolid && (mode === LIST || mode === STRIP || mode === FAN);
    const isIndexed = !mesh.isUnIndexed && this.geometry.isIndexed;
    const start = isIndexed ? subMesh.indexStart : subMesh.verticesStart;
    const count = isIndexed ? subMesh.indexCount : subMesh.verticesCount;
    // By default Babylon draws the side that we call the back, in either handedness. Meshes from glTF say otherwise.
    const isClockwise = (this.material?.sideOrientation ?? mesh.sideOrientation) === CLOCKWISE;
    const isReversed = isClockwise === mesh.getScene().useRightHandedSystem;
    const isSameRun = start === this.start && count === this.count && isIndexed === this.isIndexed;
    if (isSameRun && mode === this.mode && isReversed === this.isReversed && hasTriangles === this.hasTriangles)
      return false;
    this.start = start;
    this.count = count;
    this.isIndexed = isIndexed;
    this.mode = mode;
    this.isList = mode === LIST;
    this.isReversed = isReversed;
    this.hasTriangles = hasTriangles;
    this.list = undefined;
    return true;
  }

  private updateSurface(mesh: Mesh, fillMode: number, isGap: boolean): boolean {
    const { material, state } = this;
    const scene = mesh.getScene();
    // Babylon draws vertices with no indices only where the mesh says that it has none.
    const isDrawn = this.hasTriangles && (this.isIndexed || mesh.isUnIndexed) && !isGap && !material?.disableColorWrite;
    const culls = material?.backFaceCulling ?? true;
    this.sides = !isDrawn ? 0 : !culls ? BOTH_SIDES : (material?.cullBackFaces ?? true) ? FRONT : BACK;
    this.isBlended = material ? material.needAlphaBlendingForMesh(mesh) : mesh.visibility < 1 || mesh.hasVertexAlpha;
    this.isAlphaTested = material?.needAlphaTestingForMesh(mesh) ?? false;
    this.isWireframe = fillMode === WIREFRAME || scene.forceWireframe || scene.forcePointsCloud;
    this.transmits = state?.transmits ?? false;
    this.mayMoveVertices =
      this.hasTriangles && (state?.movesVertices === true || mesh.bakedVertexAnimationManager?.isEnabled === true);
    this.mayDiscard = state?.discards ?? false;
    this.clipPlaneCount = state?.clipPlaneCount ?? 0;
    this.clipPlanes = state?.clipPlanes ?? NO_PLANES;
    const isRestyled = this.updateStyle(state?.keepsDepth !== false);
    const alpha = this.isBlended ? (material?.alpha ?? 1) * mesh.visibility : 1;
    const clipVersion = state?.clipVersion ?? 0;
    if (!isRestyled && alpha === this.alpha && clipVersion === this.clipVersion) return false;
    this.alpha = alpha;
    this.clipVersion = clipVersion;
    return true;
  }
}
