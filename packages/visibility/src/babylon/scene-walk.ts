import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { EffectLayer } from '@babylonjs/core/Layers/effectLayer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { isShown, RESHAPED, RESTYLED, SceneReader, type DrawnMesh } from '@engine/scene-reader';
import { watchThinUploads } from '@engine/scene-reader/internals/culling';
import type { SceneCullingOptions } from '../scene/api';
import { KEPT, NOT_DRAWN, NOT_READY, UNBOUNDED, type TrackedMesh } from '../scene/tracked-mesh';
import { isReadyToDraw, rulesOf } from './mesh-rules';
import { listPartialLayers } from './other-passes';
import { Snapshot, type MaterialNews } from './snapshot';

type Tracked = TrackedMesh<DrawnMesh>;

/** How many rendering groups Babylon has unless it is told otherwise. */
const GROUPS = 4;

/** Reads a Babylon scene's meshes for one camera after another, and works out the rules for each. */
export class SceneWalk {
  private readonly reader = new SceneReader();
  private frame = 0;
  private camera: Camera | null = null;
  private layerMask = 0;
  private listed: Set<AbstractMesh> | null = null;
  private readonly layers: EffectLayer[] = [];
  private layerCount = 0;
  private priority = 0;
  /** Whether a hidden mesh whose snapshot holds may go unread in this walk. */
  private maySkip = false;
  /** Depth is cleared between rendering groups, so only one is culled: that with the most meshes. */
  private mainGroup = 0;
  private readonly groupCounts = new Array<number>(GROUPS).fill(0);
  private readonly news = new WeakMap<Material, MaterialNews>();
  private readonly thinUploads = new Map<Tracked, ReturnType<typeof watchThinUploads>>();

  /** `apply` takes a mesh that has just been read, with Babylon's rules for it. */
  constructor(
    private readonly scene: Scene,
    private readonly options: SceneCullingOptions<AbstractMesh>,
    private readonly apply: (tracked: Tracked, rules: number) => void,
  ) {}

  /** With a list, only those meshes are drawn. With no camera, every mesh is read at its finest. */
  begin(camera: Camera | null, listed: Set<AbstractMesh> | null, checksLayers: boolean): void {
    const { scene, groupCounts, mainGroup, priority } = this;
    for (let group = 0; group < groupCounts.length; group++) {
      if (groupCounts[group] > 2 * groupCounts[this.mainGroup]) this.mainGroup = group;
    }
    groupCounts.fill(0);
    this.frame++;
    this.camera = camera;
    this.listed = listed;
    this.layerMask = camera && checksLayers ? camera.layerMask : 0;
    this.layerCount = listPartialLayers(scene, this.layers);
    this.priority = scene.performancePriority;
    // A hidden wall still matters to a light that it blocks.
    const needsAll = !camera || scene.customLODSelector !== undefined || this.options.levelBlocksLight === true;
    this.maySkip = !needsAll && mainGroup === this.mainGroup && priority === this.priority;
    this.reader.beginFrame();
  }

  /** The reader's record of a mesh that is new to the culling. */
  meet(mesh: AbstractMesh): DrawnMesh {
    return this.reader.read(mesh, this.camera);
  }

  /** Brings a mesh up to date, as far as it needs to be while it is hidden. */
  visit(tracked: Tracked): void {
    const { mesh, rules } = tracked;
    const snapshot = tracked.snapshot as Snapshot | null;
    const news = snapshot?.news;
    if (this.maySkip && snapshot && news && snapshot.holds() && !this.isKept(mesh)) {
      if (news.frame !== this.frame) {
        this.read(tracked);
        news.frame = this.frame;
        news.isChanged = (tracked.drawn.changes & (RESTYLED | RESHAPED)) !== 0 || tracked.rules !== rules;
      } else if (news.isChanged) this.read(tracked);
      else this.groupCounts[this.mainGroup]++;
    } else if (!this.maySkip || rules < 0 || tracked.drawn.isShown || isShown(mesh)) this.read(tracked);
  }

  private isKept(mesh: AbstractMesh): boolean {
    for (let layer = 0; layer < this.layerCount; layer++) if (this.layers[layer].hasMesh(mesh)) return true;
    return this.options.culls?.(mesh) === false;
  }

  private read(tracked: Tracked): void {
    const { mesh, drawn } = tracked;
    const { groupCounts, layerMask } = this;
    tracked.readFrame = this.frame;
    this.reader.refresh(drawn, this.camera);
    const { source } = drawn;
    let rules = (layerMask && !(mesh.layerMask & layerMask)) || this.listed?.has(mesh) === false ? NOT_DRAWN : 0;
    if (source && drawn.isShown) {
      const group = source.mesh.renderingGroupId;
      const { useReverseDepthBuffer } = this.scene.getEngine();
      groupCounts[group] = (groupCounts[group] ?? 0) + 1;
      rules |= group === this.mainGroup ? rulesOf(mesh, source, this.priority, useReverseDepthBuffer) : UNBOUNDED;
      if (source.thinInstanceCount > 0 && this.hasStaleInstances(tracked)) rules |= UNBOUNDED;
      for (let layer = 0; layer < this.layerCount; layer++) if (this.layers[layer].hasMesh(mesh)) rules |= KEPT;
      rules |= tracked.rules < 0 ? this.readinessOf(tracked) : tracked.rules & NOT_READY;
    }
    this.apply(tracked, rules);
    const snapshot = (tracked.snapshot ??= new Snapshot(mesh)) as Snapshot;
    if (tracked.rules & (NOT_DRAWN | UNBOUNDED | KEPT) || tracked.reach > 0 || tracked.awaitsShape)
      snapshot.news = null;
    else snapshot.take(drawn, this.newsOf);
  }

  private readonly newsOf = (material: Material): MaterialNews => {
    let news = this.news.get(material);
    if (!news) this.news.set(material, (news = { frame: 0, isChanged: false }));
    return news;
  };

  private hasStaleInstances(tracked: Tracked): boolean {
    let uploads = this.thinUploads.get(tracked);
    if (!uploads && tracked.mesh.isAnInstance) return false;
    if (!uploads) this.thinUploads.set(tracked, (uploads = watchThinUploads(tracked.mesh as Mesh)));
    return uploads.isStale();
  }

  private readinessOf({ drawn }: Tracked): number {
    // An engine with no canvas draws nothing, and has no shaders to wait for.
    return !this.scene.getEngine().getRenderingCanvas() || isReadyToDraw(drawn) ? 0 : NOT_READY;
  }

  /**
   * Makes sure of a mesh that was seen, since only what is seen can have hidden anything. True where it was not as the
   * culling took it to be.
   */
  confirm(tracked: Tracked): boolean {
    const { version } = tracked;
    if (tracked.readFrame !== this.frame) this.read(tracked);
    const rules = tracked.isOccluder ? (tracked.rules & ~NOT_READY) | this.readinessOf(tracked) : tracked.rules;
    if (rules !== tracked.rules) tracked.update(0, rules, tracked.reach);
    return tracked.version !== version;
  }

  forget(tracked: Tracked): void {
    this.thinUploads.get(tracked)?.stop();
    this.thinUploads.delete(tracked);
  }
}
