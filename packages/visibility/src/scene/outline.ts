import {
  createBox,
  createVec3,
  frustumTouchesBox,
  growBox,
  readVec3,
  transformPoint,
  type Vec3Like,
} from '@engine/math';
import type { LiveStage } from '../live/stage';
import type { StageObject } from '../live/stage-object';
import type { TrackedMesh } from './tracked-mesh';

/** Lines to draw: x, y, z for both ends of each, and red, green, blue and alpha for each end. */
export interface Outline {
  positions: Float32Array;
  colours: Float32Array;
}

// The culled lines are many and overlap, so they are faint beside the eye and what is drawn.
const HIDDEN = [1, 0.25, 0.2, 0.45];
const OUT_OF_VIEW = [0.5, 0.55, 0.65, 0.35];
const EYE = [1, 0.7, 0, 1];
/** How far past the near plane the eye's pyramid is drawn, in metres. */
const EYE_LENGTH = 2;
/** Once there are this many lines, a mesh gets its box rather than its triangles. */
const MOST_LINES = 600_000;

/** Lines along what the last frame culled, and for its eye. */
export function outlineCulled(stage: LiveStage<TrackedMesh>, meshes: readonly TrackedMesh[]): Outline {
  const positions: number[] = [];
  const colours: number[] = [];
  const add = (corners: Vec3Like[], ends: number[], colour?: number[]): void => {
    const box = corners.reduce((all, corner) => growBox(all, corner), createBox());
    const chosen = colour ?? (frustumTouchesBox(stage.frustum, box) ? HIDDEN : OUT_OF_VIEW);
    for (const end of ends) {
      positions.push(corners[end].x, corners[end].y, corners[end].z);
      colours.push(...chosen);
    }
  };

  const sides = new Float64Array(6);
  for (const { objects, isSplit, drawn } of meshes) {
    for (const object of objects) {
      const isSeen = object.seenFrame === stage.frame;
      if (isSplit && object.shape && positions.length / 6 + object.shape.indices.length <= MOST_LINES) {
        const place = (vertex: number): Vec3Like =>
          transformPoint(drawn.world, readVec3(drawn.source?.positions ?? [], 3 * vertex, createVec3()), createVec3());
        for (const triangle of listCulled(stage, object, isSeen)) add(triangle.map(place), [0, 1, 1, 2, 2, 0]);
      } else if (!isSeen) {
        object.measure(sides);
        add(
          CORNERS.map((i) => createVec3(sides[i & 1 ? 3 : 0], sides[i & 2 ? 4 : 1], sides[i & 4 ? 5 : 2])),
          BOX_EDGES,
        );
      }
    }
  }
  add(stage.screen.outlineEye(EYE_LENGTH), BOX_EDGES, EYE);
  return { positions: Float32Array.from(positions), colours: Float32Array.from(colours) };
}

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
const BOX_EDGES = CORNERS.flatMap((i) => [1, 2, 4].flatMap((bit) => (i & bit ? [] : [i, i | bit])));

/** The seen triangles come in the mesh's order, so the culled ones are those that they skip. */
function listCulled(stage: LiveStage<TrackedMesh>, object: StageObject<TrackedMesh>, isSeen: boolean): number[][] {
  const all = object.shape?.indices ?? new Uint32Array(0);
  const seen = new Uint32Array(all.length);
  const count = isSeen ? object.listIndices(stage.narrowing, seen, false) : 0;
  const culled: number[][] = [];
  for (let i = 0, next = 0; i < all.length; i += 3) {
    if (next < count && [0, 1, 2].every((corner) => all[i + corner] === seen[next + corner])) next += 3;
    else culled.push([all[i], all[i + 1], all[i + 2]]);
  }
  return culled;
}
