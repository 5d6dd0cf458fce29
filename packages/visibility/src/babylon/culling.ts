import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { ISmartArrayLike } from '@babylonjs/core/Misc/smartArray.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { copyVec3, createBox, createFrustum, createVec3, type BoxLike } from '@engine/math';
import type { Pvs } from '../pvs';
import type { LightLike } from '../query/lights';
import { createView, type PvsView } from '../query/view';
import { drawCulled } from './debug-view';
import type { CullingOptions } from './enable-culling';
import type { LevelMesh } from './level-mesh';

/** The culling of one scene. */
export interface Culling {
  /** The baked level. Save it with `savePvs` and pass its `url`, and players need not bake. */
  readonly pvs: Pvs;
  /** What the camera that was drawn last may see. */
  readonly view: PvsView;
  /** While false, the scene is culled by the frustum alone. */
  enabled: boolean;
  /**
   * While true the eye stays where it was, so that you can fly round and look. The eye is drawn in yellow, what the level
   * hides from it in red, and what lies outside its frustum in grey.
   */
  frozen: boolean;
  /**
   * A baked occluder that has moved or is no longer drawn, or null. While there is one, the scene is culled by the
   * frustum alone, since the bake no longer holds.
   */
  readonly displaced: AbstractMesh | null;
  /** False only where the light reaches nothing that the camera sees. */
  isLightVisible(light: Light): boolean;
  /** False only where the camera cannot see the mesh's shadow from that light. */
  isShadowVisible(light: Light, mesh: AbstractMesh): boolean;
  /** Puts the scene and its meshes back as they were. Disposing of the scene does this too. */
  dispose(): void;
}

const PERSPECTIVE_CAMERA = 0;
const DIRECTIONAL_LIGHT = 1;
const HEMISPHERIC_LIGHT = 3;

export class SceneCulling implements Culling {
  readonly pvs: Pvs;
  readonly view: PvsView;
  enabled = true;
  displaced: AbstractMesh | null = null;
  readonly dispose: () => void;
  private readonly scene: Scene;
  private readonly options: CullingOptions;
  private readonly level: LevelMesh[];
  private readonly levelByMesh: Map<AbstractMesh, LevelMesh>;
  private readonly frustum = createFrustum();
  private readonly meshes: ISmartArrayLike<AbstractMesh> = { data: [], length: 0 };
  private readonly subMeshes: ISmartArrayLike<SubMesh> = { data: [], length: 0 };
  private readonly box = createBox();
  private readonly pointLight = { position: createVec3(), range: Infinity, blockedByLevel: false };
  private readonly sun = { direction: createVec3() };
  /** Where the camera was at the latest frame. It is NaN until the first. */
  private readonly eye = createVec3(NaN, NaN, NaN);
  private outline: AbstractMesh | null = null;
  private hasWarned = false;

  constructor(scene: Scene, pvs: Pvs, level: LevelMesh[], options: CullingOptions, onDispose: () => void) {
    this.scene = scene;
    this.pvs = pvs;
    this.view = createView(pvs);
    this.options = options;
    this.level = level;
    this.levelByMesh = new Map(level.map((entry) => [entry.mesh, entry]));

    // These two are the scene's own hooks for a spatial index. What was there before, such as an octree, still counts.
    const { getActiveMeshCandidates: listMeshes, getActiveSubMeshCandidates: listSubMeshes } = scene;
    let isDisposed = false;
    const cullMeshes: typeof listMeshes = () => (isDisposed ? listMeshes() : this.cullMeshes(listMeshes()));
    const cullSubMeshes: typeof listSubMeshes = (mesh) => this.cullSubMeshes(mesh) ?? listSubMeshes(mesh);
    scene.getActiveMeshCandidates = cullMeshes;
    scene.getActiveSubMeshCandidates = cullSubMeshes;
    this.dispose = () => {
      if (isDisposed) return;
      isDisposed = true;
      this.frozen = false;
      this.view.update(null);
      if (scene.getActiveMeshCandidates === cullMeshes) scene.getActiveMeshCandidates = listMeshes;
      if (scene.getActiveSubMeshCandidates === cullSubMeshes) scene.getActiveSubMeshCandidates = listSubMeshes;
      for (const entry of level) entry.detach();
      scene.onDisposeObservable.remove(observer);
      onDispose();
    };
    const observer = scene.onDisposeObservable.add(this.dispose);
  }

  get frozen(): boolean {
    return this.outline !== null;
  }

  set frozen(frozen: boolean) {
    if (frozen === this.frozen) return;
    this.outline?.dispose(false, true);
    this.outline = null;
    if (frozen) this.outline = this.drawOutline();
  }

  private drawOutline(): AbstractMesh {
    const { scene, pvs, view, eye, frustum } = this;
    const chunked = this.level.filter(
      ({ mesh, isInPlace }) => isInPlace && (!this.keeps(mesh) || this.cullSubMeshes(mesh)),
    );
    const boxed = scene.meshes.filter((mesh) => !this.levelByMesh.get(mesh)?.isInPlace && !this.keeps(mesh));
    return drawCulled(scene, { pvs, view, eye, frustum }, chunked, boxed);
  }

