import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { MaskPass } from './gpu/mask-pass';
import type { Painter } from './gpu/painter';
import { LightSet, type LightLimits } from './lighting/light-set';
import { LightTable } from './lighting/light-table';
import { DrawList } from './plan/draw-list';
import { LayerPlan, type ShadowCulling } from './plan/layer-plan';
import { Projection } from './plan/projection';
import type { FrameList } from './scene/frame-list';
import type { Survey } from './scene/survey';

/** The lights and masks of one camera. WebGPU uploads before it draws, so two cameras cannot share their data. */
export class View {
  readonly projection = new Projection();
  readonly lights: LightSet;
  readonly table: LightTable;
  readonly opaque: MaskPass;
  /** The nearest see-through receivers have a mask of their own. */
  readonly blended: MaskPass;
  private readonly list: DrawList;

  constructor(
    private readonly scene: Scene,
    private readonly survey: Survey,
    private readonly painter: Painter,
    limits: LightLimits,
  ) {
    const { projection } = this;
    this.list = new DrawList(painter.engine, projection);
    this.lights = new LightSet(scene, limits);
    this.table = new LightTable(painter.engine, this.lights);
    this.opaque = new MaskPass(scene, painter, projection, new LayerPlan(survey.opaque, true, this.list, projection));
    this.blended = new MaskPass(
      scene,
      painter,
      projection,
      new LayerPlan(survey.blended, false, this.list, projection),
    );
  }

  /** Chooses the lights, and lists what must be drawn for them. */
  plan(camera: Camera, lights: FrameList<ShadowLight>, culling: ShadowCulling | undefined): void {
    const { projection, survey } = this;
    const { engine } = this.painter;
    const size = camera.outputRenderTarget?.getSize();
    projection.width = Math.max(1, Math.round((size?.width ?? engine.getRenderWidth(true)) * camera.viewport.width));
    projection.height = Math.max(
      1,
      Math.round((size?.height ?? engine.getRenderHeight(true)) * camera.viewport.height),
    );
    projection.update(camera, survey.opaque.boxes, survey.blended.boxes);
    this.lights.update(lights, survey.ignoresRange, projection, culling);
    this.list.length = 0;
    this.opaque.plan.update(this.lights, survey.casters, culling);
    this.blended.plan.update(this.lights, survey.casters, culling);
  }

  /** Draws the masks, and goes back to the camera's own target. */
  render(camera: Camera): void {
    const { painter, opaque, blended } = this;
    const { engine } = painter;
    const target = engine._currentRenderTarget;
    painter.frame = this.list.upload();
    painter.begin();
    if (opaque.plan.passCount > 0) opaque.render();
    if (blended.plan.passCount > 0) blended.render();
    painter.end();
    if (target) engine.bindFramebuffer(target);
    else engine.restoreDefaultFramebuffer();
    engine.setViewport(camera.viewport);
    this.scene.resetCachedMaterial();
  }

  /** Frees what is on the GPU. It is made again when needed. */
  release(): void {
    this.list.release();
    this.table.release();
    this.opaque.release();
    this.blended.release();
  }
}
