import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp, createRandom, lerp } from '@engine/math';
import type { SandMaterial } from '../field/material';
import type { ReadonlySand } from '../field/types';
import { GLSL, UNIFORMS, WGSL } from './sand-shader';

/** A colour, each part from 0 to 1. A Babylon Color3 is one. */
export interface SandColor {
  /** Red. */
  r: number;
  /** Green. */
  g: number;
  /** Blue. */
  b: number;
}

export interface Look {
  color: SandColor;
  /** What the deepest hollow is tinted to. */
  hollow: SandColor;
  ripples: number;
  grain: number;
  glints: number;
  sheen: number;
}

const rgb = (r: number, g: number, b: number): SandColor => ({ r, g, b });
const DRY: Look = {
  color: rgb(0.87, 0.75, 0.55),
  hollow: rgb(0.3, 0.2, 0.14),
  ripples: 1,
  grain: 1,
  glints: 1,
  sheen: 0,
};
const WET: Look = {
  color: rgb(0.74, 0.62, 0.45),
  hollow: rgb(0.25, 0.2, 0.16),
  ripples: 0.5,
  grain: 0.8,
  glints: 1.6,
  sheen: 0.1,
};
const SNOW: Look = {
  color: rgb(0.93, 0.95, 0.98),
  hollow: rgb(0.3, 0.45, 0.72),
  ripples: 0,
  grain: 0.35,
  glints: 0.8,
  sheen: 0,
};
const MUD: Look = {
  color: rgb(0.53, 0.41, 0.3),
  hollow: rgb(0.25, 0.22, 0.2),
  ripples: 0,
  grain: 0.45,
  glints: 0,
  sheen: 0.4,
};

function blend(from: Look, to: Look, share: number): Look {
  const mix = (a: number, b: number): number => lerp(a, b, clamp(share, 0, 1));
  const mixColor = (a: SandColor, b: SandColor): SandColor => rgb(mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b));
  return {
    color: mixColor(from.color, to.color),
    hollow: mixColor(from.hollow, to.hollow),
    ripples: mix(from.ripples, to.ripples),
    grain: mix(from.grain, to.grain),
    glints: mix(from.glints, to.glints),
    sheen: mix(from.sheen, to.sheen),
  };
}

/** The look goes by how a material behaves, so that it changes smoothly with a slider. */
export function lookOf({ compaction, cohesion, reposeDegrees }: SandMaterial): Look {
  const sand = blend(DRY, WET, (cohesion - 0.02) / 0.06);
  const soil = blend(sand, MUD, Math.min((27 - reposeDegrees) / 9, cohesion / 0.03));
  return blend(soil, SNOW, (compaction - 0.25) / 0.3);
}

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
