import { ShaderMaterial, type IShaderMaterialOptions } from '@babylonjs/core/Materials/shaderMaterial.pure.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { GLSL, WGSL } from '../../babylon-constants';

/** One shader in both languages, so that WebGPU needs no compiler from the network. */
export type ShaderPair = Record<'glsl' | 'wgsl', { vertexSource: string; fragmentSource: string }>;

export function createShaderMaterial(
  name: string,
  scene: Scene,
  shader: ShaderPair,
  options: Partial<IShaderMaterialOptions>,
): ShaderMaterial {
  const { isWebGPU } = scene.getEngine();
  const material = new ShaderMaterial(name, scene, isWebGPU ? shader.wgsl : shader.glsl, {
    ...options,
    shaderLanguage: isWebGPU ? WGSL : GLSL,
    useClipPlane: false,
  });
  material.backFaceCulling = false;
  material.disableDepthWrite = true;
  material.fogEnabled = false;
  return material;
}
