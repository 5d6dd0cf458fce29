import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { DEPTH32_FLOAT } from '../../babylon-constants';

const UNKNOWN_SOURCE = 0;

/** A stack of square pages of depths, which shaders read as one texture. */
export class AtlasTexture {
  readonly target: RenderTargetWrapper;
  readonly depth: ThinTexture;

  constructor(
    engine: AbstractEngine,
    side: number,
    readonly pages: number,
  ) {
    // On WebGL, Babylon cannot bind a page of a target that has no colour. A texture that was never allocated will do.
    const colorAttachment = engine.isWebGPU ? undefined : new InternalTexture(engine, UNKNOWN_SOURCE, true);
    if (colorAttachment) colorAttachment.is2DArray = true;
    const options = { colorAttachment, noColorAttachment: true, generateDepthBuffer: false, label: 'shadow maps' };
    this.target = engine.createRenderTargetTexture({ width: side, height: side, layers: pages }, options);
    this.depth = new ThinTexture(this.target.createDepthStencilTexture(0, false, false, 1, DEPTH32_FLOAT));
  }

  dispose(): void {
    this.target.dispose();
  }
}
