import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createRandom } from '@engine/math';
import type { ReadonlySand } from '../field/types';
import { DRY } from './look';
import { GLSL, UNIFORMS, WGSL } from './sand-shader';

/** White noise. Its mipmaps fade the grain with distance, so nothing shimmers. */
export function createNoise(scene: Scene): Texture {
  const random = createRandom('sand');
  const texels = Uint8Array.from({ length: 256 * 256 * 4 }, () => random() * 256);
  const noise = RawTexture.CreateRGBATexture(texels, 256, 256, scene, true, false, Texture.TRILINEAR_SAMPLINGMODE);
  noise.wrapU = noise.wrapV = Texture.WRAP_ADDRESSMODE;
  noise.name = 'sand noise';
  return noise;
}

export class SandPlugin extends MaterialPluginBase {
  look = DRY;
  ripples = 1;
  outlined = false;
  grainy = true;
  private points = false;

  constructor(
    readonly material: StandardMaterial,
    private readonly sand: ReadonlySand,
    private readonly noise: Texture,
  ) {
    super(material, 'Sand', 200, { SAND_POINTS: false }, true, true);
    this.doNotSerialize = true;
  }

  showPoints(points: boolean): void {
    this.points = points;
    this.markAllDefinesAsDirty();
  }

  override getClassName(): string {
    return 'SandPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override prepareDefines(defines: MaterialDefines): void {
    defines.SAND_POINTS = this.points;
  }

  override getAttributes(attributes: string[]): void {
    attributes.push('sandLook');
  }

  override getSamplers(samplers: string[]): void {
    samplers.push('sandNoise');
  }

  override getUniforms(language?: ShaderLanguage): ReturnType<MaterialPluginBase['getUniforms']> {
    const ubo = UNIFORMS.map((name) => ({ name, size: 4, type: 'vec4' }));
    if (language === ShaderLanguage.WGSL) return { ubo };
    return { ubo, fragment: UNIFORMS.map((name) => `uniform vec4 ${name};`).join('\n') };
  }

  override bindForSubMesh(uniforms: UniformBuffer): void {
    const { origin, cellSize } = this.sand;
    const { grain, glints, hollow } = this.look;
    const detail = this.grainy ? 1 : 0;
    uniforms.updateFloat4('sandGrid', origin.x, origin.z, cellSize, this.outlined ? 1 : 0);
    uniforms.updateFloat4('sandStyle', detail * this.ripples, detail * grain, detail * glints, 0);
    uniforms.updateFloat4('sandHollow', hollow.r, hollow.g, hollow.b, 0);
    uniforms.setTexture('sandNoise', this.noise);
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> {
    return (language === ShaderLanguage.WGSL ? WGSL : GLSL)[stage === 'vertex' ? 'vertex' : 'fragment'];
  }
}

export function createSandMaterial(name: string, scene: Scene, sand: ReadonlySand, noise: Texture): SandPlugin {
  const material = new StandardMaterial(name, scene);
  // Both sides are drawn, so the scene's handedness does not matter, and a cut shows no gaps.
  material.backFaceCulling = false;
  material.specularPower = 48;
  return new SandPlugin(material, sand, noise);
}
