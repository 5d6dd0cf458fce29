import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.pure.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { GLSL, WGSL } from '../../babylon-constants';
import { isUnlit, type LitMaterial } from '../scene/materials';
import { lightLoopCode } from './light-loop';

/** What the light loop must be compiled to do. */
export interface LoopFeatures {
  soft: boolean;
  spots: boolean;
  specular: boolean;
}

/** Feeds the plugins of a scene. */
export interface LightSupplier {
  readonly features: LoopFeatures;
  supplies(mesh: AbstractMesh): boolean;
  bind(effect: Effect, subMesh: SubMesh, material: Material): void;
}

const plugins = new WeakMap<Material, LightLoopPlugin>();

/** A material keeps its plugin for good, since Babylon cannot remove one. It does nothing for a mesh that is not supplied. */
export function findPlugin(material: Material): LightLoopPlugin | undefined {
  return plugins.get(material);
}

const MOVES_VERTICES =
  /\b(positionUpdated|worldPos|finalWorld|gl_Position|vertexOutputs\.position)(\.\w+)?\s*[-+*/]?=[^=]/;

/** Adds the light loop to a Standard or PBR material. */
export class LightLoopPlugin extends MaterialPluginBase {
  supplier: LightSupplier | undefined;
  /** Whether another plugin moves vertices or discards pixels, so that only the material knows what it covers. */
  altersCoverage = false;
  private siblingCount = 0;
  private siblingHash = 0;

  constructor(material: Material) {
    const defines = {
      LIGHT_LOOP: false,
      DIRLIGHT_LOOP: false,
      SHADOW_SOFT: false,
      SHADOW_SPOTS: false,
      SHADOW_SIBLINGS: 0,
    };
    super(material, 'ShadowLightLoop', 900, defines);
    this.registerForExtraEvents = true;
    this.doNotSerialize = true;
    this._enable(true);
    plugins.set(material, this);
  }

  /** Looks at the material's other plugins, if any have been added. */
  inspectSiblings(): void {
    if (this._pluginManager._plugins.length !== this.siblingCount) this.readSiblings();
  }

  private readSiblings(): void {
    const siblings = this._pluginManager._plugins;
    this.siblingCount = siblings.length;
    this.siblingHash = 0;
    for (const sibling of siblings) {
      if (sibling === this) continue;
      const code = (stage: string): string =>
        Object.values(sibling.getCustomCode(stage, this._material.shaderLanguage) ?? {}).join('\n');
      this.altersCoverage ||= MOVES_VERTICES.test(code('vertex')) || /\bdiscard\b/.test(code('fragment'));
      for (const letter of sibling.getClassName())
        this.siblingHash = (this.siblingHash * 31 + letter.charCodeAt(0)) % 1e9;
    }
  }

  /** Whether the material lights by the inverse square law alone. */
  ignoresRange(): boolean {
    const material: LitMaterial = this._material;
    return material._usePhysicalLightFalloff === true && !isUnlit(material);
  }

  override getClassName(): string {
    return 'ShadowLightLoopPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override prepareDefinesBeforeAttributes(defines: MaterialDefines, scene: Scene, mesh: AbstractMesh): void {
    const features =
      this.supplier?.supplies(mesh) && scene.lightsEnabled && !isUnlit(this._material)
        ? this.supplier.features
        : undefined;
    defines.LIGHT_LOOP = defines.DIRLIGHT_LOOP = features !== undefined;
    defines.SHADOW_SOFT = features?.soft ?? false;
    defines.SHADOW_SPOTS = features?.spots ?? false;
    // Babylon tells shaders apart by the last plugin added, which is now this one. Without a mark of the others, two
    // materials that differ only in those would share a shader.
    defines.SHADOW_SIBLINGS = this.siblingHash;
    if (!features) return;
    defines._needNormals = true;
    if (features.specular) defines.SPECULARTERM = true;
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: ['shadowDraw', 'shadowTable'] };
  }

  override getSamplers(samplers: string[]): void {
    samplers.push('shadowMask', 'shadowDepth');
  }

  override getCustomCode(stage: string, language = GLSL): Record<string, string> | null {
    return stage === 'fragment' ? lightLoopCode(language === WGSL) : null;
  }

  override hardBindForSubMesh(_buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    const { effect } = subMesh;
    if (effect && subMesh.materialDefines?.LIGHT_LOOP) this.supplier?.bind(effect, subMesh, this._material);
  }
}
