import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { bindGeometry, canClearWithinScissor } from '@engine/scene-reader/internals/rendering';
import { GREATER_OR_EQUAL } from '../../babylon-constants';
import { setVector, type Painter } from '../gpu/painter';
import type { ShadowCulling } from '../options';
import type { Caster } from '../scene/caster';
import type { RunDraw } from '../scene/triangle-run';
import { PAGE_SIDE } from './atlas';
import { AtlasTexture } from './atlas-texture';
import { CasterList } from './caster-list';
import { casterProgram } from './caster-program';
import type { MapFace, MapLayer } from './map-face';
import type { MapPlan } from './map-plan';
import type { MaterialPass } from './material-pass';

const WHOLE_PAGE = /* @__PURE__ */ Int32Array.of(0, 0, PAGE_SIDE, PAGE_SIDE);
const OVERSIZED_FRAMES = 600;

/** Starts the compiling of what draws a caster into the maps, and tells whether that is done. */
export function isCasterReady(caster: Caster, { programs }: Painter, materials: MaterialPass): boolean {
  if (caster.usesMaterial) return materials.isReady(caster);
  const isReady = programs.isReady(casterProgram(caster.draw, false));
  return programs.isReady(casterProgram(caster.draw, true)) && isReady;
}

/** Draws the layers that a plan lists, a page at a time. */
export class MapPass {
  texture: AtlasTexture | undefined;
  private readonly list: CasterList;
  /** The caster program's uniform. */
  private readonly batch = new Float32Array(4);
  private oversizedFor = 0;
  private listTexture: ThinTexture | null = null;
  /** For each page, where the batches that its layers share start and end. */
  private readonly firstShared: Int32Array;
  private readonly endShared: Int32Array;

  constructor(
    private readonly plan: MapPlan,
    private readonly painter: Painter,
    private readonly materials: MaterialPass,
  ) {
    this.list = new CasterList(painter.engine);
    this.firstShared = new Int32Array(plan.atlas.mostPages);
    this.endShared = new Int32Array(plan.atlas.mostPages);
  }

  /** Fits the plan, with a texture that holds it. A new texture starts empty, so everything is then drawn again. */
  fit(): void {
    const { plan } = this;
    const { atlas } = plan;
    plan.fit();
    // A texture that has been twice as large as needed for a long while is made anew.
    this.oversizedFor = 2 * atlas.pagesUsed < (this.texture?.pages ?? 0) ? this.oversizedFor + 1 : 0;
    if (this.oversizedFor > OVERSIZED_FRAMES) this.release();
    while (atlas.pagesUsed > (this.texture?.pages ?? 0)) {
      const pages = Math.min(atlas.mostPages, Math.max(atlas.pagesUsed, Math.ceil(1.25 * (this.texture?.pages ?? 0))));
      this.texture?.dispose();
      this.texture = new AtlasTexture(this.painter.engine, PAGE_SIDE, pages);
      plan.invalidateAll();
      plan.fit();
    }
  }

  /** `culling` is heeded only in layers that are not kept. */
  render(camera: Camera, culling: ShadowCulling | undefined): void {
    const { plan, painter, texture } = this;
    const { engine } = painter;
    if (!texture || plan.layers.length === 0 || !canClearWithinScissor(engine)) return;
    this.listDraws(culling);
    // Depth grows toward the light, whichever way the scene's own runs.
    const wasReversed = engine.useReverseDepthBuffer;
    engine.useReverseDepthBuffer = true;
    engine.setDepthWrite(true);
    for (let page = 0; page < plan.atlas.pagesUsed; page++) this.drawPage(texture, page, camera);
    engine.useReverseDepthBuffer = wasReversed;
  }

  release(): void {
    this.texture?.dispose();
    this.texture = undefined;
    this.list.release();
    this.plan.invalidateAll();
  }

