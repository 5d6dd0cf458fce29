import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { forgetLastDraw } from '@engine/scene-reader/internals/rendering';
import { BLEND_OFF } from '../../babylon-constants';
import { Programs, type ProgramSource } from './programs';

/** Sets a vec4 uniform. Passing the array spares boxing four numbers, but only WebGL takes one. */
export function setVector(effect: Effect, name: string, vector: Float32Array): void {
  if (effect.getEngine().isWebGPU) effect.setFloat4(name, vector[0], vector[1], vector[2], vector[3]);
  else effect.setFloatArray4(name, vector);
}

/** Sets the engine up for our own programs, and leaves its state as it found it. */
export class Painter {
  readonly programs: Programs;
  drawCalls = 0;
  private current: DrawWrapper | undefined;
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

  /** `rectangle` is x, y, width and height. */
  scissor(rectangle: Int32Array | undefined): void {
    const engine = this.engine as Engine;
    if (rectangle) engine.enableScissor(rectangle[0], rectangle[1], rectangle[2], rectangle[3]);
    else engine.disableScissor();
  }

  /** Makes a program current for the next draws. WebGPU forgets the stencil state here, so set that afterwards. */
  use(source: ProgramSource): Effect {
    const wrapper = this.programs.get(source);
    this.engine.enableEffect(wrapper);
    this.current = wrapper;
    return wrapper.effect as Effect;
  }

  /** Call before each draw with the current program. */
  noteDraw(): void {
    if (this.current) forgetLastDraw(this.current);
    this.drawCalls++;
  }
}
