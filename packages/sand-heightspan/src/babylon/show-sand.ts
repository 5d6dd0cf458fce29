import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError } from '@engine/math';
import { worldOf } from '../field/internals';
import type { SandMaterial } from '../field/material';
import type { ReadonlySand } from '../field/types';
import type { SpanGrid } from '../grid/span-grid';
import { writeSection } from '../mesh/blocks';
import { VertexList } from '../mesh/vertex-list';
import { createFieldMesh } from './field-mesh';
import { Grains } from './grains';
import { lookOf, type SandColor } from './look';
import { createNoise, createSandMaterial, type SandPlugin } from './sand-material';
import type { SlotPool } from './slot-pool';
import { createQuadPool, Surface, type SandViewMode } from './surface';

/** An upright cut through a field. */
export interface SandCutAway {
  /** The axis that the cut lies across. */
  axis: 'x' | 'z';
  /** Where it crosses that axis, in the world. */
  at: number;
  /** Whether the smaller or the larger coordinates stay. @defaultValue 'below' */
  keep?: 'below' | 'above';
}

/** How to draw a field. Each can be changed later, on the view. */
export interface SandViewOptions {
  /** How spans are drawn. @defaultValue 'smooth' */
  mode?: SandViewMode;
  /** The colour of the sand. @defaultValue null, for one that suits the material */
  color?: SandColor | null;
  /** How strong the wind ripples on untouched sand look, from 0 to 1. @defaultValue null, to suit the material */
  ripples?: number | null;
  /** Draws rock as blocks in the smooth modes, for when you have no mesh of it. @defaultValue false */
  rock?: boolean;
  /** Hides one side of the field, and shows the spans on the cut. Set it anew to move it. @defaultValue null */
  cutAway?: Readonly<SandCutAway> | null;
}

/** What the last update of a view cost. */
export interface SandViewStats {
  /** Meshing and uploading. */
  readonly meshMs: number;
  /** The tiles that it looked at. */
  readonly tiles: number;
  /** The vertex bytes that it uploaded for them. */
  readonly bytes: number;
}

/** A field as a scene draws it. */
export interface SandView extends Required<SandViewOptions> {
  /** The material of the surface. The view keeps its diffuse and specular colours. */
  readonly material: StandardMaterial;
  /** The meshes that it has now. More are added as sand is touched. */
  readonly meshes: Mesh[];
  /** What the last update cost. */
  readonly stats: SandViewStats;
  /** Catches up with the field. It runs by itself before each frame. */
  update(): void;
  /** Frees the meshes and materials. Disposing the scene does so too. */
  dispose(): void;
}

const MODES = ['points', 'blocks', 'smooth', 'subdivided'];

function checkMode(mode: SandViewMode): SandViewMode {
  if (MODES.includes(mode)) return mode;
  throw new EngineError('BAD_OPTION', `There is no mode "${mode}". Give one of ${MODES.join(', ')}.`);
}

function checkCut(cut: SandCutAway | null): SandCutAway | null {
  if (!cut) return null;
  const { axis, at, keep = 'below' } = cut;
  if ((axis === 'x' || axis === 'z') && Number.isFinite(at) && (keep === 'below' || keep === 'above')) {
    return Object.freeze({ axis, at, keep });
  }
  throw new EngineError(
    'BAD_OPTION',
    `The cut is across "${axis}" at ${at}, keeping "${keep}". Give 'x' or 'z', a finite place, and 'below' or 'above'.`,
  );
}

class View implements SandView {
  color: SandColor | null;
  ripples: number | null;
  readonly stats = { meshMs: 0, tiles: 0, bytes: 0 };
  private readonly settings: { mode: SandViewMode; rock: boolean; cut: SandCutAway | null };
  private readonly grid: SpanGrid;
  private readonly noise: Texture;
  /** The surface's material, and one that the cut does not clip. */
  private readonly plugins: [SandPlugin, SandPlugin];
  private readonly grains: Grains;
  private readonly section: SlotPool;
  private readonly sectionList = new VertexList();
  private sectionIsStale = true;
  private lookedAt?: SandMaterial;
  private surface?: Surface;
  private detach?: () => void;

