import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import {
  createVec3,
  crossVec3,
  dotVec3,
  frustumTouchesBox,
  normalizeVec3,
  readVec3,
  type BoxLike,
  type Frustum,
  type Vec3Like,
} from '@engine/math';
import { getChunk, getChunkIndices, type Pvs } from '../pvs';
import type { PvsView } from '../query/view';
import type { LevelMesh } from './level-mesh';
import { isShown } from './mesh-rules';

/** What was seen, and from where, when the eye was frozen. */
export interface FrozenEye {
  pvs: Pvs;
  view: PvsView;
  eye: Vec3Like;
  frustum: Frustum;
}

type Line = [from: Vec3Like, to: Vec3Like];

// The culled lines are many and overlap, so they are faint beside the eye and what is drawn.
const HIDDEN = [1, 0.25, 0.2, 0.45];
const OUT_OF_VIEW = [0.5, 0.55, 0.65, 0.35];
const EYE = [1, 0.7, 0, 1];
/** The length of the pyramid that shows the eye: in metres, and as a share of the width of a small level. */
const EYE_LENGTH = 3;
const EYE_SHARE = 0.1;

/** Lines along the triangles of the culled chunks of some meshes, round the boxes of others, and for the eye. */
export function drawCulled(scene: Scene, frozen: FrozenEye, chunked: LevelMesh[], boxed: AbstractMesh[]): LinesMesh {
  const { pvs, view, eye, frustum } = frozen;
  const positions: number[] = [];
  const colours: number[] = [];
  const add = (lines: Line[], colour: number[]): void => {
    for (const { x, y, z } of lines.flat()) {
      positions.push(x, y, z);
      colours.push(...colour);
    }
  };
  const colourOf = (box: BoxLike): number[] => (frustumTouchesBox(frustum, box) ? HIDDEN : OUT_OF_VIEW);

  for (const { parts, chunks } of chunked.filter(({ mesh }) => isShown(mesh))) {
    parts.forEach((part, i) => {
      for (const chunk of chunks[i].filter((each) => !view.isChunkVisible(each))) {
        const lines = triangleEdges(part.positions, getChunkIndices(pvs, chunk, part.indices));
        add(lines, colourOf(getChunk(pvs, chunk).bounds));
      }
    });
  }
  for (const mesh of boxed.filter((each) => isShown(each) && each.getTotalVertices() > 0)) {
    const { minimumWorld: min, maximumWorld: max } = mesh.getBoundingInfo().boundingBox;
    add(boxEdges({ min, max }), colourOf({ min, max }));
  }
  const { min, max } = pvs.bounds;
  const length = Math.min(EYE_LENGTH, EYE_SHARE * Math.max(max.x - min.x, max.z - min.z));
  if (!Number.isNaN(eye.x)) add(pyramidEdges(eye, frustum, length), EYE);

  const lines = new LinesMesh('culled', scene, null, null, false, true, true);
  lines.isPickable = false;
  lines.alwaysSelectAsActiveMesh = true;
  if (positions.length === 0) return lines;
  lines.setVerticesData('position', new Float32Array(positions));
  lines.setVerticesData('color', new Float32Array(colours));
  lines.setIndices(Uint32Array.from({ length: positions.length / 3 }, (_, i) => i));
  return lines;
}

function triangleEdges(positions: ArrayLike<number>, indices: Uint32Array): Line[] {
  const corners = Array.from(indices, (vertex) => readVec3(positions, 3 * vertex, createVec3()));
  return corners.map((corner, i) => [corner, corners[i % 3 === 2 ? i - 2 : i + 1]]);
}

function boxEdges({ min, max }: BoxLike): Line[] {
  const corners = Array.from({ length: 8 }, (_, i) =>
    createVec3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z),
  );
  return corners.flatMap((corner, i) =>
    [1, 2, 4].filter((bit) => !(i & bit)).map((bit): Line => [corner, corners[i | bit]]),
  );
}

/** The start of the frustum. Babylon's planes are near, far, left, right, top and bottom. */
function pyramidEdges(eye: Vec3Like, { planes }: Frustum, length: number): Line[] {
  const sides = [2, 4, 3, 5].map((plane) => readVec3(planes, 4 * plane, createVec3()));
  const corners = sides.map((side, i) => {
    const ray = crossVec3(side, sides[(i + 1) % 4], createVec3());
    const reach = length * Math.sign(dotVec3(normalizeVec3(ray, ray), sides[(i + 2) % 4]));
    return createVec3(eye.x + reach * ray.x, eye.y + reach * ray.y, eye.z + reach * ray.z);
  });
  return corners.flatMap((corner, i): Line[] => [
    [eye, corner],
    [corner, corners[(i + 1) % 4]],
  ]);
}
