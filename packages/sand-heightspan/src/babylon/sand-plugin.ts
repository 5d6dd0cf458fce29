import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import { SMOOTHING, surfaceCode, toGlsl, UNIFORMS } from '../view/shader';

const STANDARD_CODE = {
  CUSTOM_FRAGMENT_BEFORE_LIGHTS: `${surfaceCode('diffuseColor')}
diffuseColor = sandTint;
baseColor = vec4(baseColor.rgb * sandShade, baseColor.a);`,
  CUSTOM_FRAGMENT_BEFORE_FOG: 'color = vec4(color.rgb + vec3(sandGlint * color.g * color.g), color.a);',
};

const PBR_CODE = {
  CUSTOM_FRAGMENT_BEFORE_LIGHTS: `${surfaceCode('vec3(1.0)')}
surfaceAlbedo = surfaceAlbedo * pow(max(sandTint * sandShade, vec3(0.0)), vec3(2.2));`,
  CUSTOM_FRAGMENT_UPDATE_METALLICROUGHNESS: `metallicRoughness.g *= ${SMOOTHING};`,
  CUSTOM_FRAGMENT_BEFORE_FOG: 'finalColor = vec4(finalColor.rgb + vec3(2.0 * sandGlint * finalColor.g), finalColor.a);',
};

function toWgsl(code: string): string {
  return code
    .replace(/^(?:float|vec\d) (\w+) =/gm, 'var $1 =')
    .replace(/\bvec(\d)\(/g, 'vec$1f(')
    .replace(/\bdFd([xy])/g, 'dpd$1')
    .replace(/\b(vSand\w+)/g, 'fragmentInputs.$1')
    .replace(new RegExp(`\\b(${UNIFORMS.join('|')})\\b`, 'g'), 'uniforms.$1')
    .replaceAll('NOISE(', 'textureSample(sandNoise, sandNoiseSampler, ')
    .replace(/TEXEL\((.*)\);/, 'textureSampleLevel(sandNoise, sandNoiseSampler, $1, 0.0);');
}

const GLSL_VARYINGS = 'varying vec3 vSandAt;\nvarying vec3 vSandLook;\nvarying vec4 vSandLayers;\n';
const WGSL_VARYINGS = 'varying vSandAt: vec3f;\nvarying vSandLook: vec3f;\nvarying vSandLayers: vec4f;\n';

const GLSL_VERTEX = {
  CUSTOM_VERTEX_DEFINITIONS: `${GLSL_VARYINGS}attribute vec3 sandLook;\nattribute vec4 sandLayers;`,
  CUSTOM_VERTEX_MAIN_END: 'vSandAt = position;\nvSandLook = sandLook;\nvSandLayers = sandLayers;',
};
const WGSL_VERTEX = {
  CUSTOM_VERTEX_DEFINITIONS: `${WGSL_VARYINGS}attribute sandLook: vec3f;\nattribute sandLayers: vec4f;`,
  CUSTOM_VERTEX_MAIN_END: `vertexOutputs.vSandAt = vertexInputs.position;
vertexOutputs.vSandLook = vertexInputs.sandLook;
vertexOutputs.vSandLayers = vertexInputs.sandLayers;`,
};

/** Adds the look of sand to a PBR or a standard material, through Babylon's documented points of injection. */
export class SandPlugin extends MaterialPluginBase {
  /** Set by the view that draws with it now. */
  source: { uniforms: Float32Array; noise: Texture } | undefined;
  private discards = false;

  constructor(material: Material) {
    super(material, 'Sand', 200, { SAND_DISCARDS: false }, true, true);
    this.doNotSerialize = true;
  }

  setDiscards(discards: boolean): void {
    if (discards === this.discards) return;
    this.discards = discards;
    this.markAllDefinesAsDirty();
  }

  override getClassName(): string {
    return 'SandPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override prepareDefines(defines: MaterialDefines): void {
    defines.SAND_DISCARDS = this.discards;
  }

  override getAttributes(attributes: string[]): void {
    attributes.push('sandLook', 'sandLayers');
  }

  override getSamplers(samplers: string[]): void {
    samplers.push('sandNoise');
  }

  override getUniforms(language?: ShaderLanguage): ReturnType<MaterialPluginBase['getUniforms']> {
    const ubo = UNIFORMS.map((name) => ({ name, size: 4, type: 'vec4' }));
    if (language === ShaderLanguage.WGSL) return { ubo };
    return { ubo, fragment: UNIFORMS.map((name) => `uniform vec4 ${name};`).join('\n') };
  }

  override bindForSubMesh(buffer: UniformBuffer): void {
    if (!this.source) return;
    const { uniforms: values, noise } = this.source;
    for (let i = 0; i < UNIFORMS.length; i++) {
      buffer.updateFloat4(UNIFORMS[i], values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]);
    }
    buffer.setTexture('sandNoise', noise);
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> {
    const isWgsl = language === ShaderLanguage.WGSL;
    if (stage === 'vertex') return isWgsl ? WGSL_VERTEX : GLSL_VERTEX;
    const points = Object.entries(this.isPbr ? PBR_CODE : STANDARD_CODE);
    return {
      CUSTOM_FRAGMENT_DEFINITIONS: isWgsl
        ? `${WGSL_VARYINGS}var sandNoiseSampler: sampler;\nvar sandNoise: texture_2d<f32>;`
        : `${GLSL_VARYINGS}uniform sampler2D sandNoise;`,
      ...Object.fromEntries(points.map(([point, code]) => [point, isWgsl ? toWgsl(code) : toGlsl(code)])),
    };
  }

  protected get isPbr(): boolean {
    return true;
  }
}

/** A class of its own, because Babylon asks for the code before a constructor has set any field. */
export class StandardSandPlugin extends SandPlugin {
  protected override get isPbr(): boolean {
    return false;
  }
}
