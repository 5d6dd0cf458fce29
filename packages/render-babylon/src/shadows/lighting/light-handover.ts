import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { sourceOf, warnOnce } from '@engine/scene-reader';
import { isDrawnAlone, markLightsChanged, resetLighting } from '@engine/scene-reader/internals/rendering';
import type { ShadowSettings } from '../options';
import { isUnlit, type LitMaterial } from '../scene/materials';
import type { MeshRecord, MeshRecords } from '../scene/mesh-records';
import type { MeshLighter } from '../scene/survey';
import type { LoopFeatures } from './light-loop';
import type { LightSupplier } from './loop-installers';
import { MaterialTable } from './material-table';
import type { SceneLights } from './scene-lights';

/** Frames with volumes alone before the shaders lose their maps. The wait grows each time that they need them again. */
const LEAST_MAPS_WAIT = 8;
const MOST_MAPS_WAIT = 2 ** 20;

/**
 * Moves lights from Babylon's lighting to the light loop, and back. A mesh whose materials can all take the loop loses
 * our lights from its `lightSources`. Any other mesh is lit as before, without shadows.
 */
export class LightHandover implements MeshLighter {
  private readonly materials: MaterialTable;
  /** Counts the updates in which a light went back to Babylon. */
  private returns = 0;
  private framesWithoutMaps = 0;
  private mapsWait = LEAST_MAPS_WAIT;

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly lights: SceneLights,
    private readonly settings: ShadowSettings,
    private readonly features: LoopFeatures,
    supplier: LightSupplier,
  ) {
    this.materials = new MaterialTable(scene, supplier);
  }

  get version(): number {
    return this.returns + this.lights.takings + this.materials.version;
  }

  /** Catches up with the scene's lights and materials, and tells whether the loop has to be compiled again. */
  update(): boolean {
    const { lights, features, materials } = this;
    lights.update();
    if (lights.hasReturned) this.returns++;
    materials.update();
    const soft = this.settings.softness > 0 || lights.hadSize;
    const specular = lights.hadSpecular || (lights.lights.length === 0 && features.specular);
    const { hadSpot: spots, hadSun: suns } = lights;
    const { hasFigures: figures } = this.records;
    const isSameLook = soft === features.soft && figures === features.figures;
    if (isSameLook && spots === features.spots && suns === features.suns && specular === features.specular)
      return false;
    Object.assign(features, { soft, spots, suns, specular, figures });
    materials.recompile();
    return true;
  }

  /**
   * Leaves the look-up of maps out of the shaders while no light has any, since a software renderer pays for code that
   * it never runs. Every shader is first compiled with it, and Babylon keeps those, so it comes back at once.
   */
  noteMaps(areNeeded: boolean): void {
    const { features } = this;
    this.framesWithoutMaps = areNeeded ? 0 : Math.min(this.framesWithoutMaps + 1, this.mapsWait);
    const maps = this.framesWithoutMaps < this.mapsWait;
    if (maps === features.maps) return;
    if (maps) this.mapsWait = Math.min(4 * this.mapsWait, MOST_MAPS_WAIT);
    features.maps = maps;
    this.materials.recompile();
  }

  /** Puts the look-up of masks into the shaders, and tells whether it is new there. Most scenes never need it. */
  requireMasks(): boolean {
    if (this.features.masks) return false;
    this.features.masks = true;
    this.materials.recompile();
    return true;
  }

  /** Whether the shaders of all the meshes in view can read masks. Until they are compiled, Babylon uses the old ones. */
  canReadMasks(): boolean {
    this.requireMasks();
    const { data, length } = this.scene.getActiveMeshes();
    let canRead = true;
    for (let i = 0; i < length; i++) {
      const record = this.records.get(data[i]);
      if (!record.readsMasks) record.readsMasks = hasMaskShaders(record);
      canRead &&= record.readsMasks;
    }
    return canRead;
  }

  visit(record: MeshRecord): boolean {
    const { mesh } = record;
    const { material, lightSources } = mesh;
    let changed = false;
    // A multi-material's parts can be swapped with no sign, so it is never taken as checked.
    if (!material || material !== record.checkedMaterial || this.materials.version !== record.checkedVersion) {
      changed = this.checkMaterials(record);
    }
    if (!record.hasLoop) return changed;
    if (record.returns !== this.returns) {
      record.returns = this.returns;
      resetLighting(mesh as Mesh);
      changed = true;
    }
    let kept = 0;
    for (let i = 0; i < lightSources.length; i++) {
      if (!this.lights.taken.has(lightSources[i])) lightSources[kept++] = lightSources[i];
    }
    if (kept === lightSources.length) return changed;
    lightSources.length = kept;
    markLightsChanged(mesh);
    return true;
  }

  dispose(): void {
    for (const mesh of this.findSources()) if (this.records.get(mesh).hasLoop) resetLighting(mesh);
    this.materials.dispose();
    this.lights.returnBorrowed();
  }

  /** The meshes that hold geometry, those that are only in an `AssetContainer` too. */
  private findSources(): Mesh[] {
    return [...new Set(this.scene.meshes.map(sourceOf))];
  }

  private checkMaterials(record: MeshRecord): boolean {
    const { mesh } = record;
    const { subMeshes } = mesh;
    let hasLoop = subMeshes?.length > 0;
    record.ignoresRange = false;
    for (let i = 0; hasLoop && i < subMeshes.length; i++) {
      if (i > 0 && subMeshes[i].materialIndex === subMeshes[i - 1].materialIndex) continue;
      const material = subMeshes[i].getMaterial();
      const entry = material && this.materials.get(material);
      if (!entry) continue;
      record.ignoresRange ||= entry.ignoresRange;
      hasLoop = entry.takesLoop;
      if (!hasLoop && !entry.isRefused) this.warnOfMaterial(mesh, entry.material);
    }
    const isPlain = subMeshes?.length > 0 && mesh.material === subMeshes[0].getMaterial();
    record.checkedMaterial = isPlain ? mesh.material : null;
    record.checkedVersion = this.materials.version;
    if (hasLoop === record.hasLoop) return false;
    record.hasLoop = hasLoop;
    record.returns = this.returns;
    resetLighting(mesh as Mesh);
    return true;
  }

  /** Only a material that Babylon's lights shine on could be expected to show shadows. */
  private warnOfMaterial(mesh: AbstractMesh, material: Material): void {
    const blocks = (material as { attachedBlocks?: object[] }).attachedBlocks;
    const isLit = blocks
      ? blocks.some((block) => (block as { light?: unknown }).light)
      : 'maxSimultaneousLights' in material;
    if (!isLit || isUnlit(material as LitMaterial) || !(this.settings.receives?.(mesh) ?? mesh.receiveShadows)) return;
    const cause = `The material "${material.name}" is a ${material.getClassName()} that cannot show these shadows.`;
    const advice = 'Use a Standard, PBR, OpenPBR or node material that takes all lights, or give a light shadowMaps().';
    warnOnce(this.scene, 'shadows: material', `${cause} ${advice}`);
  }
}

function hasMaskShaders({ mesh, drawn }: MeshRecord): boolean {
  const level = drawn?.source?.mesh ?? sourceOf(mesh);
  return [...(level.subMeshes ?? []), ...(isDrawnAlone(mesh) ? mesh.subMeshes : [])].every((subMesh) => {
    if (canReadMasksWith(subMesh)) return true;
    subMesh.getMaterial()?.isReadyForSubMesh(level, subMesh, level.hasInstances || level.hasThinInstances);
    return canReadMasksWith(subMesh);
  });
}

function canReadMasksWith({ effect }: SubMesh): boolean {
  return !effect?.defines.includes('#define LIGHT_LOOP') || effect.defines.includes('#define SHADOW_MASKS');
}
