import { createHit, isSegmentBlocked, raycast } from '@engine/bsp';
import type { Vec3Like } from '@engine/math';
import type { Team } from '../match/rules';
import type { MatchArena } from '../match/match-arena';
import { vector, type Splat } from '../match/state';
import { splatSource } from './source';

const CELL = 0.25;
/** Surfaces steeper than about 50° are walls. */
const FLATNESS = 0.64;
const DOWN = { x: 0, y: -1, z: 0 };

const hit = createHit();
const source = vector();
const probe = vector();

/** Who holds each quarter-metre cell of ground, on every storey. Turf is scored on it. */
export class Turf {
  /** The square metres that each team holds. */
  readonly area: [number, number] = [0, 0];
  private readonly owners = new Map<number, Team>();
  private readonly columns: number;
  private readonly rows: number;

  constructor(private readonly arena: MatchArena) {
    const { min, max } = arena.bounds;
    this.columns = Math.ceil((max.x - min.x) / CELL);
    this.rows = Math.ceil((max.z - min.z) / CELL);
  }

  /** Gives the ground that a splat reaches to its team, and returns the square metres that changed hands. */
  paint(splat: Splat): number {
    const { bsp, bounds } = this.arena;
    const { position, radius, team } = splat;
    const before = this.area[team];
    splatSource(bsp, splat, source);
    const firstColumn = Math.floor((position.x - radius - bounds.min.x) / CELL);
    const firstRow = Math.floor((position.z - radius - bounds.min.z) / CELL);
    for (let row = firstRow; row <= firstRow + (2 * radius) / CELL + 1; row++) {
      for (let column = firstColumn; column <= firstColumn + (2 * radius) / CELL + 1; column++) {
        probe.x = bounds.min.x + (column + 0.5) * CELL;
        probe.z = bounds.min.z + (row + 0.5) * CELL;
        const dx = probe.x - position.x;
        const dz = probe.z - position.z;
        const reachSquared = radius * radius - dx * dx - dz * dz;
        if (reachSquared <= 0) continue;
        const reach = Math.sqrt(reachSquared);
        probe.y = position.y + reach;
        if (!raycast(bsp, probe, DOWN, 2 * reach, hit) || hit.normal.y < FLATNESS) continue;
        probe.y = hit.point.y + 0.02;
        const cell = this.cellAt(probe);
        const owner = this.owners.get(cell);
        if (cell < 0 || owner === team || isSegmentBlocked(bsp, source, probe)) continue;
        if (owner !== undefined) this.area[owner] -= CELL * CELL;
        this.area[team] += CELL * CELL;
        this.owners.set(cell, team);
      }
    }
    return this.area[team] - before;
  }

  /** The team that holds the ground at a point on it, or -1. */
  ownerAt(point: Vec3Like): Team | -1 {
    return this.owners.get(this.cellAt(point)) ?? -1;
  }

  /** Takes all the paint off. */
  clear(): void {
    this.owners.clear();
    this.area.fill(0);
  }

  /** -1 outside the arena's bounds, where ground does not count. */
  private cellAt({ x, y, z }: Vec3Like): number {
    const { min, max } = this.arena.bounds;
    const column = Math.floor((x - min.x) / CELL);
    const row = Math.floor((z - min.z) / CELL);
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || y >= max.y) return -1;
    // Storeys are a metre high, and part at a height that modellers do not favour.
    return (Math.floor(y - min.y + 0.57) * this.rows + row) * this.columns + column;
  }
}
