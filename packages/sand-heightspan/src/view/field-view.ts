import { createVec3, EngineError, setVec3, type Vec3Like } from '@engine/math';
import { checkChoice, checkRange } from '@engine/math/check';
import { worldOf } from '../field/internals';
import type { SandMaterial } from '../field/material';
import type { ReadonlySand } from '../field/types';
import type { World } from '../field/world';
import { writeSection } from '../mesh/blocks';
import { VertexList } from '../mesh/vertex-list';
import { Grains } from './grains';
import type { Host } from './host';
import { lookOf, type Look, type SandColor } from './look';
import {
  COLOR_UNIFORMS,
  CUT_UNIFORM,
  HOLLOW_UNIFORMS,
  MODE_UNIFORM,
  STRATA_UNIFORM,
  STYLE_UNIFORMS,
  UNIFORMS,
} from './shader';
import { QuadPool } from './slot-pool';
import { Surface, type SandViewMode } from './surface';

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
export interface SandViewSettings {
  /** How spans are drawn. @defaultValue 'smooth' */
  mode?: SandViewMode;
  /** The colour of the sand, or of the layer that lies on top. @defaultValue null, for one that suits the material */
  color?: SandColor | null;
  /** Colours for layers, by their names. @defaultValue none, for colours that suit their materials */
  layerColors?: Readonly<Record<string, SandColor>>;
  /** The most triangles that the smooth modes draw. Far sand gets coarser to keep to it. @defaultValue 200000 */
  maxTriangles?: number;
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
  /** The triangles of the surface. */
  readonly triangles: number;
}

/** A field as a scene draws it. */
export interface SandViewOf<Mesh, Material> extends Required<SandViewSettings> {
  /** The material that is on all of its meshes. */
  readonly material: Material;
  /** The meshes that it has now. More are added as sand is touched. */
  readonly meshes: Mesh[];
  /** What the last update cost. */
  readonly stats: SandViewStats;
  /** Catches up with the field and the camera. It runs by itself before each frame. */
  update(): void;
  /** Frees the meshes, and the material unless it was yours. */
  dispose(): void;
}

const MODES: SandViewMode[] = ['points', 'blocks', 'smooth', 'subdivided'];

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

/** All of a view that no renderer has a say in. */
export abstract class FieldView<Mesh> {
  color: SandColor | null;
  layerColors: Readonly<Record<string, SandColor>>;
  ripples: number | null;
  readonly stats = { meshMs: 0, tiles: 0, bytes: 0, triangles: 0 };
  /** Four numbers for each of the shader's UNIFORMS. */
  readonly uniforms = new Float32Array(4 * UNIFORMS.length);
  protected readonly world: World;
  /** Undoes what the renderer's view did to its scene and material. */
  protected abstract readonly release: () => void;
  private isDisposed = false;
  private readonly settings: { mode: SandViewMode; rock: boolean; cut: SandCutAway | null; maxTriangles: number };
  private readonly eye = createVec3();
  private readonly sectionList = new VertexList();
  private sectionIsStale = true;
  private looks: Look[] = [];
  private lookedAt?: readonly SandMaterial[];
  private surface?: Surface<Mesh>;
  private section?: QuadPool<Mesh>;
  private grains: Grains<Mesh>[] = [];