  private listDraws(culling: ShadowCulling | undefined): void {
    const { list, plan } = this;
    const { layers } = plan;
    list.begin(plan.frustum.eye);
    for (let page = 0; page < plan.atlas.pagesUsed; page++) {
      this.firstShared[page] = list.batches.length;
      for (let i = 0; i < layers.length; i++) {
        const layer = layers.items[i];
        if (layer.page !== page) continue;
        list.addLayer(layer);
        list.addSmall(layer, isKept(layer) ? undefined : culling);
      }
      list.finishBatches(this.firstShared[page]);
      this.endShared[page] = list.batches.length;
    }
    for (let i = 0; i < layers.length; i++) {
      const layer = layers.items[i];
      if (layer.page < 0) continue;
      layer.firstBatch = list.batches.length;
      list.addLarge(layer);
      list.finishBatches(layer.firstBatch);
      layer.endBatch = list.batches.length;
    }
    this.listTexture = list.upload();
  }

  private drawPage(texture: AtlasTexture, page: number, camera: Camera): void {
    const { painter, plan } = this;
    const { engine } = painter;
    const { layers } = plan;
    let isBound = false;
    let isComplete = true;
    for (let i = 0; i < layers.length; i++) {
      const layer = layers.items[i];
      if (layer.page !== page) continue;
      const clearsPage = !isKept(layer) || layer.face.size === PAGE_SIDE;
      if (!isBound) {
        engine.bindFramebuffer(texture.target, 0, undefined, undefined, true, 0, page);
        if (clearsPage) engine.clear(null, false, true, false);
        engine.setDepthFunction(GREATER_OR_EQUAL);
        isBound = true;
      }
      if (clearsPage && layer.firstBatch === layer.endBatch && layer.byMaterial.length === 0) continue;
      painter.scissor(layer.rectangle);
      if (!clearsPage) engine.clear(null, false, true, false);
      isComplete = this.drawBatches(layer.firstBatch, layer.endBatch, layer.face) && isComplete;
      if (layer.byMaterial.length > 0) isComplete = this.materials.draw(layer, camera, plan.frustum.eye) && isComplete;
    }
    if (!isBound) return;
    // Within a pass, WebGPU keeps the last scissor when it is switched off.
    painter.scissor(WHOLE_PAGE);
    isComplete = this.drawBatches(this.firstShared[page], this.endShared[page], undefined) && isComplete;
    painter.scissor(undefined);
    for (let i = 0; i < layers.length && isComplete; i++) {
      const layer = layers.items[i];
      if (layer.page === page && isKept(layer)) layer.face.isStale = false;
    }
  }

  /** `face` is absent for the draws that layers share. False if a program was not ready. */
  private drawBatches(first: number, end: number, face: MapFace | undefined): boolean {
    const { painter } = this;
    const { engine } = painter;
    let isComplete = true;
    const { batch } = this;
    batch[1] = +engine.isNDCHalfZRange;
    batch[2] = face?.isPlaced ? face.depthAtOrigin : 0;
    let variant = '';
    let effect: Effect | undefined;
    for (let i = first; i < end; i++) {
      const { draw, first: item, count } = this.list.batches.items[i];
      const { run } = draw;
      const { geometry } = run.geometry;
      if (draw.variant !== variant) effect = this.useProgram(draw, !face);
      variant = draw.variant;
      if (!effect || !geometry.isReady()) {
        isComplete = false;
        continue;
      }
      bindGeometry(geometry, effect);
      batch[0] = item;
      setVector(effect, 'batch', batch);
      painter.noteDraw();
      if (run.isIndexed) engine.drawElementsType(run.fillMode, run.start, run.count, count);
      else engine.drawArraysType(run.fillMode, run.start, run.count, count);
    }
    return isComplete;
  }

  private useProgram(draw: RunDraw, isShared: boolean): Effect | undefined {
    const { painter } = this;
    const program = casterProgram(draw, isShared);
    if (!painter.programs.isReady(program)) return undefined;
    const effect = painter.use(program);
    painter.engine.setColorWrite(false);
    painter.engine.setState(false);
    effect.setTexture('list', this.listTexture);
    return effect;
  }
}

function isKept(layer: MapLayer): boolean {
  return layer === layer.face.still;
}
