import type { Node } from '@babylonjs/core/node.js';
import type { Vec3Like } from '@engine/math';
import { BOX_SIZE, boxHolds, MAX } from '../boxes';
import { IS_PLACED } from '../light-source';
import type { Caster } from '../scene/caster';
import type { CasterGroups } from '../scene/caster-groups';
import type { Survey } from '../scene/survey';
import type { TriangleRun } from '../scene/triangle-run';
import { isHole } from './holes';

/** A point on a surface must not be shaded by that surface, so the ray starts this far along. */
const START = 1e-3;
/** Corners in one chunk of a run, whose box lets a ray pass it by. */
const CHUNK_CORNERS = 3 * 32;

const chunkBoxes = new WeakMap<TriangleRun, Float64Array>();

/** A ray from a point to a light, tested against the casters of the last survey. */
export class LightRay {
  /** The unit direction to the light, and the distance, which is infinite for a sun. */
  readonly way = new Float64Array(3);
  length = 0.5;
  private readonly from = new Float64Array(3);
  /** The same ray in the space of the caster being tested. */
  private readonly localFrom = new Float64Array(3);
  private readonly localWay = new Float64Array(3);
  private readonly weights = new Float64Array(2);
  private open = 0.5;

  constructor(private readonly survey: Survey) {}

  aim({ x, y, z }: Vec3Like, source: Float64Array): void {
    const { from, way } = this;
    from[0] = x;
    from[1] = y;
    from[2] = z;
    for (let axis = 0; axis < 3; axis++) way[axis] = source[axis] - from[axis] * source[IS_PLACED];
    const length = Math.sqrt(way[0] ** 2 + way[1] ** 2 + way[2] ** 2);
    for (let axis = 0; axis < 3; axis++) way[axis] /= length || 1;
    this.length = source[IS_PLACED] === 1 ? length : Infinity;
  }

  /** The share of the light that the casters let through. */
  trace(source: Float64Array, ignore: Node | undefined): number {
    this.open = 1;
    this.traceGroups(this.survey.still, source, ignore);
    this.traceGroups(this.survey.moving, source, ignore);
    return this.open;
  }

  private traceGroups({ groups, copies }: CasterGroups, source: Float64Array, ignore: Node | undefined): void {
    const { from, way } = this;
    for (let i = 0; i < groups.length && this.open > 0; i++) {
      const { box, first, end, leader } = groups.items[i];
      if (!this.crosses(box, 0, from, way)) continue;
      if (leader.glows && boxHolds(box, source[IS_PLACED] === 1 ? source : from)) continue;
      for (let k = first; k < end; k++) {
        const { caster, copy } = copies.items[k];
        const { mesh } = caster.owner;
        if (mesh.isDisposed() || (ignore && (mesh === ignore || mesh.isDescendantOf(ignore)))) continue;
        // All the copies of a caster that its material draws are listed as one.
        for (let n = copy; n < (caster.usesMaterial ? caster.copyCount : copy + 1); n++) {
          if (this.crosses(caster.copyBoxes, n * BOX_SIZE, from, way) && this.hits(caster, n))
            this.open *= 1 - caster.opacity;
        }
      }
    }
  }

  private crosses(boxes: Float64Array, at: number, from: Float64Array, way: Float64Array): boolean {
    let enter = 0;
    let leave = this.length;
    for (let axis = 0; axis < 3; axis++) {
      const low = (boxes[at + axis] - from[axis]) / way[axis];
      const high = (boxes[at + MAX + axis] - from[axis]) / way[axis];
      // A ray that runs within a side of the box gives NaN, and then that axis rules nothing out.
      if (Math.min(low, high) > enter) enter = Math.min(low, high);
      if (Math.max(low, high) < leave) leave = Math.max(low, high);
    }
    return enter <= leave * 1.000001;
  }

