// Reading a mesh in full goes through some thirty objects, and in a large scene nearly all the time is spent waiting for
// them to come from memory. Most meshes are plain: one run of triangles in one material, at full visibility, with no thin
// instances or morph targets. Such a mesh stays as it was read while a few of its own settings do, and the versions of
// what it shares. Only its matrix and its bones then have to be followed.
import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { MOVED, POSED } from '../drawn';
import { copyMatrix, isFlattened } from '../numbers';
import type { Pose } from '../pose';
import type { Bones } from './bones';
import type { DrawnGeometry } from './drawn-geometry';
import type { DrawnMesh } from './drawn-mesh';
import type { MaterialSnapshot } from './material-snapshot';
import { levelOfDetail, sourceOf } from './meshes';
import type { SceneReader } from './scene-reader';
import type { SharedStates } from './shared-states';

/** What `follow` gives for a mesh that has to be read in full. */
export const STALE = -1;

/** A plain mesh as it was when it was last read in full. It is for use within `scene.render`. */
export class MeshSnapshot {
  /** The mesh that holds its geometry and its levels of detail. */
  readonly master: Mesh;
  /** The level that is drawn, or null while there is nothing to follow. */
  private level: Mesh | null = null;
  private readonly shared: SharedStates;
  private matrix: Matrix | null = null;
  private matrixFlag = 0;
  private world: Float64Array | null = null;
  private settings = 0;
  private subMesh: SubMesh | null = null;
  private start = 0;
  private count = 0;
  private geometry: DrawnGeometry | null = null;
  private geometryVersion = 0;
  private material: MaterialSnapshot | null = null;
  private materialVersion = 0;
  private skeleton: Skeleton | null = null;
  private bones: Bones | null = null;
  private bonesVersion = 0;
  private pose: Pose | null = null;

  constructor(
    readonly mesh: AbstractMesh,
    reader: SceneReader,
  ) {
    this.master = sourceOf(mesh);
    this.shared = reader.shared;
  }

  /** Call it right after the mesh has been read in full. Tells whether the mesh can be followed. */
  take({ source, isShown, world }: DrawnMesh): boolean {
    const { mesh, master, shared } = this;
    this.drop();
    if (!isShown || source?.parts.length !== 1 || !source.geometry?.isIndexed) return false;
    const { mesh: level, geometry, pose } = source;
    const part = source.parts[0];
    if (!part.material || part.material !== level.material || !isPlain(level)) return false;
    if (level !== master && level.billboardMode !== 0) return false;
    this.level = level;
    this.subMesh = part.subMesh;
    this.start = part.start;
    this.count = part.count;
    this.geometry = geometry;
    this.geometryVersion = geometry.version;
    this.material = shared.materialSnapshot(part.material);
    this.materialVersion = this.material.version;
    this.skeleton = level.skeleton;
    this.pose = pose;
    this.bones = level.skeleton && pose && shared.bones(level.skeleton, level);
    this.bonesVersion = this.bones?.version ?? 0;
    this.matrix = mesh.getWorldMatrix();
    this.matrixFlag = this.matrix.updateFlag;
    this.world = world;
    this.settings = readSettings(level, this.material);
    return true;
  }

  get isTaken(): boolean {
    return this.level !== null;
  }

  /** Makes `follow` give `STALE` until the next `take`. */
  drop(): void {
    this.level = null;
  }

  /**
   * Takes the place of reading the mesh in one frame, and gives `MOVED` and `POSED`, or else `STALE`. It keeps the
   * matrix and the pose of what was read up to date. `selectsLevels` says that the scene has a `customLODSelector`.
   */
  follow(camera: Camera | null, selectsLevels: boolean): number {
    const { mesh, master, level } = this;
    if (!level || !mesh.isEnabled() || !mesh.isVisible || mesh.isBlocked || !this.holds(level)) return STALE;
    // Babylon does not draw a mesh that is scaled by 0. Unless the matrix is frozen, it is quicker to see that there.
    if (mesh.isWorldMatrixFrozen && mesh.scaling.hasAZeroComponent) return STALE;
    const matrix = mesh.getWorldMatrix();
    if (selectsLevels || level !== master || master.hasLODLevels) {
      if (levelOfDetail(mesh, camera) !== level || !(master.visibility > 0)) return STALE;
      if (level !== master && level.billboardMode !== 0) return STALE;
    }
    let changes = 0;
    if (matrix !== this.matrix || matrix.updateFlag !== this.matrixFlag) {
      if (isFlattened(matrix.asArray())) return STALE;
      this.matrix = matrix;
      this.matrixFlag = matrix.updateFlag;
      if (copyMatrix(matrix.asArray(), this.world as Float64Array)) changes = MOVED;
    }
    return this.bones ? changes | this.followBones(this.bones, level) : changes;
  }

  private holds(level: Mesh): boolean {
    const { frame } = this.shared;
    const subMesh = this.subMesh as SubMesh;
    const geometry = this.geometry as DrawnGeometry;
    const material = this.material as MaterialSnapshot;
    if (level.geometry !== geometry.geometry || level.material !== material.material || !isPlain(level)) return false;
    if (level.skeleton !== this.skeleton || level.subMeshes?.length !== 1 || level.subMeshes[0] !== subMesh)
      return false;
    if (subMesh.indexStart !== this.start || subMesh.indexCount !== this.count) return false;
    geometry.update(frame);
    material.update(frame);
    if (geometry.version !== this.geometryVersion || material.version !== this.materialVersion) return false;
    return readSettings(level, material) === this.settings;
  }

  private followBones(bones: Bones, level: Mesh): number {
    bones.update(this.skeleton as Skeleton, level, this.shared.frame, false);
    if (bones.version === this.bonesVersion) return 0;
    this.bonesVersion = bones.version;
    this.pose?.update();
    return POSED;
  }
}

function isPlain(mesh: Mesh): boolean {
  if (mesh.visibility !== 1 || mesh.hasThinInstances || mesh.isUnIndexed || !mesh.computeBonesUsingShaders)
    return false;
  return !mesh.morphTargetManager && !mesh.bakedVertexAnimationManager && mesh.overrideRenderingFillMode === null;
}

function readSettings(mesh: Mesh, material: MaterialSnapshot): number {
  const rig = mesh.skeleton ? (mesh.numBoneInfluencers << 1) | +mesh.skeleton.needInitialSkinMatrix : 0;
  return material.alphaModeOf(mesh) | (+mesh.hasVertexAlpha << 2) | (mesh.sideOrientation << 3) | (rig << 5);
}