  constructor(sand: ReadonlySand, settings: SandViewSettings) {
    const { mode = 'smooth', color = null, layerColors = {}, ripples = null, rock = false, cutAway = null } = settings;
    this.world = worldOf(sand);
    this.settings = { mode: checkMode(mode), rock, cut: checkCut(cutAway), maxTriangles: 0 };
    this.maxTriangles = settings.maxTriangles ?? 200_000;
    this.color = color;
    this.layerColors = layerColors;
    this.ripples = ripples;
    const names = sand.layers.map(({ name }) => name);
    for (const name of Object.keys(layerColors)) checkChoice('A layer in layerColors', name, names);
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

  get maxTriangles(): number {
    return this.settings.maxTriangles;
  }

  set maxTriangles(count: number) {
    this.settings.maxTriangles = checkRange('maxTriangles', count, 2000, Infinity);
  }

  get meshes(): Mesh[] {
    const pools = [...(this.surface?.pools ?? []), ...(this.section ? [this.section] : [])];
    return [...pools.flatMap((pool) => pool.meshes), ...this.grains.map(({ instances }) => instances.mesh)];
  }

  /** Whether the shader has to drop pixels, which costs a GPU its early depth test. */
  get discards(): boolean {
    return this.mode === 'points' || this.cutAway !== null || !this.world.grid.untouched.isUniform;
  }

  update(): void {
    if (this.isDisposed) return;
    const started = performance.now();
    const { stats, world, host } = this;
    const { origin, cellSize } = world;
    const surface = (this.surface ??= new Surface(world, this.mode, this.rock, host));
    if (this.grains.length === 0)
      this.grains = world.materials.map((_, layer) => new Grains(host, world.falling, layer));
    const eye = this.findEye();
    if (eye)
      setVec3((eye.x - origin.x) / cellSize, (eye.y - origin.y) / cellSize, (eye.z - origin.z) / cellSize, this.eye);
    stats.tiles = surface.update(eye && this.eye, this.maxTriangles);
    stats.bytes = stats.triangles = 0;
    for (const pool of surface.pools) {
      stats.bytes += pool.uploadedBytes;
      stats.triangles += pool.triangles;
      pool.uploadedBytes = 0;
    }
    if (this.sectionIsStale || (this.cutAway && stats.tiles > 0)) this.updateSection();
    for (const grains of this.grains) grains.update();
    this.updateUniforms();
    this.updateMaterial(this.looks[world.surfaceLayer]);
    stats.meshMs = performance.now() - started;
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.dropSurface();
    this.section?.dispose();
    for (const { instances } of this.grains.splice(0)) instances.dispose();
    this.release();
  }

  protected abstract readonly host: Host<Mesh>;
  /** Where the camera is in the world, if there is one. */
  protected abstract findEye(): Vec3Like | undefined;
  /** Is called after `uniforms` are written, with the look of the layer that lies on top. */
  protected abstract updateMaterial(look: Look): void;

  /** For a renderer whose own colours are not sRGB. */
  protected toScreenColor(color: SandColor): SandColor {
    return color;
  }

  private dropSurface(): void {
    this.surface?.dispose();
    this.surface = undefined;
  }

  private updateUniforms(): void {
    const { uniforms, world, mode, cutAway: cut } = this;
    const { untouched, strata } = world.grid;
    if (world.materials !== this.lookedAt) this.looks = (this.lookedAt = world.materials).map(lookOf);
    const set = (uniform: number, x: number, y: number, z: number, w: number): void => {
      uniforms[4 * uniform] = x;
      uniforms[4 * uniform + 1] = y;
      uniforms[4 * uniform + 2] = z;
      uniforms[4 * uniform + 3] = w;
    };
    const hidesBare = !untouched.isUniform && !this.rock && mode !== 'blocks';
    set(MODE_UNIFORM, Number(mode === 'blocks' || mode === 'points'), Number(mode === 'points'), Number(hidesBare), 0);
    const facing = !cut ? 0 : cut.keep === 'above' ? -1 : 1;
    const at = cut ? (cut.at - world.origin[cut.axis]) / world.cellSize : 0;
    set(CUT_UNIFORM, cut?.axis === 'x' ? facing : 0, cut?.axis === 'z' ? facing : 0, facing * at, 0);
    set(STRATA_UNIFORM, 1, 1, 1, Number(strata.layered));
    for (let layer = 0, below = 0; layer < this.looks.length; layer++) {
      const { color: usual, hollow, ripples, grain, glints, sheen } = this.looks[layer];
      const { name } = world.settings.layers[layer];
      const given = Object.hasOwn(this.layerColors, name)
        ? this.layerColors[name]
        : layer === world.surfaceLayer && this.color;
      const color = given ? this.toScreenColor(given) : usual;
      set(COLOR_UNIFORMS + layer, color.r, color.g, color.b, sheen);
      set(STYLE_UNIFORMS + layer, this.ripples ?? ripples, grain, glints, 0);
      set(HOLLOW_UNIFORMS + layer, hollow.r, hollow.g, hollow.b, 0);
      below += untouched.depths[layer];
      if (layer < world.surfaceLayer) uniforms[4 * STRATA_UNIFORM + layer] = below / untouched.depth;
    }
  }

  private updateSection(): void {
    const { cutAway: cut, world, sectionList } = this;
    this.sectionIsStale = false;
    sectionList.length = 0;
    if (cut) {
      const at = (cut.at - world.origin[cut.axis]) / world.cellSize;
      writeSection(world.grid, cut.axis, at, cut.keep === 'above' ? -1 : 1, sectionList);
      this.section ??= new QuadPool(this.host, 'sand section');
    }
    this.section?.put(0, sectionList);
    this.section?.flush();
  }
}
