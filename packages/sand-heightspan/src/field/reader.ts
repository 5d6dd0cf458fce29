import { createVec3, type BoxLike, type Vec3Like } from '@engine/math';
import type { Solid } from '../bodies/solid';
import { AMOUNT, PARTICLE, X, Y, Z } from '../flow/falling';
import { TILE } from '../grid/layout';
import { exportHeights, heightAt, materialAt, spansAt } from '../query/columns';
import { raycast } from '../query/raycast';
import { saveWorld } from '../state/file';
import { hashWorld } from '../state/snapshot';
import type { BodyReader } from './body';
import { readRegion } from './checks';
import { WORLD } from './internals';
import type { SandMaterial } from './material';
import type {
  ReadonlySand,
  SandHit,
  SandRayOptions,
  SandRegion,
  SandSpan,
  SandStats,
  SandWatcher,
  SpanMaterial,
} from './types';
import type { World } from './world';

/** The questions that both a field and a worker's mirror answer. */
export class SandReader<Handle extends BodyReader> implements ReadonlySand {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly origin: Vec3Like;
  readonly bounds: BoxLike;
  private readonly handles = new WeakMap<Solid, Handle>();
  private readonly bodyOf = (owner: number): Handle | undefined => {
    const solid = this.world.solidOf(owner);
    return solid && this.handleOf(solid);
  };

  constructor(
    protected readonly world: World,
    private readonly createHandle: (solid: Solid) => Handle,
  ) {
    const { columns, rows, cellSize, origin, depth } = world.settings;
    this.columns = columns;
    this.rows = rows;
    this.cellSize = cellSize;
    this.origin = origin;
    const max = createVec3(origin.x + columns * cellSize, origin.y + depth, origin.z + rows * cellSize);
    this.bounds = { min: origin, max };
  }

  get [WORLD](): World {
    return this.world;
  }

  get material(): SandMaterial {
    return this.world.material;
  }

  get volume(): number {
    const { counter, falling, unitVolume } = this.world;
    return (counter.update().bulk + falling.total()) * unitVolume;
  }

  get mass(): number {
    return this.world.totalSand() * this.world.unitVolume * this.world.material.density;
  }

  get resting(): boolean {
    return this.world.resting;
  }

  get fallingCount(): number {
    return this.world.falling.count;
  }

  get bodies(): Handle[] {
    return this.world.solids.map((solid) => this.handleOf(solid));
  }

  get stats(): SandStats {
    this.world.stats.memoryBytes = this.world.grid.heap.words.byteLength;
    return this.world.stats;
  }

  heightAt(x: number, z: number, below = Infinity): number {
    return heightAt(this.world, x, z, below);
  }

  materialAt(point: Vec3Like): SpanMaterial | 'air' {
    return materialAt(this.world, point);
  }

  spansAt(x: number, z: number): SandSpan[] {
    return spansAt(this.world, x, z, this.bodyOf);
  }

  raycast(origin: Vec3Like, direction: Vec3Like, maxDistance: number, hit: SandHit, options?: SandRayOptions): boolean {
    return raycast(
      this.world,
      origin,
      direction,
      maxDistance,
      hit,
      options?.bodies === false ? undefined : this.bodyOf,
    );
  }

  exportHeights(region?: SandRegion): Float32Array {
    return exportHeights(this.world, readRegion(region, this));
  }

  exportFalling(): Float32Array {
    const { falling, cellSize, origin, unitVolume } = this.world;
    const out = new Float32Array(4 * falling.count);
    for (let i = 0, at = 0; i < out.length; i += 4, at += PARTICLE) {
      out[i] = origin.x + falling.data[at + X] * cellSize;
      out[i + 1] = origin.y + falling.data[at + Y] * cellSize;
      out[i + 2] = origin.z + falling.data[at + Z] * cellSize;
      out[i + 3] = falling.data[at + AMOUNT] * unitVolume;
    }
    return out;
  }

  watch(): SandWatcher {
    const { grid } = this.world;
    const changed = grid.watch();
    changed.clear();
    const regionOf = (tile: number): SandRegion => {
      const column = grid.tileX(tile);
      const row = grid.tileZ(tile);
      return { column, row, columns: Math.min(TILE, grid.columns - column), rows: Math.min(TILE, grid.rows - row) };
    };
    return {
      take() {
        grid.flush();
        const regions = Array.from(changed.sorted(), regionOf);
        changed.clear();
        return regions;
      },
      stop: () => grid.unwatch(changed),
    };
  }

  save(): Uint8Array<ArrayBuffer> {
    return saveWorld(this.world);
  }

  hash(): string {
    return hashWorld(this.world);
  }

  protected handleOf(solid: Solid): Handle {
    let handle = this.handles.get(solid);
    if (!handle) this.handles.set(solid, (handle = this.createHandle(solid)));
    return handle;
  }
}
