import type { Vec3Like } from '@engine/math';
import { Mover } from '../bodies/mover';
import type { Raster } from '../bodies/raster';
import type { Solid } from '../bodies/solid';
import { Eroder } from '../erosion/eroder';
import { createBackend } from '../erosion/kernel';
import { createRule, type Rule } from '../erosion/rule';
import { Falling } from '../flow/falling';
import { Router } from '../flow/router';
import { FIRM, NEXT, PLANE, TOP, UNIT } from '../grid/layout';
import { coreOf } from '../grid/pockets';
import { SpanGrid } from '../grid/span-grid';
import { MassCounter } from '../query/mass-counter';
import type { SandMaterial } from './material';
import type { Settings } from './settings';
import type { SandKernel, SandStats } from './types';

/** The simulation behind a field. It trusts its input, which the public classes check. */
export class World {
  readonly cellSize: number;
  readonly origin: Vec3Like;
  /** The height of one unit, in metres. */
  readonly unitHeight: number;
  /** The volume of one unit in one column, in cubic metres. */
  readonly unitVolume: number;
  readonly kernel: SandKernel;
  readonly grid: SpanGrid;
  readonly rule: Rule;
  readonly router: Router;
  readonly falling: Falling;
  readonly mover: Mover;
  readonly counter: MassCounter;
  /** In order of id, which is also who wins where two overlap. */
  readonly solids: Solid[] = [];
  readonly rasters: Raster[] = [];
  readonly stats = {
    stepMs: 0,
    bodiesMs: 0,
    fallingMs: 0,
    erosionMs: 0,
    sweeps: 0,
    awakeTiles: 0,
    memoryBytes: 0,
  } satisfies SandStats;
  nextId = 1;
  /** The fraction of a sweep that earlier steps have paid for. */
  sweepCredit = 0;

  private readonly eroder: Eroder;
  private readonly riseOf = (owner: number): number => this.solidOf(owner)?.rise ?? 0;

  constructor(
    readonly settings: Settings,
    public material: SandMaterial,
    kernel?: SandKernel,
  ) {
    const { columns, rows, cellSize, depth, origin, gravity } = settings;
    const backend = createBackend(kernel);
    this.cellSize = cellSize;
    this.origin = origin;
    this.unitHeight = cellSize / UNIT;
    this.unitVolume = this.unitHeight * cellSize * cellSize;
    this.kernel = backend.name;
    this.grid = new SpanGrid(backend.heap, columns, rows, Math.round(depth / this.unitHeight));
    this.rule = createRule(material, cellSize);
    this.grid.setFlatBonded(this.rule.wall > 0);
    this.router = new Router(this.grid);
    this.falling = new Falling(this.grid, this.router, gravity / cellSize);
    this.eroder = new Eroder(this.grid, backend.kernel, this.falling);
    this.mover = new Mover(this);
    this.counter = new MassCounter(this.grid);
  }

  get resting(): boolean {
    for (const solid of this.solids) if (solid.state.moving) return false;
    return this.grid.awake.count === 0 && this.falling.count === 0;
  }

  /** The column under a world x. It may lie outside the field. */
  columnAt(x: number): number {
    return Math.floor((x - this.origin.x) / this.cellSize);
  }

  rowAt(z: number): number {
    return Math.floor((z - this.origin.z) / this.cellSize);
  }

  toUnits(y: number): number {
    return (y - this.origin.y) / this.unitHeight;
  }

  toWorldY(units: number): number {
    return this.origin.y + units * this.unitHeight;
  }

  solidOf(owner: number): Solid | undefined {
    for (const solid of this.solids) if (solid.id === owner) return solid;
    return undefined;
  }

  /** All sand, as the units that it would take when loose. */
  totalSand(): number {
    return this.counter.update().bulk + this.counter.packed + this.falling.total();
  }

  followMeshes(): void {
    // Backwards, as a body may remove itself.
    for (let i = this.solids.length - 1; i >= 0; i--) this.solids[i].follow?.();
  }

  /** Lists a body, and leaves the columns to the caller. */
  register(solid: Solid): void {
    this.solids.push(solid);
    this.rasters.push(solid.raster);
  }

  remove(solid: Solid): void {
    const index = this.solids.indexOf(solid);
    this.mover.extract(solid);
    this.solids.splice(index, 1);
    this.rasters.splice(index, 1);
  }

  step(dt: number, budgetMs: number): void {
    const { stats, grid } = this;
    stats.stepMs = stats.bodiesMs = stats.fallingMs = stats.erosionMs = stats.sweeps = stats.awakeTiles = 0;
    if (this.resting) return;

    const started = performance.now();
    for (const solid of this.solids) {
      solid.rise = 0;
      if (solid.state.moving) this.mover.move(solid);
    }
    const moved = performance.now();
    this.falling.advance(dt, this.riseOf);
    const fallen = performance.now();

    this.sweepCredit += dt * this.settings.sweepRate;
    const due = Math.floor(this.sweepCredit + 1e-9);
    while (stats.sweeps < due && grid.awake.count > 0) {
      this.erode(1);
      if (budgetMs < Infinity && performance.now() - started > budgetMs) break;
    }
    this.sweepCredit = grid.awake.count > 0 ? Math.max(0, this.sweepCredit - due) : 0;
    this.falling.seal();
    grid.releasePristinePages();

    const ended = performance.now();
    stats.bodiesMs = moved - started;
    stats.fallingMs = fallen - moved;
    stats.erosionMs = ended - fallen;
    stats.stepMs = ended - started;
  }

  erode(sweeps: number): void {
    const { stats, grid } = this;
    for (let i = 0; i < sweeps && grid.awake.count > 0; i++) {
      stats.sweeps++;
      stats.awakeTiles = Math.max(stats.awakeTiles, grid.awake.count);
      this.eroder.sweep(this.rule);
    }
  }

  /** Changes the material and wakes the field. Sand that gains cohesion sets as it lies; sand that loses it comes loose. */
  setMaterial(material: SandMaterial): void {
    const { grid, rule } = this;
    const wasBonded = rule.wall > 0;
    this.adoptMaterial(material);
    const bonded = rule.wall > 0;
    grid.forEachTile((tile) => {
      if (!grid.isOwn(tile)) return;
      const page = grid.touchTile(tile);
      const { words } = grid.heap;
      for (let ground = page; ground < page + PLANE && bonded !== wasBonded; ground++) {
        for (let pocket = ground; pocket; pocket = words[pocket + NEXT]) {
          words[pocket + FIRM] = bonded ? words[pocket + TOP] : coreOf(words, pocket);
        }
      }
    });
  }

  /** Changes the material for a caller that is about to replace the touched tiles. */
  adoptMaterial(material: SandMaterial): void {
    this.material = material;
    Object.assign(this.rule, createRule(material, this.cellSize));
    this.grid.setFlatBonded(this.rule.wall > 0);
  }
}
