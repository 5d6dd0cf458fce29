// The two ways in which the light loop gets into a material: as a plugin, or written into a node material's text.
// Babylon can remove neither, so a material keeps its loop for good. It is switched off for a mesh that is not supplied.
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.pure.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { activePluginsOf } from '@engine/scene-reader/internals';
import { enablePlugin, materialOf } from '@engine/scene-reader/internals/rendering';
import { extendNodeShader, isNodeMaterial, nodeBuildOf } from '@engine/scene-reader/internals/rendering-node-materials';
import { afterLights, shaderFamilyOf } from '@engine/scene-reader/internals/rendering-shaders';
import { GLSL } from '../../babylon-constants';
import { isUnlit } from '../scene/materials';
import {
  LOOP_DEFINES,
  LOOP_SAMPLERS,
  LOOP_UNIFORMS,
  setLoopDefines,
  writeLightLoop,
  type LoopFeatures,
} from './light-loop';

/** Feeds the light loops of a scene. */
export interface LightSupplier {
  /** What the loop must do for a mesh in the present pass, or undefined where it must be off. */
  featuresFor(mesh: AbstractMesh): LoopFeatures | undefined;
  /** `isFresh` says that the last draw was not with this shader and material. */
  bind(effect: Effect, mesh: AbstractMesh, material: Material, isFresh: boolean): void;
}

/** The light loop of one material. */
export interface InstalledLoop {
  supplier: LightSupplier | undefined;
  /** Catches up with the material. False where it cannot take the loop as it is now. */
  refresh(): boolean;
}

const installed = new WeakMap<Material, InstalledLoop>();

/** A material's loop, which is put in the first time. */
export function installLoop(material: Material): InstalledLoop {
  let loop = installed.get(material);
  loop ??= isNodeMaterial(material) ? new NodeLoop(material) : new LightLoopPlugin(material);
  installed.set(material, loop);
  return loop;
}

class LightLoopPlugin extends MaterialPluginBase implements InstalledLoop {
  supplier: LightSupplier | undefined;
  private siblingCount = 0;
  private siblingHash = 0;

  constructor(private readonly material: Material) {
    super(material, 'ShadowLightLoop', 900, { ...LOOP_DEFINES, SHADOW_SIBLINGS: 0 });
    this.registerForExtraEvents = true;
    this.doNotSerialize = true;
    enablePlugin(this);
  }

  refresh(): boolean {
    const siblings = activePluginsOf(this.material);
    if (siblings.length === this.siblingCount) return true;
    this.siblingCount = siblings.length;
    this.siblingHash = 0;
    for (const letter of siblings.map((sibling) => sibling.getClassName()).join()) {
      this.siblingHash = (this.siblingHash * 31 + letter.charCodeAt(0)) % 1e9;
    }
    return true;
  }

  override getClassName(): string {
    return 'ShadowLightLoopPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override prepareDefinesBeforeAttributes(defines: MaterialDefines, _scene: Scene, mesh: AbstractMesh): void {
    setLoopDefines(defines, isUnlit(this.material) ? undefined : this.supplier?.featuresFor(mesh));
    // Babylon tells shaders apart by the last plugin added, which is now this one. Without a mark of the others, two
    // materials that differ only in those would share a shader.
    defines.SHADOW_SIBLINGS = this.siblingHash;
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: LOOP_UNIFORMS };
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...LOOP_SAMPLERS);
  }

  override getCustomCode(stage: string, language = GLSL): Record<string, string> | null {
    const family = shaderFamilyOf(materialOf(this));
    if (stage !== 'fragment' || !family) return null;
    const { definitions, loop } = writeLightLoop(family, language);
    return { CUSTOM_FRAGMENT_DEFINITIONS: definitions, ...afterLights(family, loop) };
  }

  override hardBindForSubMesh(_buffer: UniformBuffer, scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    const { effect } = subMesh;
    if (!effect || !subMesh.materialDefines?.LIGHT_LOOP) return;
    const isFresh = scene.getCachedMaterial() !== this.material || scene.getCachedEffect() !== effect;
    this.supplier?.bind(effect, subMesh.getRenderingMesh(), this.material, isFresh || scene.getEngine().isWebGPU);
  }
}

class NodeLoop implements InstalledLoop {
  supplier: LightSupplier | undefined;
  private build: object | undefined;
  private hasLoop = false;

  constructor(private readonly material: Material) {
    material.onBindObservable.add((mesh) => {
      const effect = material.getEffect();
      if (effect && this.hasLoop && this.supplier?.featuresFor(mesh)) this.supplier.bind(effect, mesh, material, true);
    });
  }

  refresh(): boolean {
    const { material } = this;
    const build = nodeBuildOf(material);
    if (build === this.build) return this.hasLoop;
    this.build = build;
    const { definitions, loop } = writeLightLoop('node', material.shaderLanguage);
    this.hasLoop =
      build !== undefined &&
      extendNodeShader(material, {
        definitions,
        afterLights: loop,
        uniforms: LOOP_UNIFORMS,
        samplers: LOOP_SAMPLERS,
        setDefines: (defines, mesh) => this.setDefines(defines, mesh),
      });
    material.resetDrawCache();
    return this.hasLoop;
  }

  /** A node material's defines are not declared ahead, so they are worked out apart and then set one by one. */
  private setDefines(defines: MaterialDefines, mesh: AbstractMesh | undefined): void {
    const features = mesh && this.supplier?.featuresFor(mesh);
    setLoopDefines(wanted, features);
    for (const name in LOOP_DEFINES) defines.setValue(name, wanted[name], true);
    if (features?.specular) defines.setValue('SPECULARTERM', true, true);
  }
}

const wanted = {} as MaterialDefines;