  constructor(
    scene: Scene,
    private readonly sand: ReadonlySand,
    { mode = 'smooth', color = null, ripples = null, rock = false, cutAway = null }: SandViewOptions,
  ) {
    const { grid, falling } = worldOf(sand);
    this.settings = { mode: checkMode(mode), rock, cut: checkCut(cutAway) };
    this.color = color;
    this.ripples = ripples;
    this.grid = grid;
    this.noise = createNoise(scene);
    const whole = createSandMaterial('sand, uncut', scene, sand, this.noise);
    this.plugins = [createSandMaterial('sand', scene, sand, this.noise), whole];
    whole.grainy = false;
    this.grains = new Grains(createFieldMesh('falling sand', whole.material, sand), falling);
    this.section = createQuadPool(() => createFieldMesh('sand section', whole.material, sand), 32);
    const beforeRender = scene.onBeforeRenderObservable.add(() => this.update());
    const onDispose = scene.onDisposeObservable.add(() => this.dispose());
    this.detach = () => [beforeRender, onDispose].forEach((observer) => observer.remove());
    this.update();
  }

  get mode(): SandViewMode {
    return this.settings.mode;
  }

  set mode(mode: SandViewMode) {
    if (checkMode(mode) !== this.settings.mode) this.dropSurface();
    this.settings.mode = mode;
  }

  get rock(): boolean {
    return this.settings.rock;
  }

  set rock(rock: boolean) {
    if (rock !== this.settings.rock) this.dropSurface();
    this.settings.rock = rock;
  }

  get cutAway(): SandCutAway | null {
    return this.settings.cut;
  }

  set cutAway(cut: SandCutAway | null) {
    this.settings.cut = checkCut(cut);
    this.sectionIsStale = true;
  }

  get material(): StandardMaterial {
    return this.plugins[0].material;
  }

  get meshes(): Mesh[] {
    return [...[...(this.surface?.pools ?? []), this.section].flatMap((pool) => pool.meshes), this.grains.mesh];
  }

  update(): void {
    if (!this.detach) return;
    const started = performance.now();
    const { stats } = this;
    const surface = (this.surface ??= this.createSurface());
    stats.tiles = surface.update();
    stats.bytes = 0;
    for (const pool of surface.pools) {
      stats.bytes += pool.uploadedBytes;
      pool.uploadedBytes = 0;
    }
    if (this.sectionIsStale || (this.cutAway && stats.tiles > 0)) this.updateSection();
    this.grains.update();
    this.updateLook();
    stats.meshMs = performance.now() - started;
  }

  dispose(): void {
    if (!this.detach) return;
    this.detach();
    this.detach = undefined;
    this.dropSurface();
    this.section.dispose();
    this.grains.dispose();
    for (const { material } of this.plugins) material.dispose();
    this.noise.dispose();
  }

  private createSurface(): Surface {
    const { mode, rock } = this.settings;
    this.plugins[0].outlined = mode === 'blocks' || mode === 'points';
    this.plugins[0].showPoints(mode === 'points');
    return new Surface(this.grid, mode, rock, () => createFieldMesh('sand', this.material, this.sand));
  }

  private dropSurface(): void {
    this.surface?.dispose();
    this.surface = undefined;
  }

  private updateLook(): void {
    if (this.sand.material !== this.lookedAt) this.plugins[0].look = lookOf((this.lookedAt = this.sand.material));
    const { look } = this.plugins[0];
    const { r, g, b } = this.color ?? look.color;
    for (const plugin of this.plugins) {
      plugin.look = look;
      plugin.ripples = this.ripples ?? look.ripples;
      plugin.material.diffuseColor.set(r, g, b);
      plugin.material.specularColor.set(look.sheen, look.sheen, look.sheen);
    }
  }

  private updateSection(): void {
    const { cutAway: cut, sand, sectionList } = this;
    sectionList.length = 0;
    if (cut) {
      const facing = cut.keep === 'above' ? -1 : 1;
      const plane = (this.material.clipPlane ??= new Plane(0, 0, 0, 0));
      plane.normal.set(cut.axis === 'x' ? facing : 0, 0, cut.axis === 'z' ? facing : 0);
      plane.d = -facing * cut.at;
      writeSection(this.grid, cut.axis, (cut.at - sand.origin[cut.axis]) / sand.cellSize, facing, sectionList);
    } else {
      this.material.clipPlane = null;
    }
    this.section.put(0, sectionList);
    this.sectionIsStale = false;
  }
}

/**
 * Draws a field, lit by the scene's lights, and keeps up with it. Stepping the field is left to you.
 * @example const view = showSand(scene, sand);
 */
export function showSand(scene: Scene, sand: ReadonlySand, options: SandViewOptions = {}): SandView {
  return new View(scene, sand, options);
}