  private hits(caster: Caster, copy: number): boolean {
    const { run, source } = caster;
    const { triangles } = run;
    const { positions } = source;
    const chunks = source.pose || run.isRewritten ? undefined : boundChunks(run);
    this.localise(caster.anchor.matrices, 16 * copy);
    for (let first = 0, at = 0; first < triangles.length; first += CHUNK_CORNERS, at += BOX_SIZE) {
      if (chunks && !this.crosses(chunks, at, this.localFrom, this.localWay)) continue;
      for (let corner = first; corner < Math.min(triangles.length, first + CHUNK_CORNERS); corner += 3) {
        if (this.hitsTriangle(caster, positions, corner)) return true;
      }
    }
    return false;
  }

  /** Solves for the ray in the matrix's own axes, by Cramer's rule. Distances along it stay as they are. */
  private localise(m: Float64Array, at: number): void {
    const { from, way, localFrom, localWay } = this;
    for (let axis = 0; axis < 3; axis++) {
      const own = at + 4 * axis;
      const u = at + 4 * ((axis + 1) % 3);
      const v = at + 4 * ((axis + 2) % 3);
      const x = m[u + 1] * m[v + 2] - m[u + 2] * m[v + 1];
      const y = m[u + 2] * m[v] - m[u] * m[v + 2];
      const z = m[u] * m[v + 1] - m[u + 1] * m[v];
      const scale = 1 / (x * m[own] + y * m[own + 1] + z * m[own + 2]);
      localFrom[axis] = (x * (from[0] - m[at + 12]) + y * (from[1] - m[at + 13]) + z * (from[2] - m[at + 14])) * scale;
      localWay[axis] = (x * way[0] + y * way[1] + z * way[2]) * scale;
    }
  }

  /** The test of Möller and Trumbore, for both sides. */
  private hitsTriangle(caster: Caster, p: Float32Array, corner: number): boolean {
    const { localFrom: from, localWay: way, weights } = this;
    const { triangles } = caster.run;
    const a = 3 * triangles[corner];
    const b = 3 * triangles[corner + 1];
    const c = 3 * triangles[corner + 2];
    let determinant = 0;
    let second = 0;
    let third = 0;
    let distance = 0;
    for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i, i++) {
      const across = way[j] * (p[c + k] - p[a + k]) - way[k] * (p[c + j] - p[a + j]);
      const turned = (from[j] - p[a + j]) * (p[b + k] - p[a + k]) - (from[k] - p[a + k]) * (p[b + j] - p[a + j]);
      determinant += (p[b + i] - p[a + i]) * across;
      second += (from[i] - p[a + i]) * across;
      third += way[i] * turned;
      distance += (p[c + i] - p[a + i]) * turned;
    }
    weights[0] = second / determinant;
    weights[1] = third / determinant;
    distance /= determinant;
    if (!(weights[0] >= 0 && weights[1] >= 0 && weights[0] + weights[1] <= 1)) return false;
    if (!(distance > START && distance < this.length)) return false;
    const { clipPlanes: planes, clipPlaneCount, isAlphaTested } = caster.part;
    for (let at = 0; at < 4 * clipPlaneCount; at += 4) {
      let along = 0;
      for (let axis = 0; axis < 3; axis++) along += planes[at + axis] * (this.from[axis] + distance * this.way[axis]);
      if (along > planes[at + 3]) return false;
    }
    return !(isAlphaTested && isHole(caster, corner, weights));
  }
}

function boundChunks(run: TriangleRun): Float64Array {
  let boxes = chunkBoxes.get(run);
  if (boxes) return boxes;
  const { triangles } = run;
  const { positions } = run.geometry;
  boxes = new Float64Array(Math.ceil(triangles.length / CHUNK_CORNERS) * BOX_SIZE);
  for (let i = 0; i < boxes.length; i++) boxes[i] = i % BOX_SIZE < MAX ? Infinity : -Infinity;
  for (let corner = 0; corner < triangles.length; corner++) {
    const at = Math.floor(corner / CHUNK_CORNERS) * BOX_SIZE;
    for (let axis = 0; axis < 3; axis++) {
      boxes[at + axis] = Math.min(boxes[at + axis], positions[3 * triangles[corner] + axis]);
      boxes[at + MAX + axis] = Math.max(boxes[at + MAX + axis], positions[3 * triangles[corner] + axis]);
    }
  }
  chunkBoxes.set(run, boxes);
  return boxes;
}
