import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Bsp } from '@engine/bsp';
import type { Shadows } from '@engine/render-babylon';
import { enableCulling, type Culling } from '@engine/visibility/babylon';
import { PaintMap, type Splat } from '../../sim';
import type { Palette } from '../palette';
import { finishes } from '../shading/finishes';
import { LevelPaint } from '../shading/level-paint';
import { contactShade } from '../shading/contact-shade';
import type { Patch } from '../shading/patch';
import { createLayers } from '../shading/pictures';
import { FOLIAGE, surfaces } from '../shading/surfaces';
import { makePaintable } from '../shading/wet-paint';
import type { BakedArena } from './bake';
import { Lanterns } from './lanterns';
import { createMesh, type Geometry } from './level-mesh';
import { SAND_PAINT, SandPit } from './sand-pit';

/** What lasts from one arena to the next. */
export interface RenderResources {
  scene: Scene;
  shadows: Shadows;
  palette: Palette;
  pictures: BaseTexture;
}

/** One arena in the scene: its level, trimmings, paint, sand and lanterns. */
export class ArenaView {
  readonly paint: LevelPaint;
  readonly pit: SandPit | null;
  readonly leaves: Mesh | null;
  private readonly culled: Mesh[];
  private readonly owned: { dispose(): void }[] = [];
  private readonly lanterns: Lanterns;

  constructor(
    private readonly resources: RenderResources,
    readonly baked: BakedArena,
    bsp: Bsp,
  ) {
    const { scene, shadows, palette, pictures } = resources;
    const { arena } = baked;
    this.paint = this.own(new LevelPaint(scene, new PaintMap(bsp)));
    this.lanterns = this.own(new Lanterns(scene, arena.lamps));
    const shade = contactShade(scene, bsp, arena.seed === null ? null : arena.bounds);
    Object.values(shade.textures ?? {}).forEach((texture) => this.own(texture));

    const looks = [surfaces(pictures)];
    // With colours alone there is no image to read, and any layered texture will do.
    if (baked.level.attributes.tint)
      looks.push(finishes(baked.skins ? this.own(createLayers(scene, baked.skins)) : pictures));
    const material = this.createMaterial(...looks, this.paint.patch, shade);
    const level = this.addMesh('level', baked.level, material);
    shadows.setCasting(level, true);
    this.leaves =
      baked.leaves && this.addMesh('leaves', baked.leaves, this.createMaterial(FOLIAGE, this.paint.patch, shade));
    this.culled = this.leaves ? [level, this.leaves] : [level];
    if (baked.scenery) this.addMesh('scenery', baked.scenery, material);

    this.pit = arena.sandPit && new SandPit(scene, arena.sandPit);
    if (this.pit)
      makePaintable(this.own(this.own(this.pit.view).material), palette, SAND_PAINT, this.paint.patch, shade);
  }

  /** From now on the PVS and the frustum choose what is drawn, and which lights and casters count. */
  async startCulling(): Promise<Culling> {
    // Low quality hides the leaves. Were they counted on to hide things, that would end the use of the bake.
    const occludes = (mesh: unknown): false | undefined => (mesh === this.leaves ? false : undefined);
    const options = { meshes: this.culled, pvs: this.baked.pvs, occludes, levelBlocksLight: true };
    return this.own(await enableCulling(this.resources.scene, options));
  }

  /** Takes off all paint, footprints and craters. */
  reset(): void {
    this.paint.reset();
    this.pit?.rake();
  }

  update(dt: number, splats: readonly Splat[], daylight: number): void {
    this.paint.update(splats);
    this.pit?.update(dt, splats);
    this.lanterns.update(daylight);
  }

  dispose(): void {
    for (const part of this.owned.toReversed()) part.dispose();
  }

  private createMaterial(...patches: Patch[]): StandardMaterial {
    const material = this.own(new StandardMaterial(patches[0].name, this.resources.scene));
    material.backFaceCulling = false;
    return makePaintable(material, this.resources.palette, ...patches);
  }

  private addMesh(name: string, geometry: Geometry, material: StandardMaterial): Mesh {
    const mesh = this.own(createMesh(this.resources.scene, name, geometry));
    mesh.material = material;
    mesh.receiveShadows = true;
    return mesh;
  }

  private own<Part extends { dispose(): void }>(part: Part): Part {
    this.owned.push(part);
    return part;
  }
}
