import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MethodTable } from '../methods/method-table';
import { FrameList } from '../scene/frame-list';
import { takesLightLoop } from '../scene/materials';
import type { MeshRecords } from '../scene/mesh-records';
import { SPOT } from './light-state';
import { findPlugin, LightLoopPlugin, type LightSupplier } from './plugin';

/**
 * Moves lights from Babylon's lighting to the light loop, and back. A mesh is adopted if all its materials can take
 * the loop: it then loses our lights from its `lightSources`. Any other mesh is lit as before, without shadows.
 */
export class Adoption {
  /** The enabled lights that the loop shades. */
  readonly lights = new FrameList<ShadowLight>();
  private readonly taken = new WeakSet<Light>();
  private sawSpecular = false;

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly supplier: LightSupplier,
    private readonly methods: MethodTable,
  ) {}

  /** Catches up with the scene, and tells whether any shader has to change. */
  update(soft: boolean): boolean {
    const { scene, lights, taken } = this;
    const { features } = this.supplier;
    let spots = features.spots;
    let returned = false;
    lights.length = 0;
    for (let i = 0; i < scene.lights.length; i++) {
      const light = scene.lights[i];
      if (!canTake(light) || this.methods.has(light)) {
        returned = taken.delete(light) || returned;
        continue;
      }
      taken.add(light);
      spots ||= light.getTypeID() === SPOT;
      this.sawSpecular ||= light.specular.r !== 0 || light.specular.g !== 0 || light.specular.b !== 0;
      if (light.isEnabled()) lights.push(light as ShadowLight);
    }
    // Features stay on once needed, so that lights can come and go without a shader being compiled.
    const specular = this.sawSpecular || (lights.length === 0 && features.specular);
    let changed = soft !== features.soft || spots !== features.spots || specular !== features.specular;
    features.soft = soft;
    features.spots = spots;
    features.specular = specular;
    // The old shaders still work, so they go on drawing until the new ones are ready.
    for (let i = 0; changed && i < scene.materials.length; i++) {
      const plugin = findPlugin(scene.materials[i]);
      plugin?.markAllDefinesAsDirty();
      if (plugin && scene.materials[i].isFrozen) scene.materials[i].markDirty(true);
    }
    for (let i = 0; i < scene.meshes.length; i++) {
      if (!scene.meshes[i].isAnInstance) changed = this.updateMesh(scene.meshes[i], returned) || changed;
    }
    return changed;
  }

  dispose(): void {
    for (const mesh of this.scene.meshes) {
      if (!this.records.get(mesh).adopted) continue;
      mesh._resyncLightSources();
      dropShaders(mesh);
    }
    // A plugin outlives the shadows, and would keep all their shapes in memory.
    for (const material of this.scene.materials) {
      const plugin = findPlugin(material);
      if (plugin?.supplier === this.supplier) plugin.supplier = undefined;
    }
  }

  private updateMesh(mesh: AbstractMesh, lightsReturned: boolean): boolean {
    const record = this.records.get(mesh);
    const { subMeshes, lightSources } = mesh;
    let adopted = subMeshes?.length > 0;
    let changed = false;
    for (let i = 0; adopted && i < subMeshes.length; i++) {
      if (i > 0 && subMeshes[i].materialIndex === subMeshes[i - 1].materialIndex) continue;
      const material = subMeshes[i].getMaterial();
      if (material && !takesLightLoop(material)) adopted = false;
      else if (material) changed = this.equip(material) || changed;
    }
    if (adopted !== record.adopted || (adopted && lightsReturned)) {
      record.adopted = adopted;
      mesh._resyncLightSources();
      // Without this, the old shader would go on being used, with the wrong lights, until the new one is ready.
      dropShaders(mesh);
      changed = true;
    }
    if (!adopted) return changed;
    let kept = 0;
    for (let i = 0; i < lightSources.length; i++) {
      if (!this.taken.has(lightSources[i])) lightSources[kept++] = lightSources[i];
    }
    if (kept === lightSources.length) return changed;
    lightSources.length = kept;
    mesh._markSubMeshesAsLightDirty();
    return true;
  }

  private equip(material: Material): boolean {
    const plugin = findPlugin(material) ?? new LightLoopPlugin(material);
    plugin.inspectSiblings();
    if (plugin.supplier === this.supplier) return false;
    plugin.supplier = this.supplier;
    material.resetDrawCache();
    return true;
  }
}

function dropShaders(mesh: AbstractMesh): void {
  mesh.resetDrawCache();
  // Among frozen active meshes, one that still knows its material never asks it for a new shader.
  const drawing = (mesh as Mesh)['_internalMeshDataInfo'];
  if (drawing) drawing._effectiveMaterial = null;
  // A mirrored instance is drawn by itself, with shaders of its own.
  for (const instance of (mesh as Mesh).instances ?? []) instance.resetDrawCache();
}

/** Lights with textures, light maps or a shadow generator need Babylon's own code. */
function canTake(light: Light): boolean {
  const type = light.getTypeID();
  if (type > SPOT || light.lightmapMode !== 0 || light.getShadowGenerators()?.size) return false;
  return type !== SPOT || !((light as SpotLight).projectionTexture || (light as SpotLight).iesProfileTexture);
}
