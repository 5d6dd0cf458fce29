import type { IColor4Like } from '@babylonjs/core/Maths/math.like.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { IStencilState } from '@babylonjs/core/States/IStencilState.js';
import * as gl from '../../babylon-constants';
import { Mask } from './mask';
import type { LightPass, MaskPlan } from './mask-plan';
import type { Projection } from './projection';
import type { ShapePainter } from './shape-painter';
import { BATCHES_PER_LIGHT, FROM_EYE } from './volume-planner';
import { BATCH, RECEIVER_PROGRAM, SCREEN_PROGRAM, VOLUME_PROGRAM } from './volume-programs';

/** A stencil state from what happens to front and back faces when they fail and pass the depth test. */
function stencil(func: number, refused: number, fail: [number, number], pass: [number, number]): IStencilState {
  return {
    enabled: true,
    mask: 0xff,
    funcMask: 0xff,
    funcRef: 0,
    func,
    backFunc: func,
    opStencilFail: refused,
    backOpStencilFail: refused,
    opDepthFail: fail[0],
    backOpDepthFail: fail[1],
    opStencilDepthPass: pass[0],
    backOpStencilDepthPass: pass[1],
    reset: () => undefined,
  };
}

const COUNT_IN_FRONT = /* @__PURE__ */ stencil(
  gl.ALWAYS,
  gl.KEEP,
  [gl.KEEP, gl.KEEP],
  [gl.INCREMENT_WRAP, gl.DECREMENT_WRAP],
);
const COUNT_BEHIND = /* @__PURE__ */ stencil(
  gl.ALWAYS,
  gl.KEEP,
  [gl.DECREMENT_WRAP, gl.INCREMENT_WRAP],
  [gl.KEEP, gl.KEEP],
);
/** Passes where the count is that of a lit pixel, and zeroes it everywhere for the next light. */
const WHERE_LIT = /* @__PURE__ */ stencil(gl.EQUAL, gl.ZERO, [gl.ZERO, gl.ZERO], [gl.ZERO, gl.ZERO]);

const BLACK: IColor4Like = { r: 0, g: 0, b: 0, a: 0 };

// The rasteriser snaps vertices to a fraction of a pixel and rounds depths, so coplanar triangles differ a little.
// Receivers come forward by more than that: by this share of a pixel's change in depth, and this many steps of depth.
const SLOPE_OFFSET = -1 / 32;
const UNITS_OFFSET = -4;

/** Draws a mask: for each pixel, a bit for each light that falls on it. */
export class MaskPass {
  mask: Mask | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly painter: ShapePainter,
    private readonly projection: Projection,
    readonly plan: MaskPlan,
  ) {}

  render(): void {
    const { painter, plan } = this;
    const { engine } = painter;
    const { width, height } = this.projection;
    if (this.mask?.target.width !== width || this.mask.target.height !== height) this.release();
    const mask = (this.mask ??= new Mask(engine, width, height));
    this.drawReceivers(mask);
    if (plan.layer.subMeshes.length > 0) engine.clear(BLACK, true, false, false);
    engine.setDepthWrite(false);
    for (let i = 0; i < plan.passCount; i++) {
      painter.base.scissor(plan.passes[i].region.scissor);
      this.countVolumes(plan.passes[i]);
      this.markLit(plan.passes[i]);
    }
    painter.base.scissor(undefined);
  }

  release(): void {
    this.mask?.dispose();
    this.mask = undefined;
  }

  private drawReceivers(into: Mask): void {
    const { painter, plan, projection, scene } = this;
    const { engine } = painter;
    engine.bindFramebuffer(into.target, 0, undefined, undefined, true);
    engine.setColorWrite(true);
    engine.setDepthWrite(true);
    engine.clear(BLACK, true, true, true);
    engine.setColorWrite(false);
    engine.setDepthFunction(engine.useReverseDepthBuffer ? gl.GREATER_OR_EQUAL : gl.LESS_OR_EQUAL);

    const program = painter.use(RECEIVER_PROGRAM);
    engine.setState(true, SLOPE_OFFSET, false, false, true, undefined, UNITS_OFFSET);
    painter.batch[BATCH.farZ] = projection.farZ;
    painter.batch[BATCH.zScale] = projection.zScale * (1 + projection.pull);
    for (let i = 0; i < plan.receivers.length; i++) {
      if (plan.receivers.items[i].count > 0) painter.draw(program, plan.receivers.items[i]);
    }

    const { subMeshes } = plan.layer;
    if (subMeshes.length > 0) {
      const view = scene.getViewMatrix();
      const lens = scene.getProjectionMatrix();
      scene.setTransformMatrix(view, projection.toMatrix());
      scene.resetCachedMaterial();
      // Babylon compiles another shader when colour writes are off, and would keep it for the rest of the frame.
      engine.setColorWrite(true);
      for (let i = 0; i < subMeshes.length; i++) subMeshes.items[i].render(false);
      painter.base.drawCalls += subMeshes.length;
      scene.setTransformMatrix(view, lens);
    }
  }

  private countVolumes({ batches }: LightPass): void {
    const { painter, projection } = this;
    const { engine } = painter;
    engine.setColorWrite(false);
    engine.setDepthFunction(engine.useReverseDepthBuffer ? gl.GREATER : gl.LESS);
    painter.batch[BATCH.farZ] = projection.farZ;
    painter.batch[BATCH.zScale] = projection.zScale;
    for (let index = 0; index < BATCHES_PER_LIGHT; index++) {
      if (batches[index].count === 0) continue;
      const program = painter.use(VOLUME_PROGRAM);
      engine.setState(false, 0, false, false, true, index === FROM_EYE ? COUNT_IN_FRONT : COUNT_BEHIND);
      painter.draw(program, batches[index]);
    }
  }

  /** Adds the light's bit to the pixels that are outside its volumes and not beyond its reach. */
  private markLit({ slot, lit, region }: LightPass): void {
    const { painter } = this;
    const { engine, colour } = painter;
    const { farZ, zScale, nearW } = this.projection;
    const program = painter.use(SCREEN_PROGRAM);
    engine.setColorWrite(true);
    engine.setAlphaMode(gl.BLEND_ADD, true);
    engine.setDepthFunction(engine.useReverseDepthBuffer ? gl.LESS_OR_EQUAL : gl.GREATER_OR_EQUAL);
    WHERE_LIT.funcRef = lit;
    engine.setState(false, 0, false, false, true, WHERE_LIT);
    painter.batch[BATCH.farZ] = farZ + zScale / (region.farthestW * 1.00001 + (region.farthestW - nearW) * 0.01);
    for (let channel = 0; channel < 4; channel++) colour[channel] = channel === slot >> 3 ? (1 << (slot & 7)) / 255 : 0;
    painter.draw(program, undefined);
    engine.setAlphaMode(gl.BLEND_OFF, true);
  }
}
