import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { RESHAPED, RESTYLED } from '../drawn';
import { thinInstancesOf } from '../internals/meshes';
import { copyIfChanged } from '../numbers';
import type { MeshSource } from '../placed-mesh';
import type { Pose } from '../pose';
import type { DrawnGeometry } from './drawn-geometry';
import { DrawnPart } from './drawn-part';
import { countMorphTargets, createPose, updatePose } from './mesh-pose';
import type { SharedStates } from './shared-states';

const NO_POSITIONS = new Float32Array(0);
const NO_BOUNDS = new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3, 6);

/** Meshes whose triangles are only a means of drawing lines or splats. */
const NOT_SOLID = /Line|GaussianSplatting/;

/** What a mesh and all its instances share: geometry, pose, parts and thin instances. */
export class DrawnSource implements MeshSource {
  geometry: DrawnGeometry | null = null;
  /** Null where neither bones nor morph targets move it. */
  pose: Pose | null = null;
  /** One for each submesh. */
  parts: DrawnPart[] = [];
  /** How many thin instances are drawn in its place, or 0 where it is drawn itself. */
  thinInstanceCount = 0;
  /** Sixteen numbers for each thin instance. */
  thinInstances: Float32Array = NO_POSITIONS;
  /** Each goes up with its kind of change. */
  shapeVersion = 0;
  styleVersion = 0;
  thinVersion = 0;
  private frame = -1;
  private geometryVersion = -1;
  private topologyVersion = -1;
  private thinBuffer: unknown = null;
  private readonly isSolid: boolean;

  constructor(readonly mesh: Mesh) {
    this.isSolid = !NOT_SOLID.test(mesh.getClassName());
  }

  /** x, y, z of each vertex in the present pose, in the mesh's own space. Do not write to it. */
  get positions(): Float32Array {
    return (this.pose ?? this.geometry)?.positions ?? NO_POSITIONS;
  }

  /** The least and then the greatest x, y and z of a box that holds `positions`. It poses no vertex. */
  get bounds(): Float64Array {
    return (this.pose ?? this.geometry)?.bounds ?? NO_BOUNDS;
  }

  /** Whether only the GPU knows where its vertices or its instances are. */
  get isOnGpuOnly(): boolean {
    const { mesh, geometry } = this;
    if (!this.isSolid || !geometry || mesh.getTotalVertices() === 0) return false;
    return !geometry.isReadable || mesh.forcedInstanceCount > this.thinInstanceCount;
  }

  update(shared: SharedStates): void {
    if (this.frame === shared.frame) return;
    this.frame = shared.frame;
    const { mesh } = this;
    const skeleton = mesh.useBones ? mesh.skeleton : null;
    let bones = skeleton && shared.bones(skeleton, mesh);
    if (skeleton && !mesh.computeBonesUsingShaders) {
      mesh.applySkeleton(skeleton); // This rewrites the vertices themselves, at most once a frame.
      bones = null;
    }
    let isNew = (this.geometry?.geometry ?? null) !== mesh.geometry;
    if (isNew) this.geometry = mesh.geometry && shared.geometry(mesh.geometry);
    const { geometry, pose } = this;
    geometry?.update(shared.frame);
    isNew ||= geometry !== null && geometry.topologyVersion !== this.topologyVersion;
    let changes = isNew || (geometry && geometry.version !== this.geometryVersion) ? RESHAPED : 0;
    this.geometryVersion = geometry?.version ?? -1;
    this.topologyVersion = geometry?.topologyVersion ?? -1;

    const targetCount = countMorphTargets(mesh);
    const isSameRig = bones === (pose?.bones ?? null) && targetCount === (pose?.influences.length ?? 0);
    if (isNew || (geometry && !isSameRig) || (pose && pose.bonesPerVertex !== mesh.numBoneInfluencers)) {
      this.pose = geometry && (bones || targetCount > 0) ? createPose(mesh, geometry, bones) : null;
      changes = RESHAPED;
    }
    if (this.pose) updatePose(mesh, this.pose);

    if (isNew || !this.hasSameSubMeshes()) {
      this.listParts();
      changes = RESHAPED;
    }
    for (let i = 0; i < this.parts.length; i++) changes |= this.parts[i].update(mesh, this.isSolid, shared);
    if (changes & RESHAPED) this.shapeVersion++;
    if (changes & RESTYLED) this.styleVersion++;
    if (this.thinInstanceCount > 0 || mesh.hasThinInstances) this.updateThinInstances();
  }

  private listParts(): void {
    const { geometry, mesh } = this;
    this.parts = geometry?.isReadable ? (mesh.subMeshes ?? []).map((each) => new DrawnPart(each, geometry)) : [];
  }

  private hasSameSubMeshes(): boolean {
    const { subMeshes } = this.mesh;
    if (!this.geometry?.isReadable || !subMeshes) return this.parts.length === 0;
    if (subMeshes.length !== this.parts.length) return false;
    for (let i = 0; i < subMeshes.length; i++) if (subMeshes[i] !== this.parts[i].subMesh) return false;
    return true;
  }

  private updateThinInstances(): void {
    const { mesh } = this;
    const { matrixData, matrixBuffer } = thinInstancesOf(mesh);
    const drawn = mesh.forcedInstanceCount || (mesh.thinInstanceCount ?? 0);
    const count = matrixData ? Math.min(drawn, matrixData.length >> 4) : 0;
    const isSame = count === this.thinInstanceCount;
    // What the GPU has of a fixed buffer changes only when Babylon makes a new one.
    if (isSame && matrixBuffer === this.thinBuffer && !matrixBuffer?.isUpdatable()) return;
    this.thinBuffer = matrixBuffer;
    this.thinInstanceCount = count;
    if (matrixData && this.thinInstances.length < 16 * count) this.thinInstances = new Float32Array(matrixData.length);
    if ((matrixData && copyIfChanged(matrixData, this.thinInstances, 16 * count)) || !isSame) this.thinVersion++;
  }
}
