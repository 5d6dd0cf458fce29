import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { checkMesh, EngineError, weldMesh } from '@engine/math';
import { MAX } from '../boxes';
import { DataTexture } from '../gpu/data-texture';
import type { TriangleRun } from '../scene/triangle-run';
import { Shape } from './shape';
import { TEXEL } from './shape-layout';

export const SHAPES_WIDTH = 2048;
/** Vertices closer than this share of the mesh's size are one. Generated spheres miss their own seams by a little. */
const WELD_TOLERANCE = 1e-6;
/** A shape goes after this many frames unused, or after the second number if its geometry needs another. */
const IDLE_FRAMES = 600;
const REPLACED_FRAMES = 8;

interface Entry {
  run: TriangleRun;
  shape: Shape;
  usedAt: number;
}

/** The shapes of a scene's meshes, packed into one texture so that one draw call can read them all. */
export class ShapeStore {
  readonly texture: DataTexture;
  private readonly byRun = new Map<TriangleRun, Entry>();
  private readonly entries: Entry[] = [];
  private frame = 0;
  /** Texels of shapes that are gone. */
  private wasted = 0;

  constructor(engine: AbstractEngine) {
    this.texture = new DataTexture(engine, SHAPES_WIDTH);
  }

  /** Shapes move only here, so their places hold for the rest of the frame. */
  beginFrame(): void {
    const { entries, texture } = this;
    this.frame++;
    for (let i = entries.length - 1; i >= 0; i--) if (this.frame - entries[i].usedAt > IDLE_FRAMES) this.remove(i);
    if (this.wasted * 2 <= texture.length) return;
    texture.length = this.wasted = 0;
    for (const { shape } of entries) this.pack(shape);
  }

  /** Undefined where its data is unsound or there is no room. The run is then left to the maps for good. */
  get(run: TriangleRun, casts: boolean): Shape | undefined {
    let entry = this.byRun.get(run);
    if (!entry || (casts && !entry.shape.casts)) entry = this.add(run, casts);
    if (entry) entry.usedAt = this.frame;
    return entry?.shape;
  }

  private add(run: TriangleRun, casts: boolean): Entry | undefined {
    const { entries } = this;
    for (let i = entries.length - 1; i >= 0; i--) {
      const isReplaced = entries[i].run.geometry === run.geometry && this.frame - entries[i].usedAt > REPLACED_FRAMES;
      if (isReplaced || entries[i].run === run) this.remove(i);
    }
    const shape = createShape(run, casts);
    run.canBeShape = shape !== undefined && this.texture.canHold(shape.texels.length / TEXEL);
    if (!shape || !run.canBeShape) return undefined;
    this.pack(shape);
    const entry = { run, shape, usedAt: this.frame };
    this.byRun.set(run, entry);
    entries.push(entry);
    return entry;
  }

  private remove(index: number): void {
    const [{ run, shape }] = this.entries.splice(index, 1);
    this.byRun.delete(run);
    this.wasted += shape.texels.length / TEXEL;
  }

  private pack(shape: Shape): void {
    shape.base = this.texture.append(shape.texels.length / TEXEL);
    this.texture.write(shape.texels, shape.base);
  }
}

/** Keeps only the vertices that the run uses. A caster's are welded, so that its edges can be paired. */
function createShape({ geometry, triangles }: TriangleRun, casts: boolean): Shape | undefined {
  const box = geometry.bounds.slice();
  const size = Math.max(box[MAX] - box[0], box[MAX + 1] - box[1], box[MAX + 2] - box[2]);
  try {
    const mesh = checkMesh({ positions: geometry.positions, indices: triangles });
    const welded = casts ? weldMesh(mesh, { tolerance: size * WELD_TOLERANCE }) : undefined;
    const numbers = new Int32Array(mesh.positions.length / 3).fill(-1);
    const sources: number[] = [];
    const indices = triangles.map((index) => {
      const vertex = welded ? welded.sources[welded.remap[index]] : index;
      if (numbers[vertex] < 0) numbers[vertex] = sources.push(vertex) - 1;
      return numbers[vertex];
    });
    const positions = new Float32Array(sources.length * 3).map(
      (_, i) => mesh.positions[sources[Math.floor(i / 3)] * 3 + (i % 3)],
    );
    return new Shape({ positions, indices }, box, casts);
  } catch (error) {
    if (error instanceof EngineError) return undefined;
    throw error;
  }
}
