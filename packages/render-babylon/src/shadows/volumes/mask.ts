import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { DEPTH24_STENCIL8, NEAREST } from '../../babylon-constants';

/** An 8-bit colour target with a depth and stencil buffer, both of which shaders can read. */
export class Mask {
  readonly target: RenderTargetWrapper;
  readonly colour: ThinTexture;
  readonly depth: ThinTexture;

  constructor(engine: AbstractEngine, width: number, height: number) {
    const options = { samplingMode: NEAREST, generateDepthBuffer: false, generateMipMaps: false, label: 'shadow mask' };
    this.target = engine.createRenderTargetTexture({ width, height }, options);
    this.colour = new ThinTexture(this.target.texture);
    this.depth = new ThinTexture(this.target.createDepthStencilTexture(0, false, true, 1, DEPTH24_STENCIL8));
  }

  dispose(): void {
    this.target.dispose();
  }
}
