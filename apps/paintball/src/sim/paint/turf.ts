import { createHit, isSegmentBlocked, raycast } from '@engine/bsp';
import type { Vec3Like } from '@engine/math';
import { SLOTS, teamOf, type Team } from '../match/rules';
import type { MatchArena } from '../match/match-arena';
import { vector, type Splat } from '../match/state';
import { splatSource } from './source';
import { WallPaint } from './wall-paint';

const CELL = 0.25;
/** Surfaces steeper than about 50° are walls. */
const FLATNESS = 0.64;
/** On a slope or a stair, the middle of a cell is up to this far above or below the feet. */
const UNEVENNESS = 0.35;
const DOWN = { x: 0, y: -1, z: 0 };

const hit = createHit();
const source = vector();
const probe = vector();

/** Who holds each quarter-metre cell of ground, on every storey. Turf is scored on it, and feet feel it. */
export class Turf {
  /** By slot, the square metres that a player painted and their team still holds. */
  readonly held = new Float64Array(SLOTS);
  readonly walls = new WallPaint();
  /** The slot that painted each cell. */
  private readonly painters = new Map<number, number>();
  private readonly columns: number;
  private readonly rows: number;

  constructor(private readonly arena: MatchArena) {
    const { min, max } = arena.bounds;
    this.columns = Math.ceil((max.x - min.x) / CELL);
    this.rows = Math.ceil((max.z - min.z) / CELL);
  }

  /** The square metres that each team holds. */
  get area(): number[] {
    return [0, 1].map((team) => this.held.reduce((sum, area, slot) => (teamOf(slot) === team ? sum + area : sum), 0));
  }

  /** Gives the ground that a splat reaches to a slot of its team. Ground that the team holds stays with its painter. */
  paint(splat: Splat, slot: number = splat.team): void {
    const { bsp, bounds } = this.arena;
    const { position, normal, radius, team } = splat;
    const isOnGround = normal.y >= FLATNESS;
    if (!isOnGround) this.walls.add(splat);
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
        if (reachSquared <= 0 || (isOnGround && this.ownerOf(probe.x, position.y, probe.z) === team)) continue;
        const reach = Math.sqrt(reachSquared);
        probe.y = position.y + reach;
        if (!raycast(bsp, probe, DOWN, 2 * reach, hit) || hit.normal.y < FLATNESS) continue;
        probe.y = hit.point.y + 0.02;
        const cell = this.cellAt(probe.x, probe.y, probe.z);
        const painter = this.painters.get(cell);
        const isOurs = painter !== undefined && teamOf(painter) === team;
        if (cell < 0 || isOurs || isSegmentBlocked(bsp, source, probe)) continue;
        if (painter !== undefined) this.held[painter] -= CELL * CELL;
        this.held[slot] += CELL * CELL;
        this.painters.set(cell, slot);
      }
    }
  }

  /** The team that holds the ground at a point on it, or -1. */
  ownerAt({ x, y, z }: Vec3Like): Team | -1 {
    return this.ownerOf(x, y, z);
  }

  /** The team that holds the ground under feet, which need not be at its very height, or -1. */
  ownerUnder({ x, y, z }: Vec3Like): Team | -1 {
    let owner = this.ownerOf(x, y, z);
    if (owner < 0) owner = this.ownerOf(x, y - UNEVENNESS, z);
    return owner < 0 ? this.ownerOf(x, y + UNEVENNESS, z) : owner;
  }

  /** Takes all the paint off. */
  clear(): void {
    this.painters.clear();
    this.walls.clear();
    this.held.fill(0);
  }

  private ownerOf(x: number, y: number, z: number): Team | -1 {
    const painter = this.painters.get(this.cellAt(x, y, z));
    return painter === undefined ? -1 : teamOf(painter);
  }

  /** -1 outside the arena's bounds, where ground does not count. */
  private cellAt(x: number, y: number, z: number): number {
    const { min, max } = this.arena.bounds;
    const column = Math.floor((x - min.x) / CELL);
    const row = Math.floor((z - min.z) / CELL);
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || y >= max.y) return -1;
    // Storeys are a metre high, and part at a height that modellers do not favour.
    return (Math.floor(y - min.y + 0.57) * this.rows + row) * this.columns + column;
  }
}
