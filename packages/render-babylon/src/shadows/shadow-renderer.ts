import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { drawDebugView, type ShadowDebugView } from './gpu/debug-pass';
import { Painter } from './gpu/painter';
import type { ProgramName } from './gpu/programs';
import { Adoption } from './lighting/adoption';
import { LightSet, type LightLimits } from './lighting/light-set';
import { LightTable } from './lighting/light-table';
import { MaterialFeed } from './lighting/material-feed';
import { MethodTable } from './methods/method-table';
import type { ShadowCulling } from './plan/layer-plan';
import { MeshRecords } from './scene/mesh-records';
import { Survey, type MeshRules } from './scene/survey';
import type { ShadowStats } from './shadows';
import { ShapeStore } from './shapes/shape-store';
import { View } from './view';

/** What can change from frame to frame. */
export interface ShadowSettings {
  softness: number;
  debug: ShadowDebugView | null;
  culling: ShadowCulling | undefined;
}

/** Runs the stages of a frame at the right moments of the scene's rendering. */
export class ShadowRenderer {
  readonly records = new MeshRecords();
  readonly methods = new MethodTable();
  readonly stats: ShadowStats = { lights: 0, shadowedLights: 0, casters: 0, drawCalls: 0 };
  /** The programs that frames need. */
  readonly programs: ProgramName[] = ['depth', 'volume', 'resolve'];
  private readonly shapes: ShapeStore;
  private readonly painter: Painter;
  private readonly survey: Survey;
  private readonly feed: MaterialFeed;
  private readonly adoption: Adoption;
  private readonly views = new Map<Camera, View>();
  private readonly unshadowed: LightTable;
  private unshadowedAt = -1;
  /** The camera whose frame has begun, and the view that was prepared for it. */
  private camera: Camera | undefined;
  private view: View | undefined;
  private readonly undo: (() => void)[] = [];

  constructor(
    private readonly scene: Scene,
    rules: MeshRules,
    private readonly limits: LightLimits,
    private readonly settings: ShadowSettings,
  ) {
    const engine = scene.getEngine();
    this.shapes = new ShapeStore(engine);
    this.painter = new Painter(engine);
    this.survey = new Survey(scene, this.records, this.shapes, rules);
    this.feed = new MaterialFeed(scene, this.records, this.survey, () => this.getUnshadowedLights());
    this.adoption = new Adoption(scene, this.records, this.feed, this.methods);
    this.unshadowed = new LightTable(engine, new LightSet(scene, limits));

    this.watch(scene.onBeforeCameraRenderObservable, (camera) => (this.camera = camera));
    this.watch(scene.onBeforeRenderTargetsRenderObservable, () => this.prepareFrame());
    this.watch(scene.onBeforeDrawPhaseObservable, () => this.beginDrawing());
    this.watch(scene.onAfterDrawPhaseObservable, () => this.finishFrame());
    this.watch(scene.onCameraRemovedObservable, (camera) => {
      this.views.get(camera)?.release();
      this.views.delete(camera);
    });
    this.watch(engine.onContextRestoredObservable, () => this.release());
    scene.addIsReadyCheck(this);
    this.adopt();
    this.hasPrograms();
  }

  /** Part of the scene's own readiness. */
  isReady(): boolean {
    const debugs = !this.settings.debug || this.painter.programs.isReady('silhouette');
    return !this.adopt() && this.hasPrograms() && debugs;
  }

  dispose(): void {
    for (const undo of this.undo) undo();
    this.scene.removeIsReadyCheck(this);
    this.methods.dispose();
    this.adoption.dispose();
    this.records.clear(this.scene.meshes);
    this.release();
    this.painter.programs.dispose();
  }

  private watch<Event>(observable: Observable<Event>, callback: (event: Event) => void): void {
    const observer = observable.add(callback);
    this.undo.push(() => observable.remove(observer));
  }

  private adopt(): boolean {
    this.feed.prepare();
    return this.adoption.update(this.settings.softness > 0);
  }

  private hasPrograms(): boolean {
    let ready = true;
    for (let i = 0; i < this.programs.length; i++) ready = this.painter.programs.isReady(this.programs[i]) && ready;
    return ready;
  }

  private prepareFrame(): void {
    const { camera, scene, survey, painter, feed, settings } = this;
    this.camera = undefined;
    if (!camera) {
      // The scene also says this once a frame for its own render targets, before any camera.
      if (scene.customRenderTargets.length > 0) this.adopt();
      return;
    }

    let view = this.views.get(camera);
    if (!view) this.views.set(camera, (view = new View(scene, survey, painter, this.limits)));
    this.view = view;
    this.adopt();
    survey.run(camera);
    this.methods.update(survey.castingMeshes);
    view.plan(camera, this.adoption.lights, settings.culling);
    view.table.aim(view.projection, scene.floatingOriginOffset, settings);
    view.table.invalidate();

    painter.drawCalls = 0;
    feed.masks = 'missing';
    if (view.opaque.plan.passCount + view.blended.plan.passCount > 0 && this.hasPrograms()) {
      painter.shapes = this.shapes.texture.upload();
      feed.view = view;
      feed.masks = 'drawing';
      view.render(camera);
      feed.masks = 'ready';
      feed.view = undefined;
    }
    this.count(view);
  }

  private beginDrawing(): void {
    const { view, feed } = this;
    const { engine } = this.painter;
    const samples = engine._currentRenderTarget?.samples ?? (engine.getCreationOptions().antialias ? 4 : 1);
    feed.view = view;
    feed.matchesMask = samples === 1 && engine.getRenderWidth() === engine.getRenderWidth(true);
  }

  private finishFrame(): void {
    const { view, scene } = this;
    const { debug } = this.settings;
    this.view = this.feed.view = undefined;
    if (!view || !debug || this.feed.masks !== 'ready') return;
    drawDebugView(debug, view.opaque.plan, view.projection, scene.getProjectionMatrix().asArray(), this.painter);
    scene.resetCachedMaterial();
  }

  private count({ lights: { slots } }: View): void {
    const { stats } = this;
    stats.lights = stats.shadowedLights = 0;
    for (let slot = 0; slot < slots.length; slot++) {
      const state = slots[slot];
      if (state) stats.lights++;
      if (state && state.shade > 0) stats.shadowedLights++;
    }
    stats.casters = this.survey.casters.length;
    stats.drawCalls = this.painter.drawCalls;
  }

  private getUnshadowedLights(): LightTable {
    const { unshadowed, scene } = this;
    if (this.unshadowedAt !== scene.getRenderId()) {
      this.unshadowedAt = scene.getRenderId();
      unshadowed.lights.update(this.adoption.lights, true, undefined, undefined);
      unshadowed.invalidate();
    }
    return unshadowed;
  }

  private release(): void {
    for (const view of this.views.values()) view.release();
    this.unshadowed.release();
    this.shapes.texture.release();
    this.feed.release();
  }
}
