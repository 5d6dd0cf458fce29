import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUDrawContext } from '@babylonjs/core/Engines/WebGPU/webgpuDrawContext.js';
import type { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import type { Batch } from '../plan/draw-list';
import { BLEND_OFF, LINE_LIST, TRIANGLE_LIST } from '../../babylon-constants';
import { Programs, type ProgramName } from './programs';

const NO_BUFFERS = {};

/** Sets a vec4 uniform. Passing the array spares boxing four numbers, but only WebGL takes one. */
export function setVector(effect: Effect, name: string, vector: Float32Array): void {
  if (effect.getEngine().isWebGPU) effect.setFloat4(name, vector[0], vector[1], vector[2], vector[3]);
  else effect.setFloatArray4(name, vector);
}

/** Issues the draw calls of our programs, and leaves the engine's state as it found it. */
export class Painter {
  readonly programs: Programs;
  /** The textures that the programs read. */
  shapes: ThinTexture | null = null;
  frame: ThinTexture | null = null;
  figures: ThinTexture | null = null;
  /** The `batch` and `colour` uniforms of the next draw. */
  readonly batch = new Float32Array(4);
  readonly colour = new Float32Array(4);
  drawCalls = 0;
  private depthFunction: number | null = null;
  private depthTest = true;
  private depthWrite = true;
  private stencilTest = false;
  private colourWrite = true;
  private alphaMode = 0;

  constructor(readonly engine: AbstractEngine) {
    this.programs = new Programs(engine);
  }

  begin(): void {
    const { engine } = this;
    this.depthFunction = engine.getDepthFunction();
    this.depthTest = engine.getDepthBuffer();
    this.depthWrite = engine.getDepthWrite();
    this.stencilTest = engine.getStencilBuffer();
    this.colourWrite = engine.getColorWrite();
    this.alphaMode = engine.getAlphaMode();
    engine.setAlphaMode(BLEND_OFF, true);
    engine.setStencilBuffer(false);
    engine.setDepthBuffer(true);
  }

  end(): void {
    const { engine } = this;
    this.scissor(undefined);
    engine.setState(true);
    engine.setAlphaMode(Math.max(this.alphaMode, BLEND_OFF), true);
    if (this.depthFunction !== null) engine.setDepthFunction(this.depthFunction);
    engine.setDepthBuffer(this.depthTest);
    engine.setDepthWrite(this.depthWrite);
    engine.setStencilBuffer(this.stencilTest);
    engine.setColorWrite(this.colourWrite);
  }

  scissor(rectangle: Int32Array | undefined): void {
    const engine = this.engine as Engine;
    if (rectangle) engine.enableScissor(rectangle[0], rectangle[1], rectangle[2], rectangle[3]);
    else engine.disableScissor();
  }

  /** Makes a program current. WebGPU forgets the stencil state here, so set that afterwards. */
  use(name: ProgramName): DrawWrapper {
    const wrapper = this.programs.get(name);
    const effect = wrapper.effect as Effect;
    this.engine.enableEffect(wrapper);
    this.engine.bindBuffers(NO_BUFFERS, null, effect);
    if (name === 'resolve') return wrapper;
    effect.setTexture('shapes', this.shapes);
    effect.setTexture('frame', this.frame);
    if (name === 'sparingVolume') effect.setTexture('figures', this.figures);
    return wrapper;
  }

  /** Draws a run of items, or without one a triangle that covers the screen. */
  draw(wrapper: DrawWrapper, batch: Batch | undefined, asLines = false): void {
    const effect = wrapper.effect as Effect;
    const size = batch ? (asLines ? batch.size / 3 : batch.size) : 3;
    if (batch) {
      this.batch[0] = batch.first;
      this.batch[1] = size;
    }
    setVector(effect, 'batch', this.batch);
    setVector(effect, 'colour', this.colour);
    // Outside its compatibility mode, WebGPU would replay the last draw, with that draw's count and state.
    if (wrapper.drawContext) (wrapper.drawContext as WebGPUDrawContext).fastBundle = undefined;
    this.engine.drawArraysType(asLines ? LINE_LIST : TRIANGLE_LIST, 0, size * (batch ? batch.count : 1));
    this.drawCalls++;
  }
}
