import { RegisterAbstractEngineLoadingScreen } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.loadingScreen.pure.js';
import { RegisterAbstractEngineTextureLoaders } from '@babylonjs/core/Engines/AbstractEngine/abstractEngine.textureLoaders.pure.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { RegisterStandardEngineExtensions } from '@babylonjs/core/Engines/engineRegistration.pure.js';
import { RegisterEnginesExtensionsEngineAlphaToCoverage } from '@babylonjs/core/Engines/Extensions/engine.alphaToCoverage.pure.js';
import { RegisterEnginesExtensionsEngineCubeTexture } from '@babylonjs/core/Engines/Extensions/engine.cubeTexture.pure.js';
import { RegisterEngineDynamicBuffer } from '@babylonjs/core/Engines/Extensions/engine.dynamicBuffer.pure.js';
import { RegisterEnginePrefilteredCubeTexture } from '@babylonjs/core/Engines/Extensions/engine.prefilteredCubeTexture.pure.js';
import { RegisterEnginesExtensionsEngineRawTexture } from '@babylonjs/core/Engines/Extensions/engine.rawTexture.pure.js';
import { RegisterEnginesExtensionsEngineReadTexture } from '@babylonjs/core/Engines/Extensions/engine.readTexture.pure.js';
import { RegisterEnginesExtensionsEngineRenderTargetCube } from '@babylonjs/core/Engines/Extensions/engine.renderTargetCube.pure.js';
import { RegisterThinEngineScissor } from '@babylonjs/core/Engines/thinEngine.scissor.pure.js';
import { EngineError } from '@engine/math';
import { checkChoice } from '@engine/math/check';
import type { GameOptions } from './game';

export async function createEngine(canvas: HTMLCanvasElement, options: GameOptions): Promise<AbstractEngine> {
  const { renderer = 'webgl', antialias = true, preserveDrawingBuffer = false } = options;
  checkChoice('renderer', renderer, ['webgl', 'webgpu', 'auto']);
  try {
    if (renderer !== 'webgl') return await createWebGpuEngine(canvas, antialias);
  } catch (error) {
    if (renderer === 'webgpu') {
      throw new EngineError(
        'NO_WEBGPU',
        `WebGPU could not start (${String(error)}). Pass renderer: 'auto' to fall back on WebGL2.`,
      );
    }
  }
  registerWebGlExtensions();
  try {
    // An opaque canvas: otherwise the page shows through wherever blending has lowered the alpha channel.
    return new Engine(canvas, antialias, { stencil: true, alpha: false, preserveDrawingBuffer });
  } catch (error) {
    throw new EngineError(
      'NO_WEBGL',
      `WebGL could not start (${String(error)}). Turn on hardware acceleration in the browser, ` +
        'and use a canvas that has no other context.',
    );
  }
}

async function createWebGpuEngine(canvas: HTMLCanvasElement, antialias: boolean): Promise<AbstractEngine> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  if (!(await gpu?.requestAdapter())) throw new Error('this browser offers none here');
  const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
  const engine = new WebGPUEngine(canvas, { antialias, stencil: true });
  try {
    await engine.initAsync();
    return engine;
  } catch (error) {
    engine.dispose();
    throw error;
  }
}

/** What importing Babylon's `engine.js` does. Importing that would put the engine into every user's bundle. */
function registerWebGlExtensions(): void {
  RegisterStandardEngineExtensions();
  RegisterAbstractEngineLoadingScreen();
  RegisterAbstractEngineTextureLoaders();
  RegisterEngineDynamicBuffer();
  RegisterEnginePrefilteredCubeTexture();
  RegisterEnginesExtensionsEngineAlphaToCoverage();
  RegisterEnginesExtensionsEngineCubeTexture();
  RegisterEnginesExtensionsEngineRawTexture();
  RegisterEnginesExtensionsEngineReadTexture();
  RegisterEnginesExtensionsEngineRenderTargetCube();
  RegisterThinEngineScissor();
}
