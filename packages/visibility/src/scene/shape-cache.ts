import type { MeshPart, MeshSource } from '@engine/scene-reader/common';
import type { Shape } from '../live/shape';
import type { LiveStage } from '../live/stage';

interface Entry {
  version: number;
  /** Null where the triangles are not sound. */
  shape: Shape | null;
  wasUnused: boolean;
}

/** A mesh that is reshaped again and again is culled by its box, until it has kept its shape for so many frames. */
const REST_FRAMES = 8;
/** One with no more triangles than this costs so little that it is sorted again at its first change. */
const FEW_TRIANGLES = 4096;
/** A shape that has no users outlives a sweep, since a level of detail soon comes back. */
const SWEEP_FRAMES = 256;

/** The shapes of a scene's parts. Parts that have the same triangles share one. */
export class ShapeCache {
  private readonly entries = new Map<Uint32Array, Entry>();
  /** When each geometry last changed, which outlasts its lists of triangles. */
  private readonly changes = new WeakMap<object, { version: number; frame: number; isRepeated: boolean }>();
  private retired: Shape[] = [];
  private frame = 0;

  constructor(private readonly stage: LiveStage<unknown>) {}

  beginFrame(): void {
    if (++this.frame % SWEEP_FRAMES === 0) this.entries.forEach(this.sweep);
    if (this.retired.length > 0) this.retired = this.retired.filter((shape) => shape.users > 0 || void shape.dispose());
  }

  private readonly sweep = (entry: Entry, triangles: Uint32Array): void => {
    const isUnused = !entry.shape?.users;
    if (isUnused && entry.wasUnused) {
      entry.shape?.dispose();
      this.entries.delete(triangles);
    }
    entry.wasUnused = isUnused;
  };

  /** Null where the part's triangles are not sound, and undefined where they are still changing: ask again later. */
  find({ geometry, positions }: MeshSource, { triangles }: MeshPart): Shape | null | undefined {
    if (!geometry) return null;
    const { version } = geometry;
    let change = this.changes.get(geometry);
    if (!change) this.changes.set(geometry, (change = { version, frame: -REST_FRAMES, isRepeated: false }));
    if (change.version !== version) {
      change.isRepeated = this.frame - change.frame < REST_FRAMES || triangles.length > 3 * FEW_TRIANGLES;
      change.version = version;
      change.frame = this.frame;
    }
    if (change.isRepeated && this.frame - change.frame < REST_FRAMES) return undefined;

    const known = this.entries.get(triangles);
    if (known && known.version === version) {
      known.wasUnused = false;
      return known.shape;
    }
    if (known?.shape) this.retired.push(known.shape);
    const shape = isSound(positions, triangles) ? this.stage.createShape(positions, triangles) : null;
    this.entries.set(triangles, { version, shape, wasUnused: false });
    return shape;
  }
}

function isSound(positions: Float32Array, triangles: Uint32Array): boolean {
  let sum = triangles.length > 0 ? 0 : NaN;
  for (let i = 0; i < triangles.length; i++) {
    const at = 3 * triangles[i];
    if (at + 2 >= positions.length) return false;
    sum += positions[at] + positions[at + 1] + positions[at + 2];
  }
  return Number.isFinite(sum);
}
