import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TILE } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { writeBlocks, type BlockStyle } from '../mesh/blocks';
import { MeshChanges } from '../mesh/changes';
import { writeFiller } from '../mesh/filler';
import { GroundMesher, WHOLE_TILE } from '../mesh/ground';
import { SheetMesher } from '../mesh/sheets';
import { gridIndices, quadIndices, VERTEX, VertexList } from '../mesh/vertex-list';
import { SlotPool } from './slot-pool';

/** How a field is drawn: a dot on each span, a box for each span, a smooth surface, or that with four times the triangles. */
export type SandViewMode = 'points' | 'blocks' | 'smooth' | 'subdivided';

const QUADS_PER_SLOT = 64;
const FILLER = 0;

export function createQuadPool(createMesh: () => Mesh, slotsPerBatch = 128): SlotPool {
  return new SlotPool(createMesh, 4 * QUADS_PER_SLOT, quadIndices(QUADS_PER_SLOT), slotsPerBatch);
}

/** The meshes of a field in one mode. Untouched tiles cost nothing: a few rectangles stand in for all of them. */
export class Surface {
  readonly pools: SlotPool[];
  private readonly grids: SlotPool;
  private readonly quads: SlotPool;
  private readonly filler: SlotPool;
  private readonly changes: MeshChanges;
  /** Marks the tiles that have geometry of their own for the ground. */
  private readonly detailed: Uint8Array;
  private fillerIsStale = true;
  private readonly ground: GroundMesher;
  private readonly sheets: SheetMesher;
  private readonly patch = { ...WHOLE_TILE };
  private readonly side: number;
  private readonly quadList = new VertexList();
  private readonly isSmooth: boolean;
  private readonly style: BlockStyle;

  constructor(
    private readonly grid: SpanGrid,
    private readonly mode: SandViewMode,
    private readonly showRock: boolean,
    createMesh: () => Mesh,
  ) {
    const side = (this.side = mode === 'subdivided' ? 2 * TILE : TILE);
    this.grids = new SlotPool(createMesh, (side + 1) ** 2, gridIndices(side), 60);
    this.quads = createQuadPool(createMesh);
    this.filler = createQuadPool(createMesh, 32);
    this.pools = [this.filler, this.grids, this.quads];
    this.changes = new MeshChanges(grid);
    this.detailed = new Uint8Array(grid.pages.length);
    this.ground = new GroundMesher(grid);
    this.sheets = new SheetMesher(grid);
    this.isSmooth = mode === 'smooth' || mode === 'subdivided';
    this.style = { rockOnly: this.isSmooth, topsOnly: mode === 'points', ground: true };
  }

  /** Remeshes what has changed, and gives the number of tiles at or beside a change. */
  update(): number {
    const { grid, changes, quadList } = this;
    const { ground, nearby } = changes;
    changes.collect();
    for (let i = 0; i < ground.count; i++) this.remeshGround(ground.list[i]);
    for (let i = 0; i < nearby.count; i++) this.remeshSpans(nearby.list[i]);
    if (this.fillerIsStale) {
      quadList.length = 0;
      writeFiller(grid, this.detailed, this.isSmooth ? 0.5 : 0, this.mode !== 'points', quadList);
      this.filler.put(FILLER, quadList);
      this.fillerIsStale = false;
    }
    return nearby.count;
  }

  dispose(): void {
    this.changes.dispose();
    for (const pool of this.pools) pool.dispose();
  }

  private remeshGround(tile: number): void {
    const { ground, grids, quadList, detailed, side } = this;
    if (detailed[tile] && !this.isSmooth) return;
    const patch = detailed[tile] ? this.changes.patchOf(tile, this.patch) : WHOLE_TILE;
    ground.read(tile, patch);
    if (!detailed[tile] && ground.isFlat) return;
    this.fillerIsStale ||= !detailed[tile];
    detailed[tile] = 1;
    if (!this.isSmooth) return;

    const slot = grids.slotOf(tile);
    const row = (side + 1) * VERTEX;
    quadList.length = 0;
    ground.write(side > TILE, grids.dataOf(slot), grids.startOf(slot), quadList);
    grids.upload(slot, ((patch.firstZ * side) / TILE) * row, ((patch.lastZ * side) / TILE + 1) * row);
    // A tile's skirt has a key of its own, as it changes with the ground.
    this.quads.put(-tile, quadList);
  }

  private remeshSpans(tile: number): void {
    const { quadList } = this;
    quadList.length = 0;
    if (this.isSmooth && this.changes.hasSheets(tile)) this.sheets.write(tile, quadList);
    this.style.ground = this.detailed[tile] === 1;
    if (!this.isSmooth || this.showRock) writeBlocks(this.grid, tile, this.style, quadList);
    this.quads.put(tile, quadList);
  }
}