  private cullMeshes(candidates: ISmartArrayLike<AbstractMesh>): ISmartArrayLike<AbstractMesh> {
    if (!this.frozen) this.followCamera();
    else if (Number.isNaN(this.eye.x)) {
      // It was frozen before it had seen a frame, so it keeps this one.
      this.followCamera();
      this.outline?.dispose(false, true);
      this.outline = this.drawOutline();
    }
    const { meshes } = this;
    meshes.length = 0;
    for (let i = 0; i < candidates.length; i++) {
      if (this.keeps(candidates.data[i])) meshes.data[meshes.length++] = candidates.data[i];
    }
    // Else the list would keep disposed meshes alive.
    if (meshes.data.length > candidates.length) meshes.data.length = meshes.length;
    return meshes;
  }

  private followCamera(): void {
    const { scene, frustum, level } = this;
    const camera = scene.activeCamera;
    if (!camera || !scene.frustumPlanes) return this.view.update(null);

    copyVec3(camera.globalPosition, this.eye);
    this.displaced = null;
    for (let i = 0; i < level.length; i++) if (!level[i].check(camera.layerMask)) this.displaced = level[i].mesh;
    if (this.displaced && !this.hasWarned) {
      this.hasWarned = true;
      (this.options.onWarning ?? console.warn)(
        `Culling is paused while "${this.displaced.name}" is moved or hidden, since it was baked as a wall. ` +
          'Leave it out of the meshes option of enableCulling.',
      );
    }

    for (let i = 0; i < 6; i++) {
      const { normal, d } = scene.frustumPlanes[i];
      frustum.planes[4 * i] = normal.x;
      frustum.planes[4 * i + 1] = normal.y;
      frustum.planes[4 * i + 2] = normal.z;
      frustum.planes[4 * i + 3] = -d;
    }
    // The bake holds only for sight lines that start at one point and meet every wall.
    const hasOneEye = camera.mode === PERSPECTIVE_CAMERA && camera.rigCameras.length === 0 && !scene.clipPlane;
    const eye = this.enabled && hasOneEye && !this.displaced ? camera.globalPosition : null;
    this.view.update(eye, scene.skipFrustumClipping ? undefined : frustum);
  }

  private isExempt(mesh: AbstractMesh): boolean {
    // A later rendering group is drawn over the walls, and an action manager's triggers run only for candidates.
    if (mesh.alwaysSelectAsActiveMesh || mesh.infiniteDistance || mesh.renderingGroupId !== 0) return true;
    return !!mesh.actionManager || this.options.culls?.(mesh) === false;
  }

  private keeps(mesh: AbstractMesh): boolean {
    const entry = this.levelByMesh.get(mesh);
    if (entry?.isInPlace) return entry.isSeenBy(this.view) || this.isExempt(mesh);
    return this.isExempt(mesh) || this.view.isBoxVisible(this.boxOf(mesh));
  }

  private cullSubMeshes(mesh: AbstractMesh): ISmartArrayLike<SubMesh> | null {
    const entry = this.levelByMesh.get(mesh);
    // Instances that were made since the bake are drawn through these same submeshes, from other places.
    if (!entry?.chunked || !entry.isInPlace || mesh.hasInstances || mesh.hasThinInstances) return null;
    // Outside its compatibility mode, WebGPU records one range of indices for each submesh.
    if (this.isExempt(mesh) || !this.scene.getEngine().compatibilityMode) return null;
    const { subMeshes } = this;
    const { maxDrawCalls = 16 } = this.options;
    subMeshes.length = 0;
    for (let i = 0; i < entry.chunked.length; i++) entry.chunked[i].list(this.view, maxDrawCalls, subMeshes);
    return subMeshes;
  }

  private boxOf(mesh: AbstractMesh): BoxLike {
    mesh.computeWorldMatrix();
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    const { min, max } = this.box;
    min.x = minimumWorld.x;
    min.y = minimumWorld.y;
    min.z = minimumWorld.z;
    max.x = maximumWorld.x;
    max.y = maximumWorld.y;
    max.z = maximumWorld.z;
    return this.box;
  }

  isLightVisible(light: Light): boolean {
    const plain = this.describe(light);
    return !plain || this.view.isLightVisible(plain);
  }

  isShadowVisible(light: Light, mesh: AbstractMesh): boolean {
    const plain = this.describe(light);
    return !plain || mesh.alwaysSelectAsActiveMesh || this.view.isShadowVisible(plain, this.boxOf(mesh));
  }

  /** Null for a light that comes from no one point or direction. */
  private describe(light: Light): LightLike | null {
    if (light.getTypeID() >= HEMISPHERIC_LIGHT) return null;
    const source = light as ShadowLight;
    const hasParent = source.computeTransformedInformation();
    if (light.getTypeID() === DIRECTIONAL_LIGHT) {
      this.sun.direction = hasParent ? source.transformedDirection : source.direction;
      return this.sun;
    }
    this.pointLight.position = hasParent ? source.transformedPosition : source.position;
    this.pointLight.range = light.range;
    this.pointLight.blockedByLevel = this.view.cell >= 0 && light.shadowEnabled && !!this.options.levelBlocksLight;
    return this.pointLight;
  }
}
